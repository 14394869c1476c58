"""Clusters a later file afresh, to set beside what the old model gives it."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Indices, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import percent
from commensura.clustering.models.assigning import Assigned
from commensura.clustering.models.model import Model
from commensura.clustering.results.comparison import (
    Overlap,
    adjusted_rand,
    jaccard,
    matched_to,
    overlap_of,
)
from commensura.clustering.results.study import Study
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.expected import DOUBTS, File
from commensura.clustering.tables.reading.layout import unused_name


@dataclass(frozen=True, eq=False)
class Fresh:
    """The later file clustered by the same recipe, and numbered to match the old segments."""

    segments: Labels
    overlap: Indices  # rows by [old segment, fresh segment]
    weighted_overlap: Overlap

    @property
    def agreement(self) -> float:
        return adjusted_rand(self.weighted_overlap)

    def __str__(self) -> str:
        both = self.weighted_overlap[1:, 1:]
        return (
            f"Clustered afresh, {percent(np.trace(both) / max(1, both.sum()))} of customers get "
            "the segment that the old model gives them "
            f"(adjusted Rand index {self.agreement:.2f})."
        )

    def jaccard(self, number: int) -> float:
        return jaccard(self.weighted_overlap, number)


def clustered_afresh(model: Model, assigned: Assigned, later: File, weights: CaseWeights) -> Fresh:
    """On the very numbers that were assigned, and on the file's own levels."""
    reading, known = assigned.table.reading, assigned.table
    sources = model.columns
    parsed = {name: known[name] for name, each in sources.items() if each.kind in DOUBTS}
    for name in (name for name, each in sources.items() if each.levels):
        old = model.analysis.reading.of(name)
        order = sources[name].level_names if sources[name].kind == "ordinal" else None
        reading = reading.with_column(
            name, kind=sources[name].kind, order=old.order or order, spellings=old.spellings
        )
    table = later.whole(reading).as_read
    if table.rows != known.rows:
        raise InputError("Some of its rows may be totals. Remove them, and try again.")
    columns = {each.name: each for each in table.columns} | parsed
    for name, each in sources.items():
        # The options are the model's, whatever this file would suggest.
        coding = replace(columns[name].coding, options=each.options)
        columns[name] = replace(columns[name], coding=coding)
    recipe, then = model.analysis.recipe, model.analysis.reading
    used = tuple(
        each for each in model.preparation.columns if each.column in (*sources, *model.formulas)
    )
    preparation = model.preparation.but(columns=used, drop_repeats=then.drop_repeats)
    # A file that was exported has the derived columns already.
    own = tuple(each for name, each in columns.items() if name not in model.formulas)
    if weights is not None:
        name = unused_name("case weight", {*columns, *model.formulas})
        own += (Column(name, pa.array(weights), "numeric", weights),)
        preparation = preparation.but(case_weight=name)
    table = prepared(replace(table, columns=own), preparation)
    # A share of a level that has gone is 0 for everyone.
    varying = (each for each in recipe.in_use if table[each.column].varies)
    result = Study(table).segment(recipe.but(variables=tuple(varying)))
    in_use = assigned.segments[table.whole.rows] if table.whole else assigned.segments
    fresh, overlap = matched_to(in_use, tuple(model.names), result)
    return Fresh(table.spread(fresh.segments), overlap_of(in_use, fresh.segments), overlap)
