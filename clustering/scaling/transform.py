"""The fitted way from columns to coordinates, which the fit and a saved model both follow."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, reduce

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, in_steps
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.scaling.outliers import beyond, exclusion_of
from commensura.clustering.scaling.pooling import pooled
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.scaling.scales import CategoryScale, NumberScale, Scale
from commensura.clustering.scaling.treatment import Treatment, check_treatable
from commensura.clustering.tables.column import Column


@dataclass(frozen=True, eq=False)
class Transform:
    scales: dict[str, Scale]  # by column, in the order of the coordinates

    @cached_property
    def dims(self) -> dict[str, slice]:
        """Each variable's lines in the coordinates."""
        ends = np.cumsum([scale.dims for scale in self.scales.values()]).tolist()
        return {
            name: slice(end - scale.dims, end)
            for (name, scale), end in zip(self.scales.items(), ends, strict=True)
        }

    @property
    def width(self) -> int:
        return sum(scale.dims for scale in self.scales.values())

    def excluded(self, values: dict[str, Floats]) -> dict[str, Flags]:
        """The rows that are left out, by the variable in which they are outliers."""
        return {
            name: beyond(values[name], scale.log, scale.exclude)
            for name, scale in self.scales.items()
            if isinstance(scale, NumberScale) and scale.exclude
        }

    def coordinates(self, values: dict[str, Floats], rows: Flags) -> Floats:
        """Shape (width, chosen rows). No weight is applied."""
        coordinates, dims = np.empty((self.width, int(rows.sum()))), self.dims

        def place(name: str) -> None:
            scale, own = self.scales[name], values[name][rows]
            for step in in_steps(scale.dims, len(own)):
                coordinates[dims[name], step] = scale.coordinates(own[step])

        in_parallel(place, self.scales)
        return coordinates


@dataclass(frozen=True, eq=False)
class Fit:
    """A transform, and what became of the rows that it was fitted on."""

    transform: Transform
    assigned: Flags  # who takes part
    blank: Flags  # no value in any variable in use
    excluded: dict[str, Flags]  # by the variable in which they are outliers
    mismatch: Callable[[], float]  # what a category's mismatch costs


def fit_transform(
    treatments: dict[Column, Treatment],
    scaler: str,
    is_free: Flags,
    case_weights: CaseWeights = None,
) -> Fit:
    """Rows that are not free always take part, and have no say in any scale."""
    for column, treatment in treatments.items():
        if not column.varies:
            raise InputError(f"{column.name} cannot be part of a distance: {column.reason}.")
        check_treatable(column, treatment)
    blank = reduce(np.logical_and, (np.isnan(column.values) for column in treatments), is_free)
    exclusions = {
        column: exclusion_of(column.values, treatment.log, case_weights)
        for column, treatment in treatments.items()
        if treatment.outliers == "exclude"
    }
    excluded = {
        column.name: beyond(column.values, treatments[column].log, exclusion) & is_free
        for column, exclusion in exclusions.items()
    }
    assigned = ~reduce(np.logical_or, excluded.values(), blank)
    counted = assigned & is_free

    def number_scale(column: Column) -> NumberScale:
        return NumberScale.fit(
            column,
            treatments[column],
            SCALERS[scaler],
            counted,
            exclusions.get(column),
            case_weights,
        )

    numeric = [column for column in treatments if not column.is_category]
    separate = dict(zip(numeric, in_parallel(number_scale, numeric), strict=True))
    numbers = pooled(separate, treatments, SCALERS[scaler], counted, case_weights)
    mismatch = cache(
        lambda: 1.0 if scaler == "none" else _typical_spread(numbers, counted, case_weights)
    )
    scales: dict[str, Scale] = {
        column.name: numbers.get(column) or CategoryScale.fit(column, mismatch())
        for column in treatments
    }
    return Fit(Transform(scales), assigned, blank, excluded, mismatch)


def _typical_spread(
    scales: dict[Column, NumberScale], rows: Flags, case_weights: CaseWeights
) -> float:
    """The median standard deviation of the scaled numbers, or 1 if there is none."""

    def spread(column: Column) -> float:
        values, weights = weighted.present(column.values, case_weights, rows)
        if len(values) < 2:
            return 0.0
        return weighted.std(scales[column].coordinates(values)[0], weights, ddof=1)

    return float(np.median(in_parallel(spread, scales) or [1.0])) or 1.0
