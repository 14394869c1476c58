"""Statistics under case weights. Given None, each is NumPy's plain one, bit for bit.

Where a figure depends on the number of rows, as n − 1 and a percentile do, the lightest row counts
as one. So a row of weight 2 is exactly that row twice, and a common factor changes nothing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from commensura.clustering.base.arrays import Flags, Floats, Indices

CaseWeights = Floats | None

# No row counts as more rows than this, so that running totals stay exact.
MOST_COUNTED = 1e6


def take(weights: CaseWeights, rows: Indices | Flags | slice) -> CaseWeights:
    return None if weights is None else weights[rows]


def total(rows: int, weights: CaseWeights) -> float:
    return rows if weights is None else float(weights.sum())


def effective_size(rows: int, weights: CaseWeights) -> float:
    """Kish's: how many unweighted rows would be as precise."""
    if weights is None or not rows:
        return rows
    return float(weights.sum() ** 2 / (weights**2).sum())


def as_counts(weights: Floats) -> Floats:
    """How many rows each stands for, if the lightest stands for one."""
    if not len(weights):
        return weights
    lightest = max(weights.min(), weights.max() / MOST_COUNTED)
    # Rounding gives back the whole numbers that rescaling blurred.
    return np.asarray(np.maximum(1.0, np.round(weights / lightest, 9)))


def bincount(labels: NDArray[Any], weights: CaseWeights, minlength: int = 0) -> Floats:
    """The weight of each label, or else its count."""
    return np.asarray(np.bincount(labels, weights, minlength), np.float64)


def mean(values: NDArray[Any], weights: CaseWeights) -> float:
    return float(values.mean() if weights is None else (values * weights).sum() / weights.sum())


def variance(values: Floats, weights: CaseWeights, ddof: int = 0) -> float:
    if weights is None:
        return float(values.var(ddof=ddof))
    counts = as_counts(weights) if ddof else weights
    return float((counts * (values - mean(values, counts)) ** 2).sum() / (counts.sum() - ddof))


def std(values: Floats, weights: CaseWeights, ddof: int = 0) -> float:
    return float(np.sqrt(variance(values, weights, ddof)))


def tallied(values: Floats, weights: CaseWeights) -> tuple[Floats, Floats]:
    """The different values, ascending, and how many rows each stands for."""
    if weights is None:
        different, counts = np.unique(values, return_counts=True)
        return different, counts.astype(np.float64)
    different, codes = np.unique(values, return_inverse=True)
    return different, bincount(codes, as_counts(weights))


def in_places(values: Floats, counts: Floats, places: Sequence[float] | Floats) -> Floats:
    """From a tally: the values at these places, counted from 0, among all the rows in order."""
    ends = np.cumsum(counts)
    spans = np.column_stack([ends - counts, ends - 1]).ravel()
    return np.asarray(np.interp(places, spans, np.repeat(values, 2)))


def percentiles(values: Floats, weights: CaseWeights, percents: Sequence[float]) -> Floats:
    """Interpolated between neighbouring rows, as NumPy's and R's are."""
    if weights is None:
        return np.asarray(np.percentile(values, percents))
    different, counts = tallied(values, weights)
    return in_places(different, counts, np.array(percents) * (counts.sum() - 1) / 100)


def median(values: Floats, weights: CaseWeights) -> float:
    return float(np.median(values) if weights is None else percentiles(values, weights, [50])[0])
