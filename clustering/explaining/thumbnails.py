"""Small, still pictures of a whole space, to be set side by side."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from commensura.clustering.base.arrays import Floats, Indices, Labels, sampled
from commensura.clustering.base.row_order import sample_of
from commensura.clustering.explaining.overview import Projection, aligned_planes
from commensura.clustering.results.segmentation import Segmentation

MOST_POINTS = 1200


@dataclass(frozen=True, eq=False)
class Thumbnail:
    points: Floats  # (rows, 2), in weighted units
    segments: Labels
    share: float  # of the variance


def plane_between(coordinates: Floats, weights: Floats, labels: Labels) -> Projection:
    """The view in which the groups lie furthest apart. Two variables are shown as they are."""
    if len(weights) <= 2:
        return Projection(np.eye(len(weights), 2), 1.0)
    points = pd.DataFrame((coordinates.T - coordinates.mean(axis=1)) * weights / weights.max())
    centres, spread = points.groupby(labels).transform("mean").to_numpy(), np.cov(points.T)
    # A trace of the whole spread settles the directions that the centres leave open.
    directions = np.linalg.eigh(np.cov(centres.T) + 1e-3 * spread)[1][:, :-3:-1]
    return Projection(
        directions, float(np.trace(directions.T @ spread @ directions) / (np.trace(spread) or 1))
    )


def thumbnail_of(
    coordinates: Floats, weights: Floats, plane: Projection, segments: Labels
) -> Thumbnail:
    rows = sampled(len(segments), MOST_POINTS)
    points = coordinates[:, rows].T * weights @ plane.directions
    return Thumbnail(points - points.mean(axis=0), segments[rows], plane.share)


def thumbnail_beside(first: Segmentation, result: Segmentation, drawn: Indices) -> Thumbnail:
    """Turned to lie like the first."""
    dims = len(result.weights)
    plane = (
        aligned_planes(first, result, drawn)[1] if dims > 2 else Projection(np.eye(dims, 2), 1.0)
    )
    rows = sample_of(result.space.problem.order, MOST_POINTS)
    segments = result.segments_at(result.space.rows[rows])
    return thumbnail_of(result.space.coordinates[:, rows], result.weights, plane, segments)
