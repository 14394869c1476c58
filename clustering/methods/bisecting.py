"""Divisive clustering, by scikit-learn's bisecting k-means."""

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, in_steps
from commensura.clustering.base.codes import Code
from commensura.clustering.methods.partition import Partition, sampling_remark
from commensura.clustering.methods.problem import Problem

FITTED_ROWS = 20_000
STARTS = 5


class BisectingSolver:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._rows = problem, problem.sample(FITTED_ROWS)

    def partition(self, weights: Floats, k: int) -> Partition:
        from sklearn.cluster import BisectingKMeans

        problem = self._problem
        k = min(k, problem.on_rows(self._rows).most_groups)
        model = BisectingKMeans(k, init="k-means++", n_init=STARTS, random_state=problem.short_seed)
        case_weights = weighted.take(problem.case_weights, self._rows)
        model.fit(problem.points(self._rows, weights), sample_weight=case_weights)
        steps = in_steps(*problem.coordinates.shape)
        labels = np.concatenate([model.predict(problem.points(rows, weights)) for rows in steps])
        remark = sampling_remark(len(self._rows), problem.rows, Code.SAMPLED_SPLITS)
        return problem.grouped(weights, labels.astype(np.uint8), remark=remark)
