"""The scaled coordinates of a table, and what was fitted to get them. No weight is applied."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels, in_steps
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import MOST_OUTCOME_LEVELS
from commensura.clustering.base.row_order import among, content_order
from commensura.clustering.methods import METHODS
from commensura.clustering.methods.problem import Answers, Outcome, Problem
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.scaling.centring import Centring, centred_table, centring_of
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.scaling.scales import CategoryScale, NumberScale, Scale
from commensura.clustering.scaling.transform import Transform, fit_transform
from commensura.clustering.scaling.treatment import Treatment
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table


@dataclass(frozen=True, eq=False)
class Space:
    table: Table
    geometry: Recipe
    transform: Transform  # of the variables in use, in the table's order
    # These are over the rows of the table.
    assigned: Flags  # who takes part
    blank: Flags  # no value in any variable in use
    excluded: dict[str, Flags]  # by the variable in which they are outliers
    coordinates: Floats  # (dims, assigned rows)
    mismatch: Callable[[], float]  # what a category's mismatch costs
    problem: Problem
    centrings: tuple[Centring, ...]
    measured: Table  # what the scales take: the table, with centred answers in place of those given

    @property
    def scales(self) -> dict[str, Scale]:
        return self.transform.scales

    @property
    def dims(self) -> dict[str, slice]:
        return self.transform.dims

    @property
    def case_weights(self) -> weighted.CaseWeights:
        """Of the assigned rows, as the table has them."""
        return self.problem.case_weights

    def is_centred(self, name: str) -> bool:
        return self.measured[name] is not self.table[name]

    def weights(self, recipe: Recipe) -> Floats:
        """One weight for each dimension."""
        weight = recipe.weights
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
                CategoryScale.fit(column, self.mismatch())
                if column.is_category
                else NumberScale.fit(
                    column,
                    _treatment(self.geometry, name),
                    SCALERS[self.geometry.scaler],
                    self.assigned,
                    case_weights=self.table.case_weights,
                )
            )
        return self._all_scales[name]

    @cached_property
    def _all_scales(self) -> dict[str, Scale]:
        return dict(self.scales)

    @cached_property
    def key(self) -> str:
        return f"{hash((self.table.reading, self.geometry)):x}"

    @property
    def means(self) -> Floats:
        return self.problem.means

    @cached_property
    def variances(self) -> Floats:
        return self.problem.spreads**2

    @cached_property
    def covariance(self) -> Floats:
        rows = self.coordinates.shape[1]
        total = np.zeros((len(self.means), len(self.means)))
        for step in in_steps(*self.coordinates.shape):
            part = self.coordinates[:, step] - self.means[:, None]
            if self.case_weights is not None:
                part *= np.sqrt(self.case_weights[step])
            total += part @ part.T
        return np.asarray(total / weighted.total(rows, self.case_weights))

    @cached_property
    def rows(self) -> Indices:
        """The table's row for each of the coordinates'."""
        return np.flatnonzero(self.assigned)

    @property
    def ordered_rows(self) -> Indices:
        """The same rows of the table, by their content."""
        return self.rows[self.problem.order]

    @cached_property
    def variable_at(self) -> list[str]:
        return [name for name, scale in self.scales.items() for _ in range(scale.dims)]

    def comparable(self, most: int) -> tuple[Problem, Indices]:
        """A sample to set beside made-up data, which has only coordinates."""
        rows = self.problem.free_rows[self.problem.rest.sample(most)]
        own = self.problem.on_rows(rows)
        method = METHODS["kmeans"] if own.outcome or own.answers else own.method
        return replace(own, method=method, outcome=None, aside=None, answers=None), rows


def build_space(table: Table, geometry: Recipe, aside: Labels | None = None) -> Space:
    """Rows that `aside` numbers keep their segment, and have no say in any scale."""
    in_use = {table[variable.column] for variable in geometry.in_use}
    if any(each.name == table.reading.case_weight for each in in_use):
        raise InputError(
            f"{table.reading.case_weight} is the case weight, so it cannot be in the distance too."
        )
    centrings = _centrings(table, geometry)
    measured = centred_table(table, centrings)
    treatments = {
        measured[each.name]: _treatment(geometry, each.name)
        for each in table.columns
        if each in in_use
    }
    is_free = np.ones(table.rows, bool) if aside is None else aside == 0
    fit = fit_transform(treatments, geometry.scaler, is_free, table.case_weights)
    assigned, coordinates = fit.assigned, _placed(measured, fit.transform, fit.assigned)
    problem = Problem(
        METHODS[geometry.method],
        coordinates,
        geometry.seed,
        _outcome(table[geometry.target], assigned) if geometry.is_directed else None,
        None if aside is None else aside[assigned],
        weighted.take(table.case_weights, assigned),
        _answers(list(treatments), assigned, centrings)
        if METHODS[geometry.method].reads_answers
        else None,
        partial(_order, table, geometry, list(treatments), assigned),
    )
    return Space(
        table,
        geometry,
        fit.transform,
        assigned,
        fit.blank,
        fit.excluded,
        coordinates,
        fit.mismatch,
        problem,
        centrings,
        measured,
    )


def _centrings(table: Table, geometry: Recipe) -> tuple[Centring, ...]:
    on = geometry.weights
    groups = (
        table.require(name for name in each.members if name in on)
        for each in geometry.groups
        if each.centred
    )
    return tuple(filter(None, map(centring_of, groups)))


def _order(table: Table, geometry: Recipe, in_use: list[Column], rows: Flags) -> Indices:
    """Other columns only part rows that the method cannot tell apart, so they move nobody."""
    order = content_order(
        [column.values for column in in_use],
        [] if table.case_weights is None else [table.case_weights],
        [table[geometry.target].values] if geometry.is_directed else [],
        [column.values for column in table.columns if column.usable and column not in in_use],
    )
    return order if rows.all() else (np.cumsum(rows) - 1)[among(order, rows)]


def _answers(columns: list[Column], rows: Flags, centrings: tuple[Centring, ...]) -> Answers:
    values = np.array([column.values[rows] for column in columns])
    centred = {name for each in centrings for name in each.columns}
    levels = tuple(len(column.levels) for column in columns)
    return Answers(values, levels, tuple(column.name in centred for column in columns))


def _outcome(column: Column, rows: Flags) -> Outcome:
    if not column.can_be_outcome:
        raise InputError(
            f"{column.name} cannot be an outcome. Choose a number that varies, or a category "
            f"with up to {MOST_OUTCOME_LEVELS} levels."
        )
    return Outcome(column.values[rows], len(column.levels) * column.is_category)


def _placed(table: Table, transform: Transform, rows: Flags) -> Floats:
    if transform.width * table.rows > table.limits.coordinates:
        raise InputError(
            f"{table.rows:,} rows by {transform.width:,} variables and category levels is past the "
            f"limit of {table.limits.coordinates:,} values. Switch off a category with many levels."
        )
    coordinates = transform.coordinates(
        {name: table[name].values for name in transform.scales}, rows
    )
    if not coordinates.size or not any(np.ptp(line) for line in coordinates):
        raise InputError("That would leave no two customers who differ. Keep more of them.")
    return coordinates


def _treatment(recipe: Recipe, column: str) -> Treatment:
    variable = recipe.variable(column)
    return Treatment(variable.log, variable.outliers, variable.unit)
