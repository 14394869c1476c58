"""Later rows against those that a model was fitted on."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from commensura.api.data import Data
from commensura.api.frames import with_added
from commensura.api.notes import worded
from commensura.clustering.base.jobs import Job
from commensura.clustering.models.drift import drift
from commensura.clustering.models.drift_figures import drift_figures
from commensura.clustering.models.model import Model
from commensura.clustering.tables.reading.expected import File


@dataclass(frozen=True, eq=False)
class Drift:
    """What has changed since a model was fitted. `Segmenter.drift` makes one.

    Attributes
    ----------
    segments : pandas.DataFrame
        By segment: its `name`, its `size` now, its `share_then` and `share_now`, and its
        `fresh_overlap` with its match when the later rows are clustered afresh.
    shifts : pandas.DataFrame
        Largest first: a `segment`'s mean of a `variable`, `then` and `now`, and the change in
        old standard deviations, `z`.
    movers : dict or None
        How many customers were `compared`, and how many have `moved`, are `new`, have `gone` or
        are `unmatched`. None if nobody can be followed: the notes say why. Under case weights
        it also has the `weighted_share` who moved.
    agreement : float or None
        The adjusted Rand index between the model's segments and fresh ones.
    customers : dataframe
        The later rows, with their segments now, earlier and afresh.
    notes : list of str
        The findings in words, and the rows that were flagged.

    Examples
    --------
    >>> model.drift(customers.head(1000)).movers["gone"]
    500
    """

    segments: pd.DataFrame
    shifts: pd.DataFrame
    movers: dict[str, float] | None
    agreement: float | None
    customers: Any
    notes: list[str]


def drift_of(model: Model, later: File, earlier: File | None, rows: Data | None) -> Drift:
    """`rows` are the later ones as they were given, unless they are transactions."""
    found = Job(drift(model, later, earlier, may_be_same=True)).result()
    figures, tally = drift_figures(found), found.tally
    fresh, shares = figures["fresh"] or {}, tally.shares().values()
    segments = {
        "name": model.names.values(),
        "size": [tally.sizes[number] for number in model.names],
        "share_then": [then for then, _ in shares],
        "share_now": [now for _, now in shares],
        "fresh_overlap": fresh.get("overlaps", float("nan")),
    }
    return Drift(
        segments=pd.DataFrame(segments, index=pd.Index(list(model.names), name="segment")),
        shifts=pd.DataFrame(figures["shifts"], columns=["segment", "variable", "then", "now", "z"]),
        movers=figures["movers"],
        agreement=fresh.get("agreement"),
        customers=with_added(
            rows, found.assigned.table, len(found.assigned.derived), found.sheet()
        ),
        notes=[*figures["findings"], *map(worded, tally.notes)],
    )
