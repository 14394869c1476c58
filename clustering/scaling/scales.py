"""From one column's values to its coordinates: log, fill gaps, then scale."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clustering.arrays import Floats, Indices
from clustering.recipe import Variable
from clustering.scaling.scalers import Ruler, Scaler
from clustering.table import Column


def signed_log(values: Floats) -> Floats:
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)))


@dataclass(frozen=True)
class NumberScale:
    log: bool
    fill: float  # the median, after any log
    ruler: Ruler
    slope: float  # scaled units for one original unit, at the median

    dims = 1

    @classmethod
    def fit(cls, column: Column, variable: Variable, scaler: Scaler) -> "NumberScale":
        values = signed_log(column.present) if variable.log else column.present
        fill, ruler = float(np.median(values)), scaler.fit(values)
        log_slope = 1 / (1 + abs(float(np.median(column.present)))) if variable.log else 1.0
        return cls(variable.log, fill, ruler, ruler.slope(fill) * log_slope)

    @cached_property
    def middle(self) -> float:
        """The coordinate of the median."""
        return float(self.ruler.measure(np.array([self.fill]))[0])

    def coordinates(self, values: Floats) -> Floats:
        """Shape (1, rows)."""
        values = signed_log(values) if self.log else values
        return self.ruler.measure(np.where(np.isnan(values), self.fill, values))[None]


@dataclass(frozen=True, eq=False)
class CategoryScale:
    corners: Floats  # (dims, levels): where each level stands. The last may be the gap.
    slope: float  # the distance between two different levels

    @classmethod
    def fit(cls, column: Column, mismatch: float) -> "CategoryScale":
        levels = len(column.levels) + (column.missing > 0)
        return cls(np.eye(levels) * mismatch / np.sqrt(2), mismatch)

    @property
    def dims(self) -> int:
        return len(self.corners)

    def codes(self, values: Floats) -> Indices:
        return np.where(np.isnan(values), self.corners.shape[1] - 1, values).astype(np.intp)

    def coordinates(self, values: Floats) -> Floats:
        """Shape (dims, rows)."""
        return self.corners.take(self.codes(values), axis=1)

    def level_shares(self, centres: Floats) -> Floats:
        """The mix of levels that each centre (k, dims) is the mean of: (k, levels)."""
        levels = self.corners.shape[1]
        return np.asarray(centres[:, -levels:] / np.diag(self.corners[-levels:]))


Scale = NumberScale | CategoryScale
