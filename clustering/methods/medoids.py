"""k-medoids, by the kmedoids package: PAM's start, then FasterPAM's swaps."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.methods.partition import Partition, sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rules import Prototypes
from commensura.clustering.methods.summary import (
    EXACT_ROWS,
    SUMMARY_ROWS,
    Different,
    sample_by_count,
)

# In standard deviations. Ratings are often just as far from two medoids, and with every medoid
# moved this little way, the last bit of a scale does not choose between them.
NUDGE = 1e-10
# Medoids that were found on a sample are then improved on this many rows.
POLISHED_ROWS = 20_000
MOST_ROUNDS, CANDIDATES = 10, 50


@dataclass(frozen=True)
class Medoids:
    rows: list[int]  # by label, among the rows that the method was given


class MedoidsSolver:
    def __init__(self, problem: Problem) -> None:
        different = Different.of(problem)
        some, self._counts = sample_by_count(different.counts, POLISHED_ROWS, problem.seed)
        self._problem, self._rows = problem, different.rows[some]
        # Places among those rows.
        most = EXACT_ROWS if len(some) <= EXACT_ROWS else SUMMARY_ROWS
        self._searched, self._searched_counts = sample_by_count(self._counts, most, problem.seed)

    def partition(self, weights: Floats, k: int) -> Partition:
        import kmedoids
        from scipy.spatial.distance import cdist

        problem, searched = self._problem, self._searched
        points = problem.points(self._rows, weights)
        costs = cdist(points[searched], points[searched])  # by [row, its medoid]
        costs *= self._searched_counts[:, None]
        found = searched[kmedoids.fasterpam(costs, k, init="build", n_cpu=1).medoids]
        if len(searched) < len(points):
            found = _polished(points, self._counts, found)
        medoids = self._rows[np.sort(found)]
        nudge = NUDGE * problem.spreads * np.cos(np.arange(len(weights)))
        rule = Prototypes(
            points=(problem.coordinates[:, medoids].T + nudge).tolist(),
            labels=tuple(range(len(medoids))),
        )
        return problem.grouped(
            weights,
            rule.label(problem.coordinates, weights),
            rule=rule,
            detail=Medoids(medoids.tolist()),
            remark=sampling_remark(len(searched), len(points), Code.SAMPLED_MEDOIDS),
        )


def _polished(points: Floats, counts: Floats, medoids: Indices) -> Indices:
    """Moves each medoid to the best of the members near its group's mean, until none moves."""
    from scipy.spatial.distance import cdist

    for _ in range(MOST_ROUNDS):
        labels, before = cdist(points, points[medoids]).argmin(axis=1), medoids.copy()
        for label in np.unique(labels):
            members = np.flatnonzero(labels == label)
            own, own_counts = points[members], counts[members]
            # One of Weiszfeld's steps from the mean, towards the point of least total distance.
            mean = own_counts @ own / own_counts.sum()
            pulls = own_counts / (np.linalg.norm(own - mean, axis=1) + NUDGE)
            nearness = np.linalg.norm(own - pulls @ own / pulls.sum(), axis=1)
            tried = np.append(
                medoids[label], members[np.argsort(nearness, kind="stable")[:CANDIDATES]]
            )
            medoids[label] = tried[(cdist(points[tried], own) @ own_counts).argmin()]
        if (medoids == before).all():
            break
    return medoids
