"""The scaled coordinates of a table, and what was fitted to get them. No weight is applied."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clustering.arrays import Flags, Floats
from clustering.errors import InputError
from clustering.limits import MOST_COORDINATES
from clustering.methods import METHODS
from clustering.methods.partition import Solver
from clustering.parallel import in_parallel
from clustering.recipe import Recipe
from clustering.scaling.scalers import SCALERS
from clustering.scaling.scales import CategoryScale, NumberScale, Scale
from clustering.table import Column, Table

COVARIANCE_ROWS_A_STEP = 50_000


@dataclass(frozen=True, eq=False)
class Space:
    table: Table
    geometry: Recipe
    scales: dict[str, Scale]  # of the variables in use, in the table's order
    dims: dict[str, slice]  # each variable's lines in `coordinates`
    assigned: Flags  # (table rows,): who takes part
    coordinates: Floats  # (dims, assigned rows)
    mismatch: float  # what a category's mismatch costs

    def weights(self, recipe: Recipe) -> Floats:
        """One weight for each dimension."""
        weight = {variable.column: variable.weight for variable in recipe.variables}
        sizes = [scale.dims for scale in self.scales.values()]
        return np.repeat([weight[name] for name in self.scales], sizes)

    def by_variable(self, by_dim: Floats) -> dict[str, float]:
        sums = np.add.reduceat(by_dim, [dims.start for dims in self.dims.values()])
        return dict(zip(self.dims, sums.tolist(), strict=True))

    def shares(self, recipe: Recipe) -> dict[str, float]:
        """Each variable's share of the squared distance between customers."""
        spread = self.weights(recipe) ** 2 * self.variances
        return self.by_variable(spread / spread.sum())

    def scale_of(self, name: str) -> Scale:
        """Also for a variable that is off, as it would be scaled."""
        if name not in self._all_scales:
            column = self.table[name]
            self._all_scales[name] = (
                CategoryScale.fit(column, self.mismatch)
                if column.is_category
                else _number_scale(column, self.geometry)
            )
        return self._all_scales[name]

    @cached_property
    def _all_scales(self) -> dict[str, Scale]:
        return dict(self.scales)

    @cached_property
    def means(self) -> Floats:
        return np.asarray(self.coordinates.mean(axis=1))

    @cached_property
    def variances(self) -> Floats:
        return np.array([line.var() for line in self.coordinates])

    @cached_property
    def covariance(self) -> Floats:
        rows = self.coordinates.shape[1]
        total = np.zeros((len(self.means), len(self.means)))
        for start in range(0, rows, COVARIANCE_ROWS_A_STEP):
            part = self.coordinates[:, start : start + COVARIANCE_ROWS_A_STEP] - self.means[:, None]
            total += part @ part.T
        return np.asarray(total / rows)

    @cached_property
    def solver(self) -> Solver:
        return METHODS[self.geometry.method](self.coordinates, self.geometry.seed)


def build_space(table: Table, geometry: Recipe) -> Space:
    wanted = {table[variable.column] for variable in geometry.in_use}
    columns = [column for column in table.columns if column in wanted]
    for column in columns:
        if not column.varies:
            raise InputError(f"{column.name} cannot be part of a distance: {column.reason}.")
    _check_room(columns, table.rows)
    assigned = np.zeros(table.rows, bool)
    for column in columns:
        assigned |= ~np.isnan(column.values)
    numeric = [column for column in columns if not column.is_category]
    fitted = in_parallel(lambda column: _number_scale(column, geometry), numeric)
    number_scales = dict(zip(numeric, fitted, strict=True))
    mismatch = _mismatch(number_scales, geometry.scaler)
    scales: dict[str, Scale] = {
        column.name: number_scales.get(column) or CategoryScale.fit(column, mismatch)
        for column in columns
    }
    ends = np.cumsum([scale.dims for scale in scales.values()]).tolist()
    dims = {
        name: slice(end - scales[name].dims, end) for name, end in zip(scales, ends, strict=True)
    }
    coordinates = np.empty((ends[-1], int(assigned.sum())))

    def place(column: Column) -> None:
        coordinates[dims[column.name]] = scales[column.name].coordinates(column.values[assigned])

    in_parallel(place, columns)
    return Space(table, geometry, scales, dims, assigned, coordinates, mismatch)


def _number_scale(column: Column, geometry: Recipe) -> NumberScale:
    return NumberScale.fit(column, geometry.variable(column.name), SCALERS[geometry.scaler])


def _mismatch(scales: dict[Column, NumberScale], scaler: str) -> float:
    """As far as a typical numeric variable's standard deviation, whatever the scaler."""
    if scaler in ("none", "zscore") or not scales:
        return 1.0
    spreads = [scale.coordinates(column.present).std(ddof=1) for column, scale in scales.items()]
    return float(np.median(spreads))


def _check_room(columns: list[Column], rows: int) -> None:
    dims = sum(len(column.levels) if column.is_category else 1 for column in columns)
    if dims * rows > MOST_COORDINATES:
        raise InputError(
            f"{rows:,} rows by {dims:,} variables and category levels is past the limit of "
            f"{MOST_COORDINATES:,} values. Switch off a category with many levels."
        )
