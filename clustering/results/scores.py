"""How well a grouping fits, always in the scaled, weighted space."""

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.base.weighted import CaseWeights

# Silhouettes compare every pair of rows.
SCORED_ROWS = 2500


def silhouettes(points: Floats, labels: Labels, case_weights: CaseWeights = None) -> Floats:
    """Of each of the points (rows, dims). Zero where there is nothing to compare."""
    from sklearn.metrics import silhouette_samples

    if not 1 < len(np.unique(labels)) < len(labels):
        return np.zeros(len(labels))
    if case_weights is not None:
        return _weighted_silhouettes(points, labels, weighted.as_counts(case_weights))
    return np.asarray(silhouette_samples(points - points.mean(axis=0), labels))


def _weighted_silhouettes(points: Floats, labels: Labels, counts: Floats) -> Floats:
    from sklearn.metrics import euclidean_distances

    is_own = labels[:, None] == np.unique(labels)
    members = is_own * counts[:, None]
    totals, sizes = euclidean_distances(points - points.mean(axis=0)) @ members, members.sum(axis=0)
    others = is_own @ sizes - 1
    within = totals[is_own] / np.where(others > 0, others, 1)
    between = np.where(is_own, np.inf, totals / sizes).min(axis=1)
    larger = np.maximum(within, between)
    is_defined = (others > 0) & (larger > 0)
    return np.asarray(
        np.divide(between - within, larger, out=np.zeros(len(labels)), where=is_defined)
    )


def squared_distances(coordinates: Floats, weights: Floats, centres: Floats) -> Floats:
    """From coordinates (dims, rows) to each centre: (rows, k)."""
    from scipy.spatial.distance import cdist

    return cdist(coordinates.T * weights, centres * weights, "sqeuclidean")
