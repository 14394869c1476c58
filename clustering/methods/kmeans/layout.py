"""How the kernels hold points and centres, and the small steps that all of them take.

Points are not weighted, and centres are. Weights (width,) and centres (k, width) are padded with
zeros to a multiple of LANES, so whatever a vector reads past the end of a row counts for nothing.
"""

from typing import NamedTuple

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, Singles
from commensura.clustering.methods.kmeans.compiled import allocating, inlined, inner
from commensura.clustering.methods.kmeans.vectors import (
    Vector,
    filled,
    load,
    store,
    total,
)

# A vector holds one dimension of BLOCK rows, or LANES dimensions of one row.
BLOCK, LANES = 64, 16
FAR = 1e30


class Points(NamedTuple):
    """The same points twice: to measure a block at once, and to move one row."""

    blocks: Singles  # (blocks, dims, BLOCK)
    rows: Singles  # (blocks * BLOCK + LANES, dims)
    mass: Singles  # (blocks * BLOCK,): how many rows each stands for, and 0 for padding
    spread: float  # the part of any objective that lies within the points, if they are cells


class Run(NamedTuple):
    centres: Singles  # (k, width)
    sizes: Floats  # (k,)
    shifts: Singles  # (k, width): room for adding up
    labels: Singles  # (rows,), as floats so that they share vectors with distances
    nearest: Singles  # (rows,): the squared distance to the nearest centre placed so far
    pull: Floats  # (blocks,): the running total of mass times `nearest`
    slack: Singles  # (rows,): how far each was from moving, in the last sweep
    rivals: Singles  # (BLOCK,): where each row of a block would go
    # In a search most centres stay put, so their distances are kept. Elsewhere `known` is empty.
    known: Singles  # (blocks * k * BLOCK,)
    moves: Indices  # (k,): how often each centre has moved
    known_at: Indices  # (blocks * k,): that count, when the distances were measured


@allocating
def singles(count: int) -> Singles:
    return np.zeros(count, np.float32)


@allocating
def new_points(count: int, dims: int, spread: float) -> Points:
    blocks = (count + BLOCK - 1) // BLOCK
    rows = blocks * BLOCK
    return Points(
        np.zeros((blocks, dims, BLOCK), np.float32),
        np.zeros((rows + LANES, dims), np.float32),
        singles(rows),
        spread,
    )


@allocating
def new_run(points: Points, centres: Singles, is_kept: bool) -> Run:
    rows = len(points.mass)
    kept = len(points.blocks) * len(centres) if is_kept else 0
    return Run(
        centres,
        np.zeros(len(centres)),
        np.zeros(centres.shape, np.float32),
        singles(rows),
        singles(rows),
        np.zeros(len(points.blocks)),
        singles(rows),
        singles(BLOCK),
        singles(kept * BLOCK),
        np.ones(len(centres), np.intp),
        np.zeros(kept, np.intp),
    )


@inlined
def distances(points: Points, block: int, weights: Singles, run: Run, centre: int) -> Vector:
    is_kept, at = len(run.known) > 0, block * len(run.sizes) + centre
    if is_kept and run.known_at[np.uintp(at)] == run.moves[np.uintp(centre)]:
        return load(run.known, at * BLOCK, BLOCK)
    dims = points.blocks.shape[1]
    squares = filled(0, BLOCK)
    for j in range(dims):
        line = load(points.blocks, (block * dims + j) * BLOCK, BLOCK)
        step = line * weights[np.uintp(j)] - run.centres[np.uintp(centre), np.uintp(j)]
        squares = squares + step * step
    if is_kept:
        store(run.known, at * BLOCK, squares)
        run.known_at[np.uintp(at)] = run.moves[np.uintp(centre)]
    return squares


@inlined
def weighted_row(points: Points, row: int, weights: Singles, j: int) -> Vector:
    return load(points.rows, row * points.rows.shape[1] + j, LANES) * load(weights, j, LANES)


@inlined
def put_point(source: Singles, row: int, mass: float, points: Points, to: int) -> None:
    """Unsigned positions spare Numba its test for negative ones."""
    at, block, lane = np.uintp(to), np.uintp(to // BLOCK), np.uintp(to % BLOCK)
    points.mass[at] = mass
    for j in range(points.rows.shape[1]):
        points.rows[at, j] = points.blocks[block, j, lane] = source[np.uintp(row), j]


@inlined
def put_centre(points: Points, row: int, weights: Singles, run: Run, at: int) -> None:
    run.moves[at] += 1
    for j in range(0, len(weights), LANES):
        store(run.centres, at * len(weights) + j, weighted_row(points, row, weights, j))


@inlined
def copy_centre(source: Singles, at: int, target: Singles, to: int) -> None:
    width = source.shape[-1]
    for j in range(0, width, LANES):
        store(target, to * width + j, load(source, at * width + j, LANES))


@inner
def gap(first: Singles, at: int, second: Singles, other: int) -> float:
    """The squared distance between two centres, by their flat numbers."""
    width, squares = first.shape[-1], filled(0, LANES)
    for j in range(0, width, LANES):
        step = load(first, at * width + j, LANES) - load(second, other * width + j, LANES)
        squares = squares + step * step
    return float(total(squares))


@inner
def take_centre(found: Singles, at: int, run: Run, to: int) -> None:
    if gap(found, at, run.centres, to) > 0:
        copy_centre(found, at, run.centres, to)
        run.moves[to] += 1
