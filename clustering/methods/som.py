"""A self-organising map, by MiniSom, with its nodes grouped by k-means."""

import math
from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.methods.kmeans import K_MEANS
from commensura.clustering.methods.partition import Partition, sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rules import Prototypes

SHOWINGS = 4000
SHORTEST_SIDE, LONGEST_SIDE = 5, 10


@dataclass(frozen=True, eq=False)
class Grid:
    # Each is (side, side).
    labels: Indices
    rows: Indices


class MapSolver:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._rows = problem, problem.sample_in_proportion(SHOWINGS)
        # Vesanto's rule of thumb: five times the root of the rows, in nodes.
        side = round(math.sqrt(5 * math.sqrt(len(self._rows))))
        self._side = min(max(side, SHORTEST_SIDE), LONGEST_SIDE)

    def partition(self, weights: Floats, k: int) -> Partition:
        from commensura.clustering.methods.kmeans.nearest import assign

        problem, side = self._problem, self._side
        nodes = self._nodes(weights)
        nearest = assign(problem.coordinates, weights, nodes)
        # Each node counts as often as it is some sampled row's nearest.
        stand_ins = replace(problem, method=K_MEANS, case_weights=None).on_coordinates(
            nodes[nearest.labels[self._rows]].T
        )
        labels = assign(
            np.ascontiguousarray(nodes.T), weights, stand_ins.solve(weights, k).centres
        ).labels
        return problem.grouped(
            weights,
            labels.take(nearest.labels),
            rule=Prototypes(points=nodes.tolist(), labels=labels.tolist()),
            detail=Grid(
                *(each.astype(np.intp).reshape(side, side) for each in (labels, nearest.sizes))
            ),
            remark=sampling_remark(len(self._rows), problem.rows, Code.SAMPLED_NODES),
        )

    def _nodes(self, weights: Floats) -> Floats:
        """(nodes, dims), scaled but not weighted."""
        from minisom import MiniSom

        problem = self._problem
        points = problem.points(self._rows, weights)
        grid = MiniSom(
            self._side,
            self._side,
            len(weights),
            sigma=self._side / 2,
            learning_rate=0.3,
            decay_function="linear_decay_to_zero",
            sigma_decay_function="inverse_decay_to_one",
            random_seed=problem.short_seed,
        )
        grid.random_weights_init(points)
        grid.train(points, SHOWINGS, random_order=True)
        trained = grid.get_weights().reshape(-1, len(weights))
        return np.asarray(trained * problem.reach(weights) / weights + problem.means)
