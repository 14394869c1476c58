"""Textbook k-means from one start, with every half-round kept, to be watched."""

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.methods.kmeans.nearest import assign
from commensura.clustering.methods.kmeans.settling import Totals
from commensura.clustering.methods.partition import Partition

MOST_ROUNDS = 100


def turns_from(coordinates: Floats, weights: Floats, start: tuple[int, ...]) -> list[Partition]:
    """Assign, move the centres, assign, and so on. Groups keep the order of `start`."""
    turns: list[Partition] = []
    centres = np.ascontiguousarray(coordinates[:, list(start)].T)
    for _ in range(MOST_ROUNDS):
        found = assign(coordinates, weights, centres)
        if turns and (found.labels == turns[-1].labels).all():
            break
        means = Totals(centres, found.sums, found.sizes, found.objective).means
        for at in (centres, means):
            objective = float((((coordinates.T - at[found.labels]) * weights) ** 2).sum())
            turns.append(Partition(found.labels, found.sizes.astype(np.intp), at, objective))
        centres = means
    return turns
