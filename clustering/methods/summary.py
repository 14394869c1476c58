"""Fewer points that stand for all the rows, for the methods that compare every pair."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, in_steps
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.methods.problem import Problem

# Time and memory grow with the square of the points.
EXACT_ROWS, SUMMARY_ROWS = 5000, 2000


@dataclass(frozen=True, eq=False)
class Different:
    """Equal rows as one. A row of weight 2 and that row twice give the same."""

    rows: Indices  # one of each, in the problem's order
    counts: Floats  # in proportion to what each stands for
    of_row: Indices  # for every row of the problem, its place in those

    @classmethod
    def of(cls, problem: Problem) -> "Different":
        order, is_new = problem.order, np.arange(problem.rows) == 0
        for line in problem.coordinates:
            is_new[1:] |= np.diff(line[order]) != 0
            if is_new.all():
                break
        which = np.cumsum(is_new) - 1
        totals = weighted.bincount(which, weighted.take(problem.case_weights, order))
        return cls(order[is_new], weighted.as_counts(totals), which[problem.places])


def sample_by_count(counts: Floats, most: int, seed: int) -> tuple[Indices, Floats]:
    """Places among the counts, and what each then stands for. A large count is never missed."""
    if len(counts) <= most:
        return np.arange(len(counts)), counts
    # Priority sampling, whose totals are unbiased.
    priority = counts / (1 - np.random.default_rng(seed).random(len(counts)))
    ranked = np.argpartition(-priority, most)
    chosen = np.sort(ranked[:most])
    return chosen, np.maximum(counts[chosen], priority[ranked[most]])


def leaders(problem: Problem, different: Different, count: int) -> Indices:
    """Rows to gather the others around.

    Half of a row's chance is by its distance from the mean, so an outlier keeps to itself.
    """
    remoteness = np.zeros(problem.rows)
    for line, mean, unit in zip(
        problem.coordinates, problem.means, problem.standard_units, strict=True
    ):
        remoteness += ((line - mean) / unit) ** 2
    chances = different.counts * (
        1 + remoteness[different.rows] / np.count_nonzero(problem.spreads)
    )
    return different.rows[sample_by_count(chances, count, problem.seed)[0]]


def gathered(
    problem: Problem, different: Different, around: Indices, weights: Floats
) -> tuple[Floats, Floats, Indices]:
    """Small clusters, of the rows nearest to each of those given.

    Gives their means as points, their counts, and the cluster of each of the different rows.
    """
    from sklearn.metrics import pairwise_distances_argmin

    centres = problem.points(around, weights)

    def gather(step: slice) -> tuple[Indices, Floats]:
        points, counts = problem.points(different.rows[step], weights), different.counts[step]
        nearest = pairwise_distances_argmin(points, centres)
        sums = [np.bincount(nearest, line * counts, len(around)) for line in points.T]
        return nearest, np.array(sums, np.float64).T

    steps = in_steps(len(weights), len(different.rows))
    nearest, sums = zip(*in_parallel(gather, steps), strict=True)
    used, clusters = np.unique(np.concatenate(nearest), return_inverse=True)
    counts = weighted.bincount(clusters, different.counts)
    return sum(sums[1:], sums[0])[used] / counts[:, None], counts, clusters
