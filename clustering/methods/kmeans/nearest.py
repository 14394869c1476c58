"""The one nearest-centre rule, exact to float64, that gives every final label."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels, Singles
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.kmeans.compiled import kernel

ROWS_A_JOB = 32_768
ROWS_A_STEP = 512


@dataclass(frozen=True)
class Assignment:
    labels: Labels  # (rows,), positions in the centres given
    sizes: Floats  # (k,)
    sums: Floats  # (k, dims)
    objective: float  # about the centres given
    margins: Singles  # (rows,): how much further the second nearest centre is


def assign(
    coordinates: Floats, weights: Floats, centres: Floats, counts: CaseWeights = None
) -> Assignment:
    """Label coordinates (dims, rows) by nearest centre. Equal distances go to the first.

    `counts` says how many rows each stands for in the sizes, the sums and the objective.
    """
    rows = coordinates.shape[1]
    labels, margins = np.zeros(rows, np.uint8), np.empty(rows, np.float32)
    parts = in_parallel(
        lambda start: _assign_rows(
            coordinates,
            weights,
            centres,
            counts,
            start,
            min(rows, start + ROWS_A_JOB),
            labels,
            margins,
        ),
        range(0, rows, ROWS_A_JOB),
    )
    sums, sizes, objective = (sum(part[1:], part[0]) for part in zip(*parts, strict=True))
    return Assignment(labels, sizes, sums, float(objective), margins)


@kernel
def _assign_rows(
    coordinates: Floats,
    weights: Floats,
    centres: Floats,
    counts: CaseWeights,
    start: int,
    stop: int,
    labels: Labels,
    margins: Singles,
) -> tuple[Floats, Floats, float]:
    """Compiled once with counts and once without, where the products with 1 vanish."""
    k, dims = centres.shape
    sums, sizes, objective = np.zeros((k, dims)), np.zeros(k), 0.0
    distance, nearest, second = np.empty(ROWS_A_STEP), np.empty(ROWS_A_STEP), np.empty(ROWS_A_STEP)
    chosen = np.zeros(ROWS_A_STEP, np.uint64)
    for first in range(start, stop, ROWS_A_STEP):
        count = min(ROWS_A_STEP, stop - first)
        for i in range(count):
            nearest[i] = second[i] = np.inf
        for centre in range(k):
            at = centres[centre]
            for i in range(count):
                distance[i] = 0.0
            # Four dimensions a sweep, still added in order, halves the traffic through `distance`.
            for j in range(0, dims - 3, 4):
                v0, v1 = coordinates[j, first:], coordinates[j + 1, first:]
                v2, v3 = coordinates[j + 2, first:], coordinates[j + 3, first:]
                w0, w1, w2, w3 = weights[j], weights[j + 1], weights[j + 2], weights[j + 3]
                c0, c1, c2, c3 = at[j], at[j + 1], at[j + 2], at[j + 3]
                for i in range(count):
                    s0, s1 = w0 * (v0[i] - c0), w1 * (v1[i] - c1)
                    s2, s3 = w2 * (v2[i] - c2), w3 * (v3[i] - c3)
                    distance[i] = distance[i] + s0 * s0 + s1 * s1 + s2 * s2 + s3 * s3
            for j in range(dims - dims % 4, dims):
                v0, w0, c0 = coordinates[j, first:], weights[j], at[j]
                for i in range(count):
                    s0 = w0 * (v0[i] - c0)
                    distance[i] += s0 * s0
            for i in range(count):
                chosen[i] = np.uint64(centre) if distance[i] < nearest[i] else chosen[i]
                second[i] = min(max(distance[i], nearest[i]), second[i])
                nearest[i] = min(distance[i], nearest[i])
        own = margins[first:]
        for i in range(count):
            own[i] = np.sqrt(second[i]) - np.sqrt(nearest[i])
        for i in range(count):
            labels[np.uint64(first + i)] = chosen[i]
            m = 1.0 if counts is None else counts[np.uint64(first + i)]
            sizes[chosen[i]] += m
            objective += m * nearest[i]
        for j in range(0, dims - 3, 4):
            v0, v1 = coordinates[j, first:], coordinates[j + 1, first:]
            v2, v3 = coordinates[j + 2, first:], coordinates[j + 3, first:]
            into = sums[:, j:]
            for i in range(count):
                group = chosen[i]
                m = 1.0 if counts is None else counts[np.uint64(first + i)]
                into[group, 0] += m * v0[i]
                into[group, 1] += m * v1[i]
                into[group, 2] += m * v2[i]
                into[group, 3] += m * v3[i]
        for j in range(dims - dims % 4, dims):
            v0, line = coordinates[j, first:], sums[:, j]
            for i in range(count):
                m = 1.0 if counts is None else counts[np.uint64(first + i)]
                line[chosen[i]] += m * v0[i]
    return sums, sizes, objective
