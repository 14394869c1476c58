"""Variables that all but state the outcome, such as a refund beside churn."""

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.row_order import among, sample_of
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.explaining.purpose import Totals
from commensura.clustering.results.aims import outcome_values
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.tables.column import Column

GIVES_AWAY = 0.8
MOST_ROWS = 20_000
BANDS = 16


def giveaways(now: Segmentation, outcome: str) -> dict[str, float]:
    """Those in use that explain most of the outcome alone, and how much."""
    table = now.space.table
    values, _ = outcome_values(table[outcome])
    rows = sample_of(among(table.order, ~np.isnan(values)), MOST_ROWS)
    centred, weights = values[rows] - values[rows].mean(), weighted.take(table.case_weights, rows)
    explained = {
        name: _explained_alone(table[name], table[name].values[rows], centred, weights)
        for name in now.space.scales
    }
    return {name: share for name, share in explained.items() if share >= GIVES_AWAY}


def _explained_alone(
    column: Column, values: Floats, outcome: Floats, weights: CaseWeights
) -> float:
    """By the outcome's mean in each level, or each band of values. A gap is a band of its own."""
    is_gap = np.isnan(values)
    if is_gap.all():
        return 0.0
    if column.is_category:
        commonest = np.argsort(-np.bincount(values[~is_gap].astype(np.intp)), kind="stable")
        bands = np.argsort(commonest)[np.nan_to_num(values).astype(np.intp)].clip(max=BANDS)
    else:
        edges = np.quantile(values[~is_gap], np.arange(1, BANDS + 1) / (BANDS + 1))
        bands = np.searchsorted(edges, values)
    numbers = np.where(is_gap, BANDS + 2, bands + 1).astype(np.uint8)
    return Totals.of(outcome, numbers, weights).explained
