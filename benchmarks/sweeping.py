"""One weight moved from ÷2 to ×2 under any solver, with every answer scored the same way."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import perf_counter, sleep
from typing import Any

import numpy as np

from benchmarks.rivals import Rival
from commensura.clustering.base.arrays import Floats
from commensura.clustering.methods.partition import summed
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.study import Study

FALSE_STEP = 0.001
# A library's threads spin for a moment after its work, and would slow the next one.
PAUSE = 0.25


@dataclass(frozen=True)
class Sweep:
    seconds: float  # the median
    scores: Floats  # [weights of a position, partition of a position]

    def excess_over(self, other: "Sweep") -> Floats:
        """Of the objective, at each position."""
        return self.scores.diagonal() / other.scores.diagonal() - 1

    @property
    def false_steps(self) -> int:
        return sum(
            bool(scores[max(0, at - 1) : at + 2].min() < (1 - FALSE_STEP) * scores[at])
            for at, scores in enumerate(self.scores)
        )


class Course:
    """The positions of one variable's weight."""

    def __init__(self, study: Study, recipe: Recipe, positions: int, variable: int = 0) -> None:
        column = recipe.in_use[variable].column
        self._space, self._k = study.space(recipe), recipe.k
        recipes = (recipe.with_variable(column, weight=w) for w in np.geomspace(0.5, 2, positions))
        self._weights = np.array([self._space.weights(each) for each in recipes])

    def ours(self) -> Sweep:
        solver = self._space.problem.solver
        # Untimed, and at weights that are not among the positions.
        solver.partition(self._weights[0] ** 2, self._k)
        return self._timed(lambda weights: solver.partition(weights, self._k).labels, self._weights)

    def theirs(self, rival: Rival) -> Sweep:
        def points(weights: Floats) -> Any:
            return np.ascontiguousarray(self._space.coordinates.T * weights, rival.dtype)

        rival.labels(points(self._weights[0])[:1000], self._k)
        sweep = self._timed(lambda each: rival.labels(each, self._k), map(points, self._weights))
        sleep(PAUSE)
        return sweep

    def _timed(self, labelling: Callable[[Any], Any], inputs: Iterable[Any]) -> Sweep:
        seconds, answers = [], []
        for each in inputs:
            start = perf_counter()
            labels = labelling(each)
            seconds.append(perf_counter() - start)
            answers.append(labels.astype(np.uint8))
        spreads = np.array([summed(self._space.coordinates, labels)[2] for labels in answers])
        return Sweep(float(np.median(seconds)), self._weights**2 @ spreads.T)
