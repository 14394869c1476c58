"""The flattest view of all variables at once: principal components, turned to match a baseline."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.results.segmentation import Segmentation

ALIGNING_ROWS = 1000


@dataclass(frozen=True)
class Projection:
    directions: Floats  # (dims, 2), orthonormal in the weighted space
    share: float  # of the variance


def principal_plane(result: Segmentation) -> Projection:
    weights = result.weights / result.weights.max()
    variances, vectors = np.linalg.eigh(result.space.covariance * np.outer(weights, weights))
    directions = np.zeros((len(weights), 2))
    directions[:, : len(weights)] = vectors[:, :-3:-1]
    # An eigenvector's sign is arbitrary, so its largest part is made positive.
    largest = directions[np.abs(directions).round(9).argmax(axis=0), [0, 1]]
    share = float(variances[-2:].sum() / variances.sum())
    return Projection(directions * np.where(largest < 0, -1, 1), min(1.0, share))


def aligned_planes(
    baseline: Segmentation, now: Segmentation, rows: Indices
) -> tuple[Projection, Projection]:
    """The second is rotated or reflected to lie as close as it can to the first."""
    before, after = principal_plane(baseline), principal_plane(now)
    rows = rows[:ALIGNING_ROWS]
    left, _, right = np.linalg.svd(_picture(now, after, rows).T @ _picture(baseline, before, rows))
    return before, Projection(after.directions @ left @ right, after.share)


def _picture(result: Segmentation, plane: Projection, rows: Indices) -> Floats:
    space = result.space
    lines = [
        scale.coordinates(space.measured[name].values[rows]) for name, scale in space.scales.items()
    ]
    return np.asarray((np.vstack(lines).T - space.means) * result.weights @ plane.directions)
