"""The rows that the search works on, packed for the kernels. No weight changes them."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Singles
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.kmeans.kernels import BLOCK, LANES

SEARCH_ROWS = 2048
# Each sample is this many times the one before. A sample over half the table saves nothing.
GROWTH = 7
# After this many, the centres are so near their places that the last pass can settle them.
SAMPLES_THAT_SUFFICE = 3


@dataclass(frozen=True)
class Sample:
    points: Singles  # (blocks, dims, BLOCK)
    mass: Singles  # (blocks, BLOCK): how many rows each point stands for
    is_everyone: bool


@dataclass(frozen=True)
class Packing:
    """Maps coordinates into -1 to 1, about the median: there float32 keeps most detail."""

    origin: Floats  # (dims,)
    reach: Floats  # (dims,)

    @classmethod
    def around(cls, coordinates: Floats, counts: CaseWeights = None) -> "Packing":
        some = slice(None, None, coordinates.shape[1] // SEARCH_ROWS + 1)
        if counts is None:
            origin = np.median(coordinates[:, some], axis=1)
        else:
            origin = np.array([weighted.median(line[some], counts[some]) for line in coordinates])
        reach = np.maximum(coordinates.max(axis=1) - origin, origin - coordinates.min(axis=1))
        return cls(origin, reach)

    def pack(self, coordinates: Floats, mass: Floats, is_everyone: bool = False) -> Sample:
        dims, rows = coordinates.shape
        blocks = -(-rows // BLOCK)
        points = np.zeros((blocks, dims + -dims % LANES, BLOCK), np.float32)
        line = np.zeros(blocks * BLOCK, np.float32)
        for dim in np.flatnonzero(self.reach):
            line[:rows] = (coordinates[dim] - self.origin[dim]) / self.reach[dim]
            points[:, dim] = line.reshape(blocks, BLOCK)
        line[:rows] = mass
        return Sample(points, line.reshape(blocks, BLOCK), is_everyone)

    def pack_weights(self, weights: Floats) -> Singles:
        stretched = weights * self.reach
        return np.pad(stretched / stretched.max(), (0, -len(weights) % LANES)).astype(np.float32)

    def unpack(self, centres: Floats) -> Floats:
        return centres[:, : len(self.origin)] * self.reach + self.origin


def growing_samples(
    coordinates: Floats, packing: Packing, seed: int, counts: CaseWeights = None
) -> list[Sample]:
    """Ever larger samples by importance, ending with every row unless they are very many.

    Half of a row's chance is uniform and half is by its distance from the mean, so that the
    outliers that can claim a segment are always present. Both grow with its count.
    """
    rows = coordinates.shape[1]
    own, remoteness = np.ones(rows) if counts is None else counts, np.zeros(rows)
    for line in coordinates:
        squares = (line - weighted.mean(line, counts)) ** 2
        if counts is not None:
            squares *= counts
        remoteness += squares / (squares.sum() or 1.0)
    importance = 0.5 * own / own.sum() + 0.5 * remoteness / remoteness.sum()
    # Priority sampling: nested samples whose masses are unbiased.
    priority = importance / (1 - np.random.default_rng(seed).random(rows))
    samples = []
    size = SEARCH_ROWS
    while 2 * size <= rows:
        ranked = np.argpartition(-priority, size)
        chosen = np.sort(ranked[:size])
        mass = own[chosen] * np.maximum(1.0, priority[ranked[size]] / importance[chosen])
        samples.append(packing.pack(coordinates[:, chosen], mass))
        size *= GROWTH
    if len(samples) >= SAMPLES_THAT_SUFFICE:
        return samples
    return [*samples, packing.pack(coordinates, own, is_everyone=True)]
