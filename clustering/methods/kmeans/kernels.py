"""The compiled inner loops of k-means.

They share one file because Numba's disk cache only notices changes to a kernel's own file.

Shapes: points (blocks, dims, BLOCK), with dims a multiple of LANES; mass and labels
(blocks, BLOCK), where padding has mass 0; weights (dims,); centres and sums (k, dims).
Centres are in unweighted coordinates.
"""

import numpy as np
from numpy.typing import NDArray

from commensura.clustering.base.arrays import Floats, Singles
from commensura.clustering.methods.kmeans.compiled import fast_kernel, inlined

# As wide as a float32, so that labels and distances share one vector loop.
BlockLabels = NDArray[np.int32]

BLOCK = 128
LANES = 4
FAR = np.float32(3e38)
MOST_SWEEPS = 200
# Below this many blocks times centres, a whole sweep is cheaper than picking out the boundary rows.
BOUNDARY_FROM = 144
BOUNDARY_FRACTION = 8
SEED_TRIALS = 3
# A descent is given up when this many sweeps at its present pace would not reach the bar.
PATIENCE = 12.0


@inlined
def _distances(
    points: Singles, block: int, weights: Singles, centres: Floats, centre: int, out: Singles
) -> None:
    for i in range(BLOCK):
        out[i] = 0
    for group in range(points.shape[1] // LANES):
        j = group * LANES
        w0, w1, w2, w3 = weights[j], weights[j + 1], weights[j + 2], weights[j + 3]
        c0 = np.float32(centres[centre, j]) * w0
        c1 = np.float32(centres[centre, j + 1]) * w1
        c2 = np.float32(centres[centre, j + 2]) * w2
        c3 = np.float32(centres[centre, j + 3]) * w3
        for i in range(BLOCK):
            t0 = points[block, j, i] * w0 - c0
            t1 = points[block, j + 1, i] * w1 - c1
            t2 = points[block, j + 2, i] * w2 - c2
            t3 = points[block, j + 3, i] * w3 - c3
            out[i] += t0 * t0 + t1 * t1 + t2 * t2 + t3 * t3


@fast_kernel
def _assign(
    points: Singles,
    mass: Singles,
    weights: Singles,
    centres: Floats,
    labels: BlockLabels,
    sums: Floats,
    sizes: Floats,
) -> None:
    """Put each row with its nearest centre, then move the centres to the means."""
    blocks, dims, _ = points.shape
    distance = np.empty(BLOCK, np.float32)
    nearest = np.empty(BLOCK, np.float32)
    for block in range(blocks):
        for i in range(BLOCK):
            nearest[i] = FAR
        for centre in range(len(sizes)):
            _distances(points, block, weights, centres, centre, distance)
            for i in range(BLOCK):
                closer = distance[i] < nearest[i]
                labels[block, i] = centre if closer else labels[block, i]
                nearest[i] = min(distance[i], nearest[i])
        for i in range(BLOCK):
            label, m = np.uint32(labels[block, i]), np.float64(mass[block, i])
            sizes[label] += m
            for group in range(dims // LANES):
                for lane in range(LANES):
                    j = group * LANES + lane
                    sums[label, j] += m * points[block, j, i]
    for centre in range(len(sizes)):
        if sizes[centre] > 0:
            for j in range(dims):
                centres[centre, j] = sums[centre, j] / sizes[centre]


@fast_kernel
def _sweep(
    points: Singles,
    mass: Singles,
    weights: Singles,
    centres: Floats,
    labels: BlockLabels,
    sums: Floats,
    sizes: Floats,
    slack: Singles,
) -> tuple[float, float]:
    """One pass of Hartigan moves. Returns the objective as seen on the way, and the gain.

    A row moves when that lowers the objective after both centres have followed it. Moves are
    screened a block at a time in float32, then confirmed in float64. `slack` receives how far
    each row was from moving.
    """
    blocks, dims, _ = points.shape
    distance = np.empty(BLOCK, np.float32)
    own = np.empty(BLOCK, np.float32)
    joining = np.empty(BLOCK, np.float32)
    home_size = np.empty(BLOCK, np.float32)
    rival = np.zeros(BLOCK, np.int32)
    objective = gain = 0.0
    for block in range(blocks):
        for i in range(BLOCK):
            joining[i] = FAR
        for centre in range(len(sizes)):
            _distances(points, block, weights, centres, centre, distance)
            size, number = np.float32(sizes[centre] + 1e-9), np.int32(centre)
            for i in range(BLOCK):
                mine = labels[block, i] == number
                cost = FAR if mine else distance[i] * size / (size + mass[block, i])
                own[i] = distance[i] if mine else own[i]
                home_size[i] = size if mine else home_size[i]
                rival[i] = number if cost < joining[i] else rival[i]
                joining[i] = min(cost, joining[i])
        total, restless = np.float32(0), np.int32(0)
        for i in range(BLOCK):
            m = mass[block, i]
            leaving = own[i] * home_size[i] / max(home_size[i] - m, np.float32(0.5))
            slack[block, i] = joining[i] - leaving
            total += m * own[i]
            restless |= np.int32(joining[i] < leaving)
        objective += float(total)
        if not restless:
            continue
        for i in range(BLOCK):
            if slack[block, i] >= 0:
                continue
            old, new = np.uint32(labels[block, i]), np.uint32(rival[i])
            m64 = np.float64(mass[block, i])
            left, joined = sizes[old] - m64, sizes[new] + m64
            if m64 == 0 or left < 0.5:
                continue
            to_old = to_new = 0.0
            for j in range(dims):
                to_old += (weights[j] * (points[block, j, i] - centres[old, j])) ** 2
                to_new += (weights[j] * (points[block, j, i] - centres[new, j])) ** 2
            saved, added = to_old * sizes[old] / left, to_new * sizes[new] / joined
            if added >= saved * (1 - 1e-9):
                continue
            gain += m64 * (saved - added)
            labels[block, i] = new
            sizes[old], sizes[new] = left, joined
            for j in range(dims):
                sums[old, j] -= m64 * points[block, j, i]
                sums[new, j] += m64 * points[block, j, i]
                centres[old, j] = sums[old, j] / left
                centres[new, j] = sums[new, j] / joined
    return objective, gain


@fast_kernel
def _slack_limit(slack: Singles) -> np.float32:
    """Roughly the slack under which one row in BOUNDARY_FRACTION falls."""
    blocks = len(slack)
    probes = np.empty(512, np.float32)
    high = np.float32(0)
    for probe in range(len(probes)):
        probes[probe] = slack[probe * blocks // len(probes), probe * 37 % BLOCK]
        high = max(high, probes[probe])
    low = np.float32(0)
    for _ in range(24):
        middle, under = low + (high - low) * np.float32(0.25), 0
        for value in probes:
            under += 1 if value < middle else 0
        if under * BOUNDARY_FRACTION > len(probes):
            high = middle
        else:
            low = middle
    return low


@fast_kernel
def _settle_boundary(
    points: Singles,
    mass: Singles,
    weights: Singles,
    centres: Floats,
    labels: BlockLabels,
    sums: Floats,
    sizes: Floats,
    slack: Singles,
    enough: float,
) -> None:
    """Sweep a packed copy of the rows nearest to moving, until a sweep gains under `enough`."""
    blocks, dims, _ = points.shape
    limit = _slack_limit(slack)
    rows = np.empty(blocks * BLOCK + 1, np.uint32)
    count = 0
    for block in range(blocks):
        for i in range(BLOCK):
            rows[count] = block * BLOCK + i
            count += slack[block, i] <= limit
    packed = count // BLOCK + 1
    near = np.zeros((packed, dims, BLOCK), np.float32)
    near_mass = np.zeros((packed, BLOCK), np.float32)
    near_labels = np.zeros((packed, BLOCK), np.int32)
    for n in range(count):
        block, i = rows[n] // BLOCK, rows[n] % BLOCK
        near_mass[n // BLOCK, n % BLOCK] = mass[block, i]
        near_labels[n // BLOCK, n % BLOCK] = labels[block, i]
        for j in range(dims):
            near[n // BLOCK, j, n % BLOCK] = points[block, j, i]
    for _ in range(MOST_SWEEPS):
        if _sweep(near, near_mass, weights, centres, near_labels, sums, sizes, slack)[1] <= enough:
            break
    for n in range(count):
        labels[rows[n] // BLOCK, rows[n] % BLOCK] = near_labels[n // BLOCK, n % BLOCK]


@fast_kernel
def descend(
    points: Singles, mass: Singles, weights: Singles, centres: Floats, tolerance: float, bar: float
) -> tuple[float, Floats]:
    """Move `centres` to a local optimum, in place. Returns its objective, and each centre's worth:
    roughly what the objective would rise by without it.

    Stops when a sweep gains less than `tolerance` of the objective, or cannot get under `bar`.
    """
    labels = np.zeros(mass.shape, np.int32)
    slack = np.empty(mass.shape, np.float32)
    sums = np.zeros(centres.shape)
    sizes = np.zeros(len(centres))
    _assign(points, mass, weights, centres, labels, sums, sizes)
    objective = 0.0
    for _ in range(MOST_SWEEPS):
        objective, gain = _sweep(points, mass, weights, centres, labels, sums, sizes, slack)
        enough = tolerance * objective
        if gain <= enough or objective - PATIENCE * gain > bar:
            break
        if len(points) * len(centres) >= BOUNDARY_FROM:
            _settle_boundary(points, mass, weights, centres, labels, sums, sizes, slack, enough / 2)
    worth = np.zeros(len(centres))
    for block in range(len(points)):
        for i in range(BLOCK):
            worth[np.uint32(labels[block, i])] += mass[block, i] * max(slack[block, i], 0)
    return objective, worth


@fast_kernel
def _place_centres(
    points: Singles, mass: Singles, weights: Singles, centres: Floats, kept: int, luck: Floats
) -> None:
    """Keep the first `kept` centres and place the rest by greedy k-means++.

    `luck` holds uniform random numbers, shaped (k, SEED_TRIALS).
    """
    blocks, dims, _ = points.shape
    distance = np.empty(BLOCK, np.float32)
    nearest = np.empty((blocks, BLOCK), np.float32)
    pull = np.zeros(blocks)
    for block in range(blocks):
        for i in range(BLOCK):
            # Larger than any real distance, and equal, so the first centre is drawn by mass.
            nearest[block, i] = 8 * dims
            pull[block] += nearest[block, i] * mass[block, i]
    for centre in range(len(centres)):
        if centre >= kept:
            lowest, chosen_block, chosen = np.inf, 0, 0
            whole = 0.0
            for block in range(blocks):
                whole += pull[block]
            for trial in range(SEED_TRIALS if centre else 1):
                remaining, at_block, at = luck[centre, trial] * whole, 0, 0
                while at_block < blocks - 1 and remaining >= pull[at_block]:
                    remaining -= pull[at_block]
                    at_block += 1
                for i in range(BLOCK):
                    if mass[at_block, i] > 0 and remaining >= 0:
                        at = i
                    remaining -= nearest[at_block, i] * mass[at_block, i]
                for j in range(dims):
                    centres[centre, j] = points[at_block, j, at]
                cost = 0.0
                for block in range(blocks):
                    _distances(points, block, weights, centres, centre, distance)
                    total = np.float32(0)
                    for i in range(BLOCK):
                        total += min(distance[i], nearest[block, i]) * mass[block, i]
                    cost += float(total)
                if trial == 0 or cost < lowest:
                    lowest, chosen_block, chosen = cost, at_block, at
            for j in range(dims):
                centres[centre, j] = points[chosen_block, j, chosen]
        for block in range(blocks):
            _distances(points, block, weights, centres, centre, distance)
            total = np.float32(0)
            for i in range(BLOCK):
                nearest[block, i] = min(distance[i], nearest[block, i])
                total += nearest[block, i] * mass[block, i]
            pull[block] = total


@fast_kernel
def search(
    points: Singles,
    mass: Singles,
    weights: Singles,
    luck: Floats,
    starts: int,
    tolerance: float,
    margin: float,
) -> tuple[Floats, Floats]:
    """Fresh starts, then swaps that each move the best run's least useful centre, or two.

    `luck` is (runs, k, SEED_TRIALS). Returns every run's centres and objective. A run that
    cannot come within `margin` of the best is given up.
    """
    runs, k, _ = luck.shape
    dims = points.shape[1]
    found = np.zeros((runs, k, dims))
    objectives = np.empty(runs)
    best, bar = 0, np.float64(FAR)
    best_worth, tries = np.zeros(k), np.ones(k)
    for run in range(runs):
        kept = 0
        if run >= starts:
            # A failed try counts against a centre, so the others get their turn.
            first = int(np.argmin(best_worth * tries))
            second = int(luck[run, 0, 1] * k) if luck[run, 0, 2] < 0.5 else first
            tries[first] += 1
            for centre in range(k):
                if centre not in (first, second):
                    for j in range(dims):
                        found[run, kept, j] = found[best, centre, j]
                    kept += 1
        _place_centres(points, mass, weights, found[run], kept, luck[run])
        objectives[run], worth = descend(points, mass, weights, found[run], tolerance, bar)
        if objectives[run] < objectives[best] * (1 - tolerance) or run == 0:
            best, bar = run, objectives[run] * (1 + margin)
            best_worth, tries = worth, np.ones(k)
    return found, objectives
