"""Which segments are in the data, and which came from the weights."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from commensura.api.fitted import WithRows
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.robustness.figures import robustness_figures
from commensura.clustering.robustness.findings import Findings


@dataclass(frozen=True, eq=False)
class Robustness:
    """How far the segments hold. `Segmenter.robustness` makes one.

    Attributes
    ----------
    verdict : str
        In plain words.
    groups : str
        Whether the data has natural groups: "found", "not found" or "cannot tell".
    firmness, firm_share : float or None
        How often a customer keeps their segment on average, and the share who do so in 80% of
        the draws. None where no draw could have moved anybody.
    segments : pandas.DataFrame
        By segment: the factor that it `holds_to` (NaN where weights are no test of it), its
        `firm_share`, its mean `overlap` with its match in each draw, and its
        `bootstrap_stability`.
    to_try : pandas.DataFrame
        Each `change` after which all the segments hold further, with its `k`, the `columns` that
        it treats and what they then hold to, `holds_to`. Empty if they already hold to ×2.
    moved : pandas.Series
        The share of customers typically moved by changing the weights, scaler, seed or rows.
    moved_by_weight : pandas.Series
        The share moved by each weight alone.
    silhouettes : pandas.Series
        Of the data, and of made-up data with no groups.
    customers : dataframe
        The fitted rows, with each one's `segment`, `firmness` and `runner_up`.
    notes : list of str
        On any case weights and any sampling.

    Examples
    --------
    >>> list(model.robustness(draws=10).segments.index)
    [1, 2, 3, 4]
    """

    verdict: str
    groups: str
    firmness: float | None
    firm_share: float | None
    segments: pd.DataFrame
    to_try: pd.DataFrame
    moved: "pd.Series[float]"
    moved_by_weight: "pd.Series[float]"
    silhouettes: "pd.Series[float]"
    customers: Any
    notes: list[str]


def robustness_of(fitted: WithRows, ranges: Ranges) -> Robustness:
    study = fitted.study
    found = Findings(study, fitted.now, ranges, lambda job: job.result())
    figures = robustness_figures(found)
    sheet = sheet_of(study, fitted.analysis, in_full=False, firmness=found.firmness)
    return Robustness(
        verdict=figures["verdict"],
        groups=figures["groups"],
        firmness=figures["firmness"],
        firm_share=figures["firm_share"],
        segments=pd.DataFrame(figures["segments"]).set_index("segment").astype(float),
        to_try=pd.DataFrame(figures["to_try"], columns=["change", "k", "columns", "holds_to"]),
        moved=pd.Series(figures["moved"], dtype=float),
        moved_by_weight=pd.Series(figures["moved_by_weight"], dtype=float),
        silhouettes=pd.Series(figures["silhouettes"], dtype=float),
        customers=fitted.rows_with(sheet),
        notes=figures["notes"],
    )
