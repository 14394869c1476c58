"""From one column's values to its coordinates: log, cap, fill gaps, then scale."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from clustering.arrays import Flags, Floats, Indices
from clustering.errors import InputError
from clustering.reading.levels import path_of
from clustering.recipe import Variable
from clustering.scaling.outliers import UNCAPPED, caps_of, transformed
from clustering.scaling.scalers import Ruler, Scaler
from clustering.table import Column


@dataclass(frozen=True)
class NumberScale:
    log: bool
    caps: tuple[float, float]  # after any log
    fill: float  # the median, after any log
    ruler: Ruler

    dims = 1

    @classmethod
    def fit(cls, column: Column, variable: Variable, scaler: Scaler, rows: Flags) -> "NumberScale":
        """On the values present in `rows`, or in the whole column if those are all alike."""
        values = column.values[rows & ~np.isnan(column.values)]
        values = values if len(values) and np.ptp(values) else column.present
        values, caps = transformed(values, variable.log), UNCAPPED
        if variable.outliers == "cap":
            caps = caps_of(values)
            values = values.clip(*caps)
        if not np.ptp(values):
            raise InputError(
                f"That would leave {column.name} the same for everyone. Try it another way."
            )
        return cls(variable.log, caps, float(np.median(values)), scaler.fit(values))

    @cached_property
    def slope(self) -> float:
        """Scaled units for one original unit, at the median."""
        return self.ruler.slope(self.fill) * (float(np.exp(-abs(self.fill))) if self.log else 1.0)

    @cached_property
    def middle(self) -> float:
        """The coordinate of the median."""
        return float(self.ruler.measure(np.array([self.fill]))[0])

    def treated(self, values: Floats) -> Floats:
        values = transformed(values, self.log)
        return values if self.caps == UNCAPPED else values.clip(*self.caps)

    def is_capped(self, values: Floats) -> Flags:
        values = transformed(values, self.log)
        return (values < self.caps[0]) | (values > self.caps[1])

    def coordinates(self, values: Floats) -> Floats:
        """Shape (1, rows)."""
        return self.ruler.measure(np.where(np.isnan(values), self.fill, self.treated(values)))[None]


@dataclass(frozen=True, eq=False)
class CategoryScale:
    # (dims, levels): where each level stands. A gap is the last level. The last block of
    # dimensions has one for each level.
    corners: Floats
    slope: float  # the distance between two levels that share nothing

    @classmethod
    def fit(cls, column: Column, mismatch: float) -> "CategoryScale":
        paths = [path_of(name) if column.kind == "hierarchy" else (name,) for name in column.levels]
        paths += [()] * (column.missing > 0)
        blocks = []
        for depth in range(1, max(map(len, paths))):
            nodes, _ = pd.factorize(pd.Series([path[:depth] for path in paths]))
            blocks.append(np.eye(nodes.max() + 1)[:, nodes])
        blocks.append(np.eye(len(paths)))
        sizes = 0.5 ** np.arange(len(blocks))
        sizes *= mismatch / np.sqrt(2 * (sizes**2).sum())
        return cls(
            np.vstack([size * block for size, block in zip(sizes, blocks, strict=True)]), mismatch
        )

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
