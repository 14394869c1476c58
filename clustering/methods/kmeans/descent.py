"""From given centres to a local optimum, by Hartigan's moves in float32."""

import numpy as np

from commensura.clustering.base.arrays import Singles
from commensura.clustering.methods.kmeans.compiled import allocating, inlined, inner, kernel
from commensura.clustering.methods.kmeans.layout import (
    BLOCK,
    FAR,
    LANES,
    Points,
    Run,
    distances,
    new_points,
    new_run,
    put_point,
    singles,
    weighted_row,
)
from commensura.clustering.methods.kmeans.vectors import (
    filled,
    first_lane,
    load,
    store,
    total,
    where,
)

MOST_SWEEPS = 200
# Up to this many blocks, a whole sweep is cheaper than picking out the boundary rows.
BOUNDARY_FROM = 64
BOUNDARY_FRACTION = 8
# A share of the objective too small to measure a centre's distances again for.
NEGLIGIBLE = 1e-9
# A descent is given up when this many sweeps at its present pace would not reach the bar.
PATIENCE = 6.0
NOISE_PERIOD = 4096
NOISE = np.random.default_rng(0).exponential(size=NOISE_PERIOD + BLOCK).astype(np.float32)


@kernel
def refine(
    points: Points, weights: Singles, centres: Singles, tolerance: float, bar: float
) -> float:
    """Move `centres` to a local optimum, in place. Returns its objective."""
    run = new_run(points, centres, is_kept=False)
    approach(points, weights, run, range(len(centres)))
    return descend(points, weights, run, tolerance, bar)


@allocating
def descend(points: Points, weights: Singles, run: Run, tolerance: float, bar: float) -> float:
    """From labelled rows to a local optimum. Returns its objective.

    Stops when a sweep gains less than `tolerance` of the objective, or cannot get under `bar`.
    """
    to_means(points, weights, run)
    objective = 0.0
    for _ in range(MOST_SWEEPS):
        objective, gain = _sweep(points, weights, run, 0.0, 0)
        if gain <= tolerance * objective or objective - PATIENCE * gain > bar:
            break
        if len(points.blocks) > BOUNDARY_FROM:
            _settle_boundary(points, weights, run, tolerance * objective / 2)
    return objective


@inner
def anneal(points: Points, weights: Singles, run: Run, heat: float, sweeps: int, luck: int) -> None:
    """Sweeps that allow ever smaller losses, from `heat` times the average point's squares.

    That gets past the optima which only a few rows moving together could leave.
    """
    to_means(points, weights, run)
    heat *= run.pull[-1] / len(points.mass)
    for sweep in range(sweeps):
        _sweep(points, weights, run, heat * (1 - sweep / sweeps), luck + 997 * sweep)


@inner
def approach(points: Points, weights: Singles, run: Run, centres: range) -> None:
    """Let these centres take the rows that no earlier one is nearer to."""
    pull = 0.0
    for block in range(len(points.blocks)):
        start = block * BLOCK
        nearest = load(run.nearest, start, BLOCK) if centres.start else filled(FAR, BLOCK)
        labels = load(run.labels, start, BLOCK)
        for centre in centres:
            distance = distances(points, block, weights, run, centre)
            closer = distance < nearest
            labels, nearest = where(closer, centre, labels), where(closer, distance, nearest)
        store(run.labels, start, labels)
        store(run.nearest, start, nearest)
        pull += total(nearest * load(points.mass, start, BLOCK))
        run.pull[block] = pull


@inner
def to_means(points: Points, weights: Singles, run: Run) -> float:
    """Move each centre to the mean of its rows. Returns what that gains."""
    k, width = run.centres.shape
    for centre in range(k):
        run.sizes[centre] = 0
        for j in range(0, width, LANES):
            store(run.shifts, centre * width + j, filled(0, LANES))
    # Steps from the centre are small, so their sums keep more digits than the points' would.
    for row in range(len(points.mass)):
        home, mass = np.uint32(np.int32(run.labels[row])), points.mass[row]
        run.sizes[home] += mass
        for j in range(0, width, LANES):
            at = home * width + j
            step = weighted_row(points, row, weights, j) - load(run.centres, at, LANES)
            store(run.shifts, at, load(run.shifts, at, LANES) + step * mass)
    gain = 0.0
    for centre in range(k):
        share, squares = 1 / max(run.sizes[centre], 0.5), filled(0, LANES)
        for at in range(centre * width, (centre + 1) * width, LANES):
            step = load(run.shifts, at, LANES) * share
            squares = squares + step * step
        saved = run.sizes[centre] * total(squares)
        if len(run.known) and saved < NEGLIGIBLE * run.pull[-1]:
            continue
        gain += saved
        run.moves[centre] += 1
        for at in range(centre * width, (centre + 1) * width, LANES):
            store(
                run.centres, at, load(run.centres, at, LANES) + load(run.shifts, at, LANES) * share
            )
    return gain


@inner
def _sweep(
    points: Points, weights: Singles, run: Run, heat: float, luck: int
) -> tuple[float, float]:
    """One pass of moves, screened a block at a time. The objective on the way, and the gain.

    A move may lose as much as `heat` times a random number, from a place that `luck` picks.
    """
    objective, gain = points.spread, 0.0
    for block in range(len(points.blocks)):
        start = block * BLOCK
        labels, mass = load(run.labels, start, BLOCK), load(points.mass, start, BLOCK)
        joining = filled(FAR, BLOCK)
        own = home = rivals = filled(0, BLOCK)
        for centre in range(len(run.sizes)):
            distance = distances(points, block, weights, run, centre)
            size, mine = np.float32(run.sizes[centre] + 1e-9), labels == centre
            cost = where(mine, FAR, distance * (size / (mass + size)))
            own, home = where(mine, distance, own), where(mine, size, home)
            cheaper = cost < joining
            rivals, joining = where(cheaper, centre, rivals), where(cheaper, cost, joining)
        left = home - mass
        slack = joining - where(left < 0.5, 0, own * home / where(left < 0.5, 1, left))
        store(run.slack, start, slack)
        store(run.rivals, 0, rivals)
        objective += total(own * mass)
        noise = (luck + start) % NOISE_PERIOD
        restless = (slack * mass < load(NOISE, noise, BLOCK) * heat) & ~(mass == 0)
        while restless:
            lane = first_lane(restless)
            restless &= restless - 1
            rival, loss = int(run.rivals[np.uintp(lane)]), heat * NOISE[noise + lane]
            gain += _move(points, weights, run, start + lane, rival, loss)
    return objective, gain


@inlined
def _move(points: Points, weights: Singles, run: Run, row: int, new: int, loss: float) -> float:
    """Hartigan's move, unless it loses more than `loss` once both centres follow. Its gain."""
    width, old = len(weights), np.intp(run.labels[np.uintp(row)])
    mass = np.float64(points.mass[np.uintp(row)])
    old_size, new_size = run.sizes[np.uintp(old)], run.sizes[np.uintp(new)]
    if old_size - mass < 0.5:
        return 0.0
    recoil, advance = mass / (old_size - mass), mass / (new_size + mass)
    to_old = to_new = filled(0, LANES)
    for j in range(0, width, LANES):
        point = weighted_row(points, row, weights, j)
        back = point - load(run.centres, old * width + j, LANES)
        forth = point - load(run.centres, new * width + j, LANES)
        to_old, to_new = to_old + back * back, to_new + forth * forth
    # A gain that is only rounding would send a row to and fro.
    gain = total(to_old * (old_size * recoil * (1 - 1e-6)) - to_new * (new_size * advance))
    if gain <= -loss:
        return 0.0
    run.labels[np.uintp(row)] = new
    run.moves[np.uintp(old)] += 1
    run.moves[np.uintp(new)] += 1
    run.sizes[np.uintp(old)], run.sizes[np.uintp(new)] = old_size - mass, new_size + mass
    for j in range(0, width, LANES):
        point = weighted_row(points, row, weights, j)
        left = load(run.centres, old * width + j, LANES)
        joined = load(run.centres, new * width + j, LANES)
        store(run.centres, old * width + j, left - (point - left) * recoil)
        # An empty group's centre lands on the row itself, whatever rounding would make of it.
        store(
            run.centres, new * width + j, joined + (point - joined) * advance if new_size else point
        )
    return float(gain)


@allocating
def _settle_boundary(points: Points, weights: Singles, run: Run, enough: float) -> None:
    """Sweep a packed copy of the rows nearest to moving, until a sweep gains under `enough`."""
    limit = _slack_limit(run.slack, singles(8 * BLOCK))
    rows, count = np.empty(len(points.mass), np.intp), 0
    for start in range(0, len(points.mass), BLOCK):
        close = load(run.slack, start, BLOCK) < limit
        while close:
            rows[count] = start + first_lane(close)
            close &= close - 1
            count += 1
    near = new_points(count, points.rows.shape[1], 0.0)
    for at in range(count):
        put_point(points.rows, rows[at], points.mass[rows[at]], near, at)
    part = new_run(near, run.centres, is_kept=False)
    for centre in range(len(run.sizes)):
        part.sizes[centre] = run.sizes[centre]
    for at in range(count):
        part.labels[at] = run.labels[rows[at]]
    for _ in range(MOST_SWEEPS):
        if _sweep(near, weights, part, 0.0, 0)[1] <= enough:
            break
    for at in range(count):
        run.labels[rows[at]] = part.labels[at]
    for centre in range(len(run.sizes)):
        run.sizes[centre] = part.sizes[centre]
        run.moves[centre] += part.moves[centre] > 1


@inner
def _slack_limit(slack: Singles, probes: Singles) -> float:
    """Roughly the slack under which one row in BOUNDARY_FRACTION falls."""
    low = high = 0.0
    for probe in range(len(probes)):
        probes[probe] = slack[probe * len(slack) // len(probes)]
        high = max(high, probes[probe])
    for _ in range(24):
        middle, under = low + (high - low) / 4, 0.0
        for start in range(0, len(probes), BLOCK):
            under += total(where(load(probes, start, BLOCK) < middle, 1, filled(0, BLOCK)))
        if under * BOUNDARY_FRACTION > len(probes):
            high = middle
        else:
            low = middle
    return low
