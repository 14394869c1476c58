"""Kohonen's batch self-organising map, with its nodes grouped by k-means.

It starts flat, on the two principal axes, and every round sees all the rows. So neither a seed
nor an order of showing them has a say.
"""

import math
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.methods.kmeans import K_MEANS
from commensura.clustering.methods.partition import Partition, sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rules import Prototypes
from commensura.clustering.methods.summary import Different, sample_by_count

TRAINED_ROWS = 50_000
SHORTEST_SIDE, LONGEST_SIDE = 5, 10
ROUNDS = 15
# In nodes: how far a row pulls in the last round. In the first it is a third of the side.
LAST_REACH = 0.7


@dataclass(frozen=True, eq=False)
class Grid:
    # Each is (side, side).
    labels: Indices
    rows: Indices


class MapSolver:
    def __init__(self, problem: Problem) -> None:
        different = Different.of(problem)
        some, self._counts = sample_by_count(different.counts, TRAINED_ROWS, problem.seed)
        self._problem, self._rows = problem, different.rows[some]
        self._remark = sampling_remark(len(some), len(different.rows), Code.SAMPLED_NODES)
        # Vesanto's rule of thumb: five times the root of the rows, in nodes.
        side = round(math.sqrt(5 * math.sqrt(self._counts.sum())))
        self._side = min(max(side, SHORTEST_SIDE), LONGEST_SIDE)

    def partition(self, weights: Floats, k: int) -> Partition:
        from commensura.clustering.methods.kmeans.nearest import assign

        problem, side, plain = self._problem, self._side, np.ones(len(weights))
        trained, counts = _trained(problem.points(self._rows, weights), self._counts, side)
        lines = np.ascontiguousarray(trained.T)
        occupied = Problem(K_MEANS, lines, 0, case_weights=counts).on_rows(np.flatnonzero(counts))
        labels = assign(lines, plain, occupied.solve(plain, k).centres).labels
        nodes = trained * problem.reach(weights) / weights + problem.means
        nearest = assign(problem.coordinates, weights, nodes)
        return problem.grouped(
            weights,
            labels.take(nearest.labels),
            rule=Prototypes(points=nodes.tolist(), labels=labels.tolist()),
            detail=Grid(
                *(each.astype(np.intp).reshape(side, side) for each in (labels, nearest.sizes))
            ),
            remark=self._remark,
        )


def _trained(points: Floats, counts: Floats, side: int) -> tuple[Floats, Floats]:
    """The nodes (side², dims), and the count of the points that are nearest to each."""
    from commensura.clustering.methods.kmeans.nearest import assign

    cells = np.indices((side, side)).reshape(2, -1).T
    apart = ((cells[:, None] - cells) ** 2).sum(axis=2)
    lines, plain = np.ascontiguousarray(points.T), np.ones(points.shape[1])
    nodes = (cells - cells.mean()) / cells.std() @ _principal_axes(points, counts)
    for reach in np.geomspace(side / 3, LAST_REACH, ROUNDS):
        nearest, pull = assign(lines, plain, nodes, counts), np.exp(-apart / (2 * reach**2))
        nodes = pull @ nearest.sums / (pull @ nearest.sizes)[:, None]
    return nodes, assign(lines, plain, nodes, counts).sizes


def _principal_axes(points: Floats, counts: Floats) -> Floats:
    """(2, dims), each a standard deviation long. The second is zero if there is one dimension."""
    variances, axes = np.linalg.eigh((points.T * counts) @ points / counts.sum())
    leading = (axes * np.sqrt(variances.clip(0))).T[:-3:-1]
    # Each points the way of its largest part, so that the grid does not flip at every step.
    leading *= np.sign([axis[np.abs(axis).argmax()] for axis in leading])[:, None]
    return np.pad(leading, ((0, 2 - len(leading)), (0, 0)))
