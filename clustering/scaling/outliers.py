"""The first steps for a numeric column: any log, then what is done about its outliers."""

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.base.weighted import CaseWeights

CAP_PERCENT = 1  # at each end
EXCLUDE_BEYOND = 3


def signed_log(values: Floats) -> Floats:
    return np.multiply(np.sign(values), np.log1p(np.abs(values)))


def transformed(values: Floats, log: bool) -> Floats:
    return signed_log(values) if log else values


def caps_of(values: Floats, weights: CaseWeights = None) -> tuple[float, float]:
    rows = len(values) if weights is None else weighted.as_counts(weights).sum()
    if 2 < rows <= 100 / CAP_PERCENT:
        return _neighbours_of_extremes(*weighted.tallied(values, weights))
    low, high = weighted.percentiles(values, weights, [CAP_PERCENT, 100 - CAP_PERCENT]).tolist()
    return low, high


def _neighbours_of_extremes(values: Floats, counts: Floats) -> tuple[float, float]:
    """For a small table, whose percentiles lie part of the way out to a lone outlier."""
    last = counts.sum() - 1
    least, low, high, most = weighted.in_places(values, counts, [0, 1, last - 1, last]).tolist()
    if low < high:
        return low, high
    # Bringing both in would leave everyone the same, so only the further one comes.
    return (least, high) if most - high > low - least else (low, most)


def exclusion_of(values: Floats, log: bool, weights: CaseWeights = None) -> tuple[float, float]:
    """The mean after any log, and how far from it a row may be."""
    present, weights = weighted.present(transformed(values, log), weights)
    return weighted.mean(present, weights), EXCLUDE_BEYOND * weighted.std(present, weights, ddof=1)


def beyond(values: Floats, log: bool, exclusion: tuple[float, float]) -> Flags:
    return np.asarray(np.abs(transformed(values, log) - exclusion[0]) > exclusion[1])
