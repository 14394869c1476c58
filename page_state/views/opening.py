"""The view that a file opens on."""

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.row_order import sample_of
from commensura.clustering.explaining.arrows import leading_direction
from commensura.clustering.explaining.overview import principal_plane
from commensura.clustering.results.segmentation import Segmentation
from commensura.page_state.views.view import View, best_axis

JUDGED_ROWS = 2000
# Two variables have ticks in real units, so they are preferred while they hold this much.
ENOUGH_VARIANCE = 0.35


def first_view(result: Segmentation) -> View:
    # A touched variable replaces y first, so the most telling one goes on x.
    x = best_axis(result)
    view = View(x=x, y=best_axis(result, beside=x))
    if sum(result.shares[name] for name in {view.x, view.y}) >= ENOUGH_VARIANCE:
        return view
    two = np.column_stack([leading_direction(result, (name,))[0] for name in (view.x, view.y)])
    if clarity(result, principal_plane(result).directions) > clarity(result, two):
        return view.but(mode="overview")
    return view


def clarity(result: Segmentation, directions: Floats) -> float:
    """The share of customers who lie nearest to their own segment's centre in a flat picture."""
    rows = sample_of(result.space.problem.order, JUDGED_ROWS)
    flatten = directions * result.weights[:, None]
    points = result.space.coordinates[:, rows].T @ flatten
    distances = np.linalg.norm(points[:, None] - result.partition.centres @ flatten, axis=2)
    return float(np.mean(distances.argmin(axis=1) == result.partition.labels[rows]))
