"""The scalers. To add one, write its fit and add a line to SCALERS."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from clustering.arrays import Floats
from clustering.errors import check_known


class Ruler(Protocol):
    """A scaler fitted to one column."""

    def measure(self, values: Floats) -> Floats: ...

    def slope(self, at: float) -> float:
        """Scaled units for one of the column's, near a value."""


@dataclass(frozen=True)
class LinearRuler:
    origin: float
    spread: float
    # The scaler's own spread was zero, so the mean absolute deviation stands in.
    substitute: bool = False

    def measure(self, values: Floats) -> Floats:
        return (values - self.origin) / self.spread

    def slope(self, at: float) -> float:
        return 1 / self.spread


@dataclass(frozen=True, eq=False)
class RankRuler:
    values: Floats  # distinct, ascending
    ranks: Floats  # average rank / n

    def measure(self, values: Floats) -> Floats:
        # Interpolating in order is several times faster on large columns.
        order = np.argsort(values)
        measured = np.empty(len(values))
        measured[order] = np.interp(values[order], self.values, self.ranks)
        return measured

    def slope(self, at: float) -> float:
        """Taken over a tenth of the rows, because neighbouring values are erratically spaced."""
        rank = np.interp(at, self.values, self.ranks)
        low = max(0, int(np.searchsorted(self.ranks, rank - 0.05, side="right")) - 1)
        high = min(len(self.ranks) - 1, int(np.searchsorted(self.ranks, rank + 0.05)))
        return float((self.ranks[high] - self.ranks[low]) / (self.values[high] - self.values[low]))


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
