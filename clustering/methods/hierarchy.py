"""Agglomerative clustering, by SciPy."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.methods.partition import Partition
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.summary import (
    EXACT_ROWS,
    SUMMARY_ROWS,
    Different,
    gathered,
    leaders,
)
from commensura.clustering.methods.weighted_merges import weighted_merges

MERGES_SHOWN = 40
BYTES_KEPT = 20_000_000

Linkage = Literal["ward", "complete", "average", "single"]


@dataclass(frozen=True)
class Branch:
    height: float  # at which it formed
    label: int | None  # of the cluster that it is, or lies in; None above the cut
    parts: tuple["Branch", ...]


@dataclass(frozen=True)
class Dendrogram:
    root: Branch  # with only the last merges
    cut: float
    durability: dict[int, float]  # by label: the height it merges at, less the one it formed at


class HierarchySolver:
    def __init__(self, problem: Problem, linkage: Linkage) -> None:
        self._problem, self._linkage, self._different = problem, linkage, Different.of(problem)
        is_exact = len(self._different.rows) <= EXACT_ROWS
        self._leaders = None if is_exact else leaders(problem, self._different, SUMMARY_ROWS)
        # One tree serves every k.
        kept = BYTES_KEPT // (2 * problem.rows + 32 * EXACT_ROWS)
        self._trees = lru_cache(max(1, kept))(self._tree)

    def partition(self, weights: Floats, k: int) -> Partition:
        merges, leaves = self._trees(tuple(weights.tolist()))
        remark = (
            None if self._leaders is None else Note.of(Code.SAMPLED_NEIGHBOURS, rows=SUMMARY_ROWS)
        )
        # Identical rows merge at height zero, and are never parted.
        k = min(k, 1 + int(np.count_nonzero(merges[:, 2])))
        labels = _cut(merges, k)
        return self._problem.grouped(
            weights,
            labels.astype(np.uint8).take(leaves),
            detail=_dendrogram(merges, labels, k),
            remark=remark,
        )

    def _tree(self, by_dim: tuple[float, ...]) -> tuple[Floats, NDArray[np.uint16]]:
        """The merges under these weights, and the leaf that holds each row."""
        problem, different, weights = self._problem, self._different, np.array(by_dim)
        if self._leaders is None:
            points, counts = problem.points(different.rows, weights), different.counts
            leaves = np.arange(len(counts))
        else:
            points, counts, leaves = gathered(problem, different, self._leaders, weights)
        merges = self._merges(points, counts)
        merges[:, 2] *= problem.reach(weights)
        if self._linkage == "ward":  # whose heights grow with the counts
            everyone = weighted.total(problem.rows, problem.case_weights)
            merges[:, 2] *= np.sqrt(everyone / counts.sum())
        return merges, leaves.astype(np.uint16).take(different.of_row)

    def _merges(self, points: Floats, counts: Floats) -> Floats:
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import pdist

        # The nearest and the farthest members are the same however often each is counted.
        if self._linkage == "single" or self._linkage == "complete" or (counts == 1).all():
            return linkage(pdist(points), self._linkage)
        return weighted_merges(points, counts, self._linkage)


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
            return Branch(0.0, label, ())
        first, second, height = merges[node - rows, :3].tolist()
        is_shown = node >= len(labels) - MERGES_SHOWN
        parts = (branch(int(first)), branch(int(second))) if is_shown else ()
        for part in parts:
            if label is None and part.label is not None:
                durability[part.label] = height - part.height
        return Branch(height, label, parts)

    heights = [0.0, *merges[-k:, 2].tolist(), 1.1 * merges[-1, 2]]
    return Dendrogram(branch(len(labels) - 1), (heights[-k - 1] + heights[-k]) / 2, durability)
