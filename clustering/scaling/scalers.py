"""The scalers. To add one, write its fit and add a line to SCALERS."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import check_known
from commensura.clustering.scaling.rulers import LinearRuler, RankRuler, Ruler


def _robust(values: Floats, spread: float) -> Ruler:
    median = float(np.median(values))
    if spread > 0:
        return LinearRuler(median, spread)
    return LinearRuler(median, 1.2533 * float(np.abs(values - median).mean()), substitute=True)


def _mad(values: Floats) -> Ruler:
    return _robust(values, 1.4826 * float(np.median(np.abs(values - np.median(values)))))


def _iqr(values: Floats) -> Ruler:
    return _robust(values, float(np.ptp(np.percentile(values, [25, 75]))) / 1.349)


def _rank(values: Floats) -> Ruler:
    different, counts = np.unique(values, return_counts=True)
    return RankRuler(different, (np.cumsum(counts) - (counts - 1) / 2) / len(values))


@dataclass(frozen=True)
class Scaler:
    words: str
    term: str  # the statistician's
    assumes: str
    fit: Callable[[Floats], Ruler]  # given the values present, which are not all equal
    # The spread comes from the extremes, so one outlier can flatten a variable.
    set_by_extremes: bool = False

    @property
    def label(self) -> str:
        return f"{self.words} ({self.term})"


SCALERS: dict[str, Scaler] = {
    "zscore": Scaler(
        "Standard units",
        "z-score",
        "Assumes one standard deviation matters equally in every variable.",
        lambda values: LinearRuler(float(values.mean()), float(values.std(ddof=1))),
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
    ),
    "iqr": Scaler(
        "Middle half",
        "IQR",
        "Assumes the span of the middle half of customers matters equally.",
        _iqr,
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
        lambda values: LinearRuler(0.0, float(np.abs(values).mean())),
    ),
    "rank": Scaler(
        "Order only",
        "rank",
        "Assumes only the order of customers matters, not the size of the gaps.",
        _rank,
    ),
}


def check_scaler(name: str) -> str:
    return check_known("scaler", name, SCALERS)
