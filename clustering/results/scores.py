"""How well a grouping fits, always in the scaled, weighted space."""

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels

# Silhouettes compare every pair of rows.
SCORED_ROWS = 2500


def silhouettes(points: Floats, labels: Labels) -> Floats:
    """Of each of the points (rows, dims). Zero where there is nothing to compare."""
    from sklearn.metrics import silhouette_samples

    if not 1 < len(np.unique(labels)) < len(labels):
        return np.zeros(len(labels))
    return np.asarray(silhouette_samples(points - points.mean(axis=0), labels))


def squared_distances(coordinates: Floats, weights: Floats, centres: Floats) -> Floats:
    """From coordinates (dims, rows) to each centre: (rows, k)."""
    from scipy.spatial.distance import cdist

    return cdist(coordinates.T * weights, centres * weights, "sqeuclidean")
