"""Statistics under case weights. Given None, each is NumPy's plain one, bit for bit.

Where a figure depends on the number of rows, as n − 1 and a percentile do, the weights are read as
counts by their ratios alone. So a row of weight 2 is that row twice, and a common factor changes
nothing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from commensura.clustering.base.arrays import Flags, Floats, Indices

CaseWeights = Floats | None

# The average row counts as no more rows than this, so that running totals stay exact.
MOST_COUNTED = 1e6
# How often the average row is repeated, at most, to stand for weights that are not whole numbers.
MOST_REPEATS = 20
# The most rows that the lightest is taken for, and how many weights are tried before them all.
MOST_PARTS, PROBED = 20, 64


def take(weights: CaseWeights, rows: Indices | Flags | slice) -> CaseWeights:
    return None if weights is None else weights[rows]


def present(
    values: Floats, weights: CaseWeights, among: Flags | None = None
) -> tuple[Floats, CaseWeights]:
    """The values that are not gaps, and their weights."""
    rows = ~np.isnan(values) if among is None else among & ~np.isnan(values)
    return values[rows], take(weights, rows)


def total(rows: int, weights: CaseWeights) -> float:
    return rows if weights is None else float(weights.sum())


def effective_size(rows: int, weights: CaseWeights) -> float:
    """Kish's: how many unweighted rows would be as precise."""
    if weights is None or not rows:
        return rows
    return float(weights.sum() ** 2 / (weights**2).sum())


def one_row(weights: Floats) -> float:
    """The lightest weight, or the simple fraction of it that makes every weight a whole number."""
    lightest = float(max(weights.min(), weights.mean() / MOST_COUNTED))
    parts = np.arange(1, MOST_PARTS + 1)
    for each in parts[_are_whole(np.outer(parts, weights[:PROBED] / lightest))]:
        if _are_whole(weights * (each / lightest)):
            return lightest / int(each)
    return lightest


def _are_whole(numbers: Floats) -> Flags:
    return np.asarray(np.abs(numbers - np.rint(numbers)).max(axis=-1) < 1e-9)


def as_counts(weights: Floats) -> Floats:
    """How many rows each stands for. None stands for less than one."""
    if not len(weights):
        return weights
    # Rounding gives back the whole numbers that rescaling blurred.
    return np.asarray(np.maximum(1.0, np.round(weights / one_row(weights), 9)))


def in_proportion(weights: Floats, most: int, seed: int) -> Indices:
    """Rows in order, each repeated as often as its weight asks, for a method that takes none.

    Whole numbers are met exactly if there is room. Otherwise each row comes within one of its due.
    """
    counts = as_counts(weights)
    if counts.sum() <= most and not np.any(counts % 1):
        return np.repeat(np.arange(len(counts)), counts.astype(np.intp))
    size, luck = min(most, MOST_REPEATS * len(counts)), np.random.default_rng(seed)
    # Shuffled, so that the even steps cannot fall in with a pattern in the file.
    order = luck.permutation(len(counts))
    ends = np.cumsum(counts[order])
    return np.sort(order[np.searchsorted(ends / ends[-1], (np.arange(size) + 0.5) / size)])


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
