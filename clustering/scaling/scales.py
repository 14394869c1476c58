"""From one column's values to its coordinates: log, cap, fill gaps, then scale."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import PlainSerializer, PlainValidator

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.scaling.outliers import caps_of, transformed
from commensura.clustering.scaling.rulers import LinearRuler, SavedRuler
from commensura.clustering.scaling.saved_arrays import ComparedByValue, matrix_from
from commensura.clustering.scaling.scalers import Scaler
from commensura.clustering.scaling.treatment import Treatment
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.levels import path_of


@dataclass(frozen=True, kw_only=True)
class NumberScale:
    """How a number becomes a coordinate. Every figure here is after any log."""

    log: bool
    exclude: tuple[float, float] | None = None  # a mean, and how far from it a row may be
    caps: tuple[float, float] | None = None
    fill: float  # the median
    scaler: SavedRuler

    dims = 1

    @classmethod
    def fit(
        cls,
        column: Column,
        treatment: Treatment,
        scaler: Scaler,
        rows: Flags,
        exclude: tuple[float, float] | None = None,
        case_weights: CaseWeights = None,
    ) -> "NumberScale":
        """On the values present in `rows`, or in the whole column if those are all alike."""
        values, weights = weighted.present(column.values, case_weights, rows)
        if not (len(values) and np.ptp(values)):
            values, weights = weighted.present(column.values, case_weights)
        values, caps = transformed(values, treatment.log), None
        if treatment.outliers == "cap":
            caps = caps_of(values, weights)
            values = values.clip(*caps)
        if not np.ptp(values):
            raise InputError(
                f"That would leave {column.name} the same for everyone. Try it another way."
            )
        return cls(
            log=treatment.log,
            exclude=exclude,
            caps=caps,
            fill=weighted.median(values, weights),
            scaler=scaler.ruler_for(values, weights),
        )

    @property
    def is_linear(self) -> bool:
        """One original unit is equally long everywhere, up to any caps."""
        return isinstance(self.scaler, LinearRuler) and not self.log

    @cached_property
    def slope(self) -> float:
        """Scaled units for one original unit, at the median."""
        return self.scaler.slope(self.fill) * (float(np.exp(-abs(self.fill))) if self.log else 1.0)

    @cached_property
    def middle(self) -> float:
        """The coordinate of the median."""
        return float(self.scaler.measure(np.array([self.fill]))[0])

    def treated(self, values: Floats) -> Floats:
        values = transformed(values, self.log)
        return values.clip(*self.caps) if self.caps else values

    def is_capped(self, values: Floats) -> Flags:
        if not self.caps:
            return np.zeros(len(values), bool)
        values = transformed(values, self.log)
        return (values < self.caps[0]) | (values > self.caps[1])

    def coordinates(self, values: Floats) -> Floats:
        """Shape (1, rows)."""
        filled = np.where(np.isnan(values), self.fill, self.treated(values))
        return self.scaler.measure(filled)[None]


@dataclass(frozen=True, eq=False)
class CategoryScale(ComparedByValue):
    # (dims, levels): where each level stands. A gap is the last level. The last block of
    # dimensions has one for each level.
    corners: Floats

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
        return cls(np.vstack([size * block for size, block in zip(sizes, blocks, strict=True)]))

    @cached_property
    def slope(self) -> float:
        """The distance between two levels that share nothing."""
        return float(np.sqrt(2 * (self.corners[:, 0] ** 2).sum()))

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


def _opened(saved: object) -> CategoryScale:
    return saved if isinstance(saved, CategoryScale) else CategoryScale(matrix_from(saved))


SavedCategoryScale = Annotated[
    CategoryScale, PlainValidator(_opened), PlainSerializer(lambda scale: scale.corners.tolist())
]
Scale = NumberScale | CategoryScale
