"""For a method that ignores weights: one rule for each k, and a weight only rescores it."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.notes import Note
from commensura.clustering.methods.partition import Partition, summed
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rules import Rule

# Enough for every k of the scree plot, so that the table of BIC refits none.
GROUPINGS_KEPT = 12


class RuleSolver:
    def __init__(self, problem: Problem, fit: Callable[[int], tuple[Rule, Note | None]]) -> None:
        @lru_cache(GROUPINGS_KEPT)
        def grouping(k: int) -> tuple[Partition, Floats]:
            rule, remark = fit(k)
            labels = rule.label(problem.rule_inputs, np.ones(len(problem.rule_inputs)))
            sizes, means, within = summed(problem.coordinates, labels, problem.case_weights)
            is_weighted = problem.case_weights is not None
            found = Partition.by_falling_size(
                labels, sizes, means, 0.0, is_weighted, rule=rule, remark=remark
            )
            return found, within

        self._grouping = grouping

    def partition(self, weights: Floats, k: int) -> Partition:
        found, within = self._grouping(k)
        return replace(found, objective=float(within @ weights**2))
