"""Agglomerative clustering, by SciPy."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, in_steps
from commensura.clustering.base.codes import Code
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.methods.partition import Partition, sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.weighted_merges import weighted_merges

# Time and memory grow with the square of the rows.
EXACT_ROWS, SUMMARY_ROWS = 5000, 2000
MERGES_SHOWN = 40

Linkage = Literal["ward", "complete", "average", "single"]


@dataclass(frozen=True)
class Branch:
    height: float  # at which it formed
    rows: int
    label: int | None  # of the cluster that it is, or lies in; None above the cut
    parts: tuple["Branch", ...]


@dataclass(frozen=True)
class Dendrogram:
    root: Branch  # with only the last merges
    cut: float
    durability: dict[int, float]  # by label: the height it merges at, less the one it formed at


def summary_rows(problem: Problem) -> Indices:
    return problem.sample(EXACT_ROWS if problem.rows <= EXACT_ROWS else SUMMARY_ROWS)


class HierarchySolver:
    def __init__(self, problem: Problem, linkage: Linkage) -> None:
        self._problem, self._linkage, self._rows = problem, linkage, summary_rows(problem)

    def partition(self, weights: Floats, k: int) -> Partition:
        from sklearn.metrics import pairwise_distances_argmin

        problem = self._problem
        points = problem.points(self._rows, weights)
        merges = self._merges(points)
        merges[:, 2] *= problem.reach(weights)
        # Identical rows merge at height zero, and are never parted.
        k = min(k, 1 + int(np.count_nonzero(merges[:, 2])))
        labels_of_nodes = _cut(merges, k)
        labels = labels_of_nodes[: len(points)].astype(np.uint8)
        if len(points) < problem.rows:
            nearest = in_parallel(
                lambda rows: pairwise_distances_argmin(problem.points(rows, weights), points),
                in_steps(*problem.coordinates.shape),
            )
            labels = np.concatenate([labels[each] for each in nearest])
        else:
            labels = labels[problem.places]
        return problem.grouped(
            weights,
            labels,
            detail=_dendrogram(merges, labels_of_nodes, k),
            remark=sampling_remark(len(points), problem.rows, Code.SAMPLED_NEIGHBOURS),
        )

    def _merges(self, points: Floats) -> Floats:
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import pdist

        case_weights = self._problem.case_weights
        # The nearest and the farthest members are the same however often each is counted.
        if case_weights is None or self._linkage == "single" or self._linkage == "complete":
            return linkage(pdist(points), self._linkage)
        return weighted_merges(points, case_weights[self._rows], self._linkage)


def _cut(merges: Floats, k: int) -> Indices:
    """The label of every row and merge once the last k − 1 merges are undone; −1 for those."""
    rows = len(merges) + 1
    labels, unused = [-1] * (2 * rows - 2) + [-1 if k > 1 else 0], iter(range(k))
    for node, parts in reversed(list(enumerate(merges[:, :2].astype(int).tolist(), rows))):
        for part in parts:
            if part < 2 * rows - k:
                labels[part] = labels[node] if labels[node] >= 0 else next(unused)
    return np.array(labels)


def _dendrogram(merges: Floats, labels: Indices, k: int) -> Dendrogram:
    rows, durability = len(merges) + 1, {}

    def branch(node: int) -> Branch:
        label = int(labels[node]) if labels[node] >= 0 else None
        if node < rows:
            return Branch(0.0, 1, label, ())
        first, second, height, size = merges[node - rows].tolist()
        is_shown = node >= len(labels) - MERGES_SHOWN
        parts = (branch(int(first)), branch(int(second))) if is_shown else ()
        for part in parts:
            if label is None and part.label is not None:
                durability[part.label] = height - part.height
        return Branch(height, int(size), label, parts)

    heights = [0.0, *merges[-k:, 2].tolist(), 1.1 * merges[-1, 2]]
    return Dendrogram(branch(len(labels) - 1), (heights[-k - 1] + heights[-k]) / 2, durability)
