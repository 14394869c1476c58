"""How well a grouping fits, always in the scaled, weighted space."""

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.weighted import CaseWeights

# Silhouettes compare every pair of rows.
SCORED_ROWS = 2500
# So few rows' distances stay in the cache.
ROWS_AT_ONCE = 100


def silhouettes(points: Floats, labels: Labels, case_weights: CaseWeights = None) -> Floats:
    """Of each of the points (rows, dims). Zero where there is nothing to compare."""
    if not 1 < len(np.unique(labels)) < len(labels):
        return np.zeros(len(labels))
    is_own = labels[:, None] == np.unique(labels)
    counts = np.ones(len(labels)) if case_weights is None else weighted.as_counts(case_weights)
    members = is_own * counts[:, None]
    totals, sizes = _summed_distances(points - points.mean(axis=0), members), members.sum(axis=0)
    others = is_own @ sizes - 1
    within = totals[is_own] / np.where(others > 0, others, 1)
    between = np.where(is_own, np.inf, totals / sizes).min(axis=1)
    larger = np.maximum(within, between)
    is_defined = (others > 0) & (larger > 0)
    return np.asarray(
        np.divide(between - within, larger, out=np.zeros(len(labels)), where=is_defined)
    )


def _summed_distances(points: Floats, members: Floats) -> Floats:
    """(rows, groups): from each point to all the members (rows, groups) of each group."""
    squares, across = (points**2).sum(axis=1), np.ascontiguousarray(-2 * points.T)

    def from_rows(start: int) -> Floats:
        rows = slice(start, start + ROWS_AT_ONCE)
        apart = points[rows] @ across
        apart += squares
        apart += squares[rows, None]
        np.fill_diagonal(apart[:, start:], 0)
        return np.asarray(np.sqrt(np.maximum(apart, 0, out=apart), out=apart) @ members)

    return np.vstack(in_parallel(from_rows, range(0, len(points), ROWS_AT_ONCE)))


def squared_distances(coordinates: Floats, weights: Floats, centres: Floats) -> Floats:
    """From coordinates (dims, rows) to each centre: (rows, k)."""
    from scipy.spatial.distance import cdist

    return cdist(coordinates.T * weights, centres * weights, "sqeuclidean")
