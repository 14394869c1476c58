"""The scalers. To add one, write its fit and add a line to SCALERS."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import check_known
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.scaling.rulers import LinearRuler, RankRuler, Ruler

# Rows that stand in for weighted ones, unless the column itself is longer.
MOST_STAND_INS = 100_000


def _zscore(values: Floats, weights: CaseWeights = None) -> Ruler:
    return LinearRuler(weighted.mean(values, weights), weighted.std(values, weights, ddof=1))


def _robust(values: Floats, weights: CaseWeights, spread: float) -> Ruler:
    median = weighted.median(values, weights)
    if spread > 0:
        return LinearRuler(median, spread)
    mean_deviation = weighted.mean(np.abs(values - median), weights)
    return LinearRuler(median, 1.2533 * mean_deviation, substitute=True)


def _mad(values: Floats, weights: CaseWeights = None) -> Ruler:
    deviations = np.abs(values - weighted.median(values, weights))
    return _robust(values, weights, 1.4826 * weighted.median(deviations, weights))


def _iqr(values: Floats, weights: CaseWeights = None) -> Ruler:
    quartiles = weighted.percentiles(values, weights, [25, 75])
    return _robust(values, weights, float(np.ptp(quartiles)) / 1.349)


def _sum(values: Floats, weights: CaseWeights = None) -> Ruler:
    return LinearRuler(0.0, weighted.mean(np.abs(values), weights))


def _rank(values: Floats, weights: CaseWeights = None) -> Ruler:
    different, counts = weighted.tallied(values, weights)
    return RankRuler(different, (np.cumsum(counts) - (counts - 1) / 2) / counts.sum())


def _stand_ins(values: Floats, weights: Floats) -> Floats:
    """Each value as often as its weight asks, or else evenly spaced percentiles."""
    different, counts = weighted.tallied(values, weights)
    size = min(round(counts.sum()), max(len(values), MOST_STAND_INS))
    return weighted.in_places(different, counts, np.linspace(0, counts.sum() - 1, size))


@dataclass(frozen=True)
class Scaler:
    words: str
    term: str  # the statistician's
    assumes: str
    fit: Callable[..., Ruler]  # given the values present, which are not all equal
    # The spread comes from the extremes, so one outlier can flatten a variable.
    set_by_extremes: bool = False
    takes_case_weights: bool = False  # as a second argument of `fit`

    def ruler_for(self, values: Floats, weights: CaseWeights) -> Ruler:
        if weights is None:
            return self.fit(values)
        if self.takes_case_weights:
            return self.fit(values, weights)
        return self.fit(_stand_ins(values, weights))

    @property
    def label(self) -> str:
        return f"{self.words} ({self.term})"


SCALERS: dict[str, Scaler] = {
    "zscore": Scaler(
        "Standard units",
        "z-score",
        "Assumes one standard deviation matters equally in every variable.",
        _zscore,
        takes_case_weights=True,
    ),
    "none": Scaler(
        "Raw units",
        "none",
        "Assumes a pound, a year and a child are the same size. Big numbers win.",
        lambda values: LinearRuler(0.0, 1.0),
    ),
    "range": Scaler(
        "Full span",
        "range",
        "Assumes every variable’s full span matters equally. Two customers set it.",
        lambda values: LinearRuler(float(values.min()), float(np.ptp(values))),
        set_by_extremes=True,
    ),
    "mad": Scaler(
        "Typical gap",
        "MAD",
        "Assumes the typical gap from the median matters equally. Outliers stay far out.",
        _mad,
        takes_case_weights=True,
    ),
    "iqr": Scaler(
        "Middle half",
        "IQR",
        "Assumes the span of the middle half of customers matters equally.",
        _iqr,
        takes_case_weights=True,
    ),
    "max": Scaler(
        "Of the largest",
        "max",
        "Assumes zero means none, and each variable’s largest value matters equally.",
        lambda values: LinearRuler(0.0, float(np.abs(values).max())),
        set_by_extremes=True,
    ),
    "sum": Scaler(
        "Of the total",
        "sum",
        "Assumes zero means none, and each variable’s average matters equally.",
        _sum,
        takes_case_weights=True,
    ),
    "rank": Scaler(
        "Order only",
        "rank",
        "Assumes only the order of customers matters, not the size of the gaps.",
        _rank,
        takes_case_weights=True,
    ),
}


def check_scaler(name: str) -> str:
    return check_known("scaler", name, SCALERS)
