"""k-medoids, by the kmedoids package: PAM's start, then FasterPAM's swaps."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.methods.hierarchy import summary_rows
from commensura.clustering.methods.partition import Partition, sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rules import Prototypes

# In standard deviations. Ratings are often just as far from two medoids, and with every medoid
# moved this little way, the last bit of a scale does not choose between them.
NUDGE = 1e-10


@dataclass(frozen=True)
class Medoids:
    rows: list[int]  # by label, among the rows that the method was given


class MedoidsSolver:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._rows = problem, summary_rows(problem)

    def partition(self, weights: Floats, k: int) -> Partition:
        import kmedoids
        from scipy.spatial.distance import cdist

        problem = self._problem
        points = problem.points(self._rows, weights)
        costs = cdist(points, points)  # by [row, its medoid]
        if problem.case_weights is not None:
            costs *= weighted.as_counts(problem.case_weights[self._rows])[:, None]
        found = kmedoids.fasterpam(costs, k, init="build", n_cpu=1)
        medoids = self._rows[np.sort(found.medoids)]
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
            remark=sampling_remark(len(points), problem.rows, Code.SAMPLED_MEDOIDS),
        )
