"""The one nearest-centre rule, exact to float64, that gives every final label."""

from dataclasses import dataclass

import numpy as np

from clustering.arrays import Floats, Labels
from clustering.methods.kmeans.compiled import exact_kernel
from clustering.parallel import in_parallel

ROWS_A_JOB = 32_768
ROWS_A_STEP = 512


@dataclass(frozen=True)
class Assignment:
    labels: Labels  # (rows,), positions in the centres given
    sizes: Floats  # (k,)
    means: Floats  # (k, dims); an empty segment keeps its centre
    objective: float  # about the centres given


def assign(coordinates: Floats, weights: Floats, centres: Floats) -> Assignment:
    """Label coordinates (dims, rows) by nearest centre. Equal distances go to the first."""
    rows = coordinates.shape[1]
    labels = np.zeros(rows, np.uint8)
    parts = in_parallel(
        lambda start: _assign_rows(
            coordinates, weights, centres, start, min(rows, start + ROWS_A_JOB), labels
        ),
        range(0, rows, ROWS_A_JOB),
    )
    sums, sizes, objective = (np.sum(part, axis=0) for part in zip(*parts, strict=True))
    means = np.divide(sums, sizes[:, None], out=centres.copy(), where=sizes[:, None] > 0)
    return Assignment(labels, sizes, means, float(objective))


@exact_kernel
def _assign_rows(
    coordinates: Floats, weights: Floats, centres: Floats, start: int, stop: int, labels: Labels
) -> tuple[Floats, Floats, float]:
    k, dims = centres.shape
    sums, sizes, objective = np.zeros((k, dims)), np.zeros(k), 0.0
    distance, nearest = np.empty(ROWS_A_STEP), np.empty(ROWS_A_STEP)
    chosen = np.zeros(ROWS_A_STEP, np.uint64)
    for first in range(start, stop, ROWS_A_STEP):
        count = min(ROWS_A_STEP, stop - first)
        for i in range(count):
            nearest[i] = np.inf
        for centre in range(k):
            for i in range(count):
                distance[i] = 0.0
            for j in range(dims):
                values, weight, at = coordinates[j, first:], weights[j], centres[centre, j]
                for i in range(count):
                    step = weight * (values[i] - at)
                    distance[i] += step * step
            for i in range(count):
                chosen[i] = np.uint64(centre) if distance[i] < nearest[i] else chosen[i]
                nearest[i] = min(distance[i], nearest[i])
        for i in range(count):
            row = np.uint64(first + i)
            labels[row] = chosen[i]
            sizes[chosen[i]] += 1
            objective += nearest[i]
            for j in range(dims):
                sums[chosen[i], j] += coordinates[j, row]
    return sums, sizes, objective
