"""The rows that the search works on, packed for the kernels. No weight changes them."""

import math
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Singles
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.kmeans.layout import BLOCK, LANES, Points

FIRST_ROWS = 2048
# Each sample is this many times the one before. A sample over half the table saves nothing.
GROWTH = 7
# After this many, the centres are so near their places that the last pass can settle them.
SAMPLES_THAT_SUFFICE = 3
MOST_SAMPLES = 4


@dataclass(frozen=True)
class Sample:
    points: Points
    rows: int
    mass: float  # how many rows they stand for
    is_everyone: bool


@dataclass(frozen=True)
class Packing:
    """Maps coordinates into -1 to 1, about the median: there float32 keeps most detail."""

    dims: Indices  # in the order that they are packed
    origin: Floats  # (dims,), in that order
    reach: Floats  # (dims,), likewise

    @classmethod
    def around(cls, coordinates: Floats, order: Indices) -> "Packing":
        some = coordinates[:, spaced(order)]
        dims, origin = by_shape(some), np.median(some, axis=1)
        reach = np.maximum(coordinates.max(axis=1) - origin, origin - coordinates.min(axis=1))
        return cls(dims, origin[dims], reach[dims])

    def pack(self, coordinates: Floats, rows: Indices, mass: Floats, is_everyone: bool) -> Sample:
        dims, padded = len(coordinates), len(rows) + -len(rows) % BLOCK
        lines = np.zeros((dims, padded), np.float32)
        for at in np.flatnonzero(self.reach):
            values = coordinates[self.dims[at]].take(rows)
            lines[at, : len(rows)] = (values - self.origin[at]) / self.reach[at]
        blocks, by_row = _aligned(padded // BLOCK, dims, BLOCK), _aligned(padded + LANES, dims)
        blocks[:] = lines.reshape(dims, -1, BLOCK).swapaxes(0, 1)
        by_row[:padded] = blocks.swapaxes(1, 2).reshape(padded, dims)
        masses = _aligned(padded)
        masses[: len(rows)] = mass
        points = Points(blocks, by_row, masses, 0.0)
        return Sample(points, len(rows), float(mass.sum()), is_everyone)

    def pack_weights(self, weights: Floats) -> Singles:
        stretched = weights[self.dims] * self.reach
        packed = np.zeros(len(weights) + -len(weights) % LANES, np.float32)
        packed[: len(weights)] = stretched / stretched.max()
        return packed

    def pack_centres(self, centres: Floats, packed_weights: Singles) -> Singles:
        packed = np.zeros((*centres.shape[:-1], len(packed_weights)), np.float32)
        offsets = centres[..., self.dims] - self.origin
        packed[..., : len(self.dims)] = offsets / np.where(self.reach > 0, self.reach, 1)
        return packed * packed_weights

    def unpack(self, centres: Singles, packed_weights: Singles) -> Floats:
        weights = packed_weights[: len(self.dims)].astype(np.float64)
        units = self.reach / np.where(weights > 0, weights, 1)
        unpacked = np.empty((len(centres), len(self.dims)))
        unpacked[:, self.dims] = centres[:, : len(self.dims)] * units + self.origin
        return unpacked


def by_shape(lines: Floats) -> Indices:
    """An order of the lines that owes nothing to the columns': by where each mean lies in range."""
    spans = np.ptp(lines, axis=1)
    places = (lines.mean(axis=1) - lines.min(axis=1)) / np.where(spans > 0, spans, 1)
    return np.argsort(places.round(9), kind="stable")


def spaced(order: Indices) -> Indices:
    """A few rows from all along an order."""
    return order[:: len(order) // FIRST_ROWS + 1].copy()


def _aligned(*shape: int) -> Singles:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    room = np.zeros(size + LANES, np.float32)
    start = -room.ctypes.data // room.itemsize % LANES
    return room[start : start + size].reshape(shape)


def growing_samples(
    coordinates: Floats, packing: Packing, order: Indices, seed: int, counts: CaseWeights = None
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
    importance = importance.take(order)
    # Priority sampling: nested samples whose masses are unbiased. Luck is dealt out by content.
    priority = importance / (1 - np.random.default_rng(seed).random(rows))
    sizes = [FIRST_ROWS * GROWTH**step for step in range(MOST_SAMPLES)]
    sizes = [size for size in sizes if 2 * size <= rows]
    samples, places = [], np.arange(rows)
    if len(sizes) < SAMPLES_THAT_SUFFICE:
        samples.append(packing.pack(coordinates, order, own[order], is_everyone=True))
    for size in reversed(sizes):
        bar = np.partition(priority, -size - 1)[-size - 1]
        chosen = np.flatnonzero(priority > bar)
        places, priority = places[chosen], priority[chosen]
        mass = own[order[places]] * np.maximum(1.0, bar / importance[places])
        samples.append(packing.pack(coordinates, order[places], mass, is_everyone=False))
    return samples[::-1]
