"""What a method is given. Resamples and controls are the same problem on other rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.base.row_order import among, content_order, places_in, sample_of
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.distinct import distinct_rows
from commensura.clustering.methods.partition import Partition, Solver

# Points are rounded to this, or the last bit of a weight would decide between equal distances.
GRAIN = 2.0**-34


@dataclass(frozen=True)
class Method:
    label: str
    about: str
    solver: Callable[["Problem"], Solver]
    is_quick: bool = False  # enough to try every slider unasked
    ignores_weights: bool = False
    is_directed: bool = False  # by an outcome
    reads_answers: bool = False  # with their gaps, in place of coordinates
    ignores_case_weights: bool = False  # in finding its groups; scales and figures still use them


@dataclass(frozen=True, eq=False)
class Outcome:
    values: Floats  # numbers, or positions among the levels. NaN is a gap.
    levels: int = 0

    def on_rows(self, rows: Indices) -> "Outcome":
        return replace(self, values=self.values[rows])

    def matrix(self, rows: Indices) -> Floats:
        """(rows, 1) in standard units, or a column of 0 and 1 for each level."""
        values = self.values[rows, None]
        if self.levels:
            return np.asarray(values == np.arange(self.levels), np.float64)
        return (values - values.mean()) / (values.std() or 1.0) if len(rows) else values


@dataclass(frozen=True, eq=False)
class Answers:
    values: Floats  # (variables, rows): numbers, or positions among the levels. NaN is a gap.
    levels: tuple[int, ...]  # 0 for a number
    is_centred: tuple[bool, ...]

    def on_rows(self, rows: Indices) -> "Answers":
        return replace(self, values=self.values.take(rows, axis=1))


@dataclass(frozen=True, eq=False)
class Problem:
    method: Method
    coordinates: Floats  # (dims, rows): scaled, not weighted
    seed: int
    outcome: Outcome | None = None
    aside: Labels | None = None  # from 1 for the rows of each segment set aside, else 0
    case_weights: CaseWeights = None  # (rows,): only their ratios matter
    answers: Answers | None = None
    # Gives `order` when it is first needed, from more than the coordinates can tell.
    ordering: Callable[[], Indices] | None = None

    @property
    def rows(self) -> int:
        return int(self.coordinates.shape[1])

    @property
    def rule_inputs(self) -> Floats:
        """(lines, rows), as the method's rule reads them."""
        return self.answers.values if self.answers else self.coordinates

    def on_rows(self, rows: Indices) -> "Problem":
        return replace(
            self,
            coordinates=self.coordinates.take(rows, axis=1),
            outcome=self.outcome and self.outcome.on_rows(rows),
            aside=None if self.aside is None else self.aside[rows],
            case_weights=weighted.take(self.case_weights, rows),
            answers=self.answers and self.answers.on_rows(rows),
            ordering=lambda: np.argsort(self.places[rows]),
        )

    def reseeded(self, seed: int) -> "Problem":
        return replace(self, seed=seed, ordering=lambda: self.order)

    def on_coordinates(self, coordinates: Floats) -> "Problem":
        return replace(self, coordinates=np.ascontiguousarray(coordinates), ordering=None)

    @cached_property
    def order(self) -> Indices:
        """The rows by their content. A method meets them in this order, and never in the file's."""
        if self.ordering:
            return self.ordering()
        return content_order(
            self.coordinates, [] if self.case_weights is None else [self.case_weights]
        )

    @cached_property
    def places(self) -> Indices:
        """Each row's place in `order`."""
        return places_in(self.order)

    def sample(self, most: int) -> Indices:
        """All the rows or a seeded sample, in `order`."""
        return sample_of(self.order, most, self.seed)

    def sample_with_outcome(self, most: int) -> Indices:
        assert self.outcome
        return sample_of(among(self.order, ~np.isnan(self.outcome.values)), most, self.seed)

    def sample_in_proportion(self, most: int) -> Indices:
        """Rows that need no case weights, because a heavier one comes more often."""
        if self.case_weights is None:
            return self.sample(most)
        return self.order[weighted.in_proportion(self.case_weights[self.order], most, self.seed)]

    def points(self, rows: Indices | slice, weights: Floats) -> Floats:
        """(rows, dims) as libraries want them: weighted, centred and of moderate size."""
        fine = (self.coordinates[:, rows].T - self.means) * (weights / self.reach(weights) / GRAIN)
        return np.ascontiguousarray(np.rint(fine) * GRAIN)

    def reach(self, weights: Floats) -> float:
        """The weighted distance that is 1 among those points."""
        return float(np.max(weights * self.spreads)) or 1.0

    @property
    def short_seed(self) -> int:
        return self.seed % 2**32

    @cached_property
    def standard_units(self) -> Floats:
        return np.where(self.spreads > 0, self.spreads, 1.0)

    @cached_property
    def means(self) -> Floats:
        if self.case_weights is None:
            return np.asarray(self.coordinates.mean(axis=1))
        return np.array([weighted.mean(line, self.case_weights) for line in self.coordinates])

    @cached_property
    def spreads(self) -> Floats:
        return np.array([weighted.std(line, self.case_weights) for line in self.coordinates])

    @cached_property
    def solver(self) -> Solver:
        return self.method.solver(self)

    @cached_property
    def free_rows(self) -> Indices:
        return np.arange(self.rows) if self.aside is None else np.flatnonzero(self.aside == 0)

    @cached_property
    def rest(self) -> "Problem":
        """Without the rows set aside."""
        return self if self.aside is None else replace(self.on_rows(self.free_rows), aside=None)

    @cached_property
    def _segments_aside(self) -> int:
        return 0 if self.aside is None else int(self.aside.max())

    @cached_property
    def most_groups(self) -> int:
        """The number of different rows, as far as it limits k."""
        if self.aside is not None:
            return self.rest.most_groups + self._segments_aside
        few = distinct_rows(self.coordinates, MOST_SEGMENTS)
        return len(few[1]) if few else MOST_SEGMENTS

    def partition(self, weights: Floats, k: int) -> Partition:
        if k > self.most_groups:
            raise InputError(
                f"{k} segments need {k} different customers, and the variables in use tell "
                f"only {self.most_groups} apart. Ask for fewer segments or use more variables."
            )
        return self.solve(weights, k)

    def solve(self, weights: Floats, k: int) -> Partition:
        """Into as many of k groups as there are different rows."""
        if self.aside is None:
            if self.most_groups == 1:
                return self.grouped(weights, np.zeros(self.rows, np.uint8))
            found = self.solver.partition(weights, min(k, self.most_groups))
            if self.case_weights is None or found.masses is not None:
                return found
            # A method that knows nothing of case weights still has its groups measured by them.
            return found.under(self.coordinates, weights, self.case_weights)
        if self.aside.all():
            return self.grouped(weights, self.aside - np.uint8(1))
        rest = self.rest.solve(weights, k - self._segments_aside)
        return rest.beside(self.coordinates, weights, self.aside, self.case_weights)

    def grouped(self, weights: Floats, labels: Labels, **more: Any) -> Partition:
        return Partition.of(self.coordinates, weights, labels, self.case_weights, **more)
