"""How well a grouping fits, always in the scaled, weighted space."""

import numpy as np
from scipy.spatial.distance import cdist

from clustering.arrays import Floats, Indices, Labels

# Silhouettes compare every pair of rows.
SCORED_ROWS = 2500


def sampled(rows: int, most: int, seed: int = 0) -> Indices:
    """All the rows, or a seeded sample of them, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def silhouettes(points: Floats, labels: Labels) -> Floats:
    """Of each of the points (rows, dims). Zero where there is nothing to compare."""
    from sklearn.metrics import silhouette_samples

    if not 1 < len(np.unique(labels)) < len(labels):
        return np.zeros(len(labels))
    return np.asarray(silhouette_samples(points - points.mean(axis=0), labels))


def squared_distances(coordinates: Floats, weights: Floats, centres: Floats) -> Floats:
    """From coordinates (dims, rows) to each centre: (rows, k)."""
    return cdist(coordinates.T * weights, centres * weights, "sqeuclidean")
