"""A small pool of solutions, improved by moving a centre, borrowing a region, or annealing."""

from typing import NamedTuple

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, Singles
from commensura.clustering.methods.kmeans.compiled import inner, kernel
from commensura.clustering.methods.kmeans.descent import NOISE_PERIOD, anneal, descend
from commensura.clustering.methods.kmeans.layout import (
    Points,
    Run,
    copy_centre,
    gap,
    new_run,
    take_centre,
)
from commensura.clustering.methods.kmeans.seeding import SEED_TRIALS, place_centres

# A member of the pool has this many turns in a row, in which most of its distances stay known.
TURNS_IN_A_ROW = 4
# A prime, so that annealing comes to every member. The heat is a share of a point's squares.
ANNEALED_EVERY, HEAT = 13, 0.6
# The share of moves that take a second centre too.
TWO_AT_ONCE = 0.3
# A failed try raises a centre's worth by this factor, so the others get their turn.
REPRIEVE = 1.2
MOST_BORROWED = 0.6  # of the centres
# In fewer dimensions, a distance is as quick to work out again as to look up.
KEPT_FROM_DIMS = 7
# A run that will end this near to the bar is finished, since more rows may rank it higher.
GRACE = 0.001


class Manner(NamedTuple):
    starts: int  # the first runs, with any that are given
    pool: int
    tolerance: float
    borrowing: float  # the share of turns that borrow, at first. It rises to all of them.
    leeway: (
        float  # how much worse a solution may be and still be followed, at first. It falls to 0.
    )
    sweeps: int  # of each annealing, and 0 for none


class Luck(NamedTuple):
    """Uniform random numbers for each run."""

    seeds: Floats  # (runs, k, SEED_TRIALS)
    dice: Floats  # (runs, 4): the kind of turn, the leeway, and two for the turn itself

    @classmethod
    def drawn(cls, source: np.random.Generator, runs: int, k: int) -> "Luck":
        return cls(source.random((runs, k, SEED_TRIALS)), source.random((runs, 4)))


@kernel
def search(
    points: Points, weights: Singles, given: Singles, manner: Manner, luck: Luck
) -> tuple[Singles, Floats]:
    """Every run's centres (runs, k, width) and objective. The first runs start from `given`."""
    runs, k, _ = luck.seeds.shape
    found, objectives = np.zeros((runs, k, len(weights)), np.float32), np.zeros(runs)
    centres = np.zeros((k, len(weights)), np.float32)
    run = new_run(points, centres, points.rows.shape[1] >= KEPT_FROM_DIMS)
    # Each member's run, the lowest objective that it has had, and what its centres are worth.
    pool, lows = np.zeros(manner.pool, np.intp), np.zeros(manner.pool)
    worths = np.zeros((manner.pool, k))
    for member in range(manner.pool):
        lows[member] = np.inf
    # With more dimensions, one row's move changes a smaller part of its squares.
    heat = HEAT / (1 + points.rows.shape[1] / 8) ** 0.5
    for turn in range(runs):
        dice, to_go, leeway = luck.dice[turn], 1 - turn / runs, 0.0
        is_annealed = manner.sweeps > 0 and turn % ANNEALED_EVERY == ANNEALED_EVERY - 1
        if turn < manner.starts:
            member, kept = _highest(lows), k if turn < len(given) else 0
            _take_solution(given, turn, run, kept)
        else:
            member, kept = turn // TURNS_IN_A_ROW % manner.pool, k
            _take_solution(found, pool[member], run, k)
            lender = pool[(member + 1 + int(dice[1] * (manner.pool - 1))) % manner.pool]
            borrows = lender != pool[member] and dice[0] > (1 - manner.borrowing) * to_go
            if borrows and not is_annealed:
                _borrow(found, pool[member], lender, run, dice)
            elif not is_annealed:
                kept = _drop_centres(run, worths[member], dice)
                leeway = manner.leeway * dice[1] * to_go
        place_centres(points, weights, run, kept, luck.seeds[turn])
        if is_annealed:
            anneal(
                points,
                weights,
                run,
                heat * (0.3 + dice[2]),
                manner.sweeps,
                int(dice[3] * NOISE_PERIOD),
            )
        bar = lows[member] * (1 + leeway)
        objective = objectives[turn] = descend(
            points, weights, run, manner.tolerance, bar * (1 + GRACE)
        )
        for centre in range(k):
            copy_centre(run.centres, centre, found, turn * k + centre)
        is_taken = objective < bar
        for other in range(manner.pool if turn else 0):
            is_taken &= abs(objective - objectives[pool[other]]) > manner.tolerance * objective
        if is_taken:
            pool[member], lows[member] = turn, min(lows[member], objective)
            _measure_worth(points, run, worths[member])
    return found, objectives


@inner
def _highest(values: Floats) -> int:
    at = 0
    for other in range(len(values)):
        at = other if values[other] > values[at] else at
    return at


@inner
def _take_solution(found: Singles, solution: int, run: Run, centres: int) -> None:
    for centre in range(centres):
        take_centre(found, solution * centres + centre, run, centre)


@inner
def _drop_centres(run: Run, worth: Floats, dice: Floats) -> int:
    """Drop the least useful centre, and sometimes another. Returns how many are left."""
    kept, first = len(worth), 0
    for centre in range(len(worth)):
        first = centre if worth[centre] < worth[first] else first
    worth[first] *= REPRIEVE
    second = int(dice[2] * len(worth)) if dice[3] < TWO_AT_ONCE else first
    for centre in range(len(worth) - 1, -1, -1):
        if centre in (first, second):
            kept -= 1
            take_centre(run.centres, kept, run, centre)
    return kept


@inner
def _borrow(found: Singles, own: int, lender: int, run: Run, dice: Floats) -> None:
    """Replace the centres around one of its own with as many of the lender's from there."""
    k = found.shape[1]
    pivot, lost, won = own * k + int(dice[2] * k), 0, 0
    for _ in range(min(k - 1, 2 + int(dice[3] * k * MOST_BORROWED))):
        to, at = _next_nearest(found, own, pivot, lost), _next_nearest(found, lender, pivot, won)
        lost, won = lost | 1 << to, won | 1 << at
        take_centre(found, lender * k + at, run, to)


@inner
def _next_nearest(found: Singles, solution: int, pivot: int, taken: int) -> int:
    """The solution's centre nearest to the pivot, of those not among the bits of `taken`."""
    k, chosen, nearest = found.shape[1], 0, np.inf
    for centre in range(k):
        apart = gap(found, pivot, found, solution * k + centre)
        if apart < nearest and not taken >> centre & 1:
            chosen, nearest = centre, apart
    return chosen


@inner
def _measure_worth(points: Points, run: Run, worth: Floats) -> None:
    """Roughly what the objective would rise by without each centre."""
    for centre in range(len(worth)):
        worth[centre] = 0
    for row in range(len(points.mass)):
        worth[np.intp(run.labels[row])] += points.mass[row] * max(run.slack[row], 0)


@kernel
def different(found: Singles, order: Indices, most: int, within: float) -> Indices:
    """The first few solutions in `order` that differ by over this squared distance."""
    chosen, count = np.empty(most, np.intp), 0
    for each in order:
        is_new = count < most
        for other in chosen[:count]:
            is_new = is_new and not (
                _is_covered(found, each, other, within) and _is_covered(found, other, each, within)
            )
        if is_new:
            chosen[count] = each
            count += 1
    return chosen[:count]


@inner
def _is_covered(found: Singles, first: int, second: int, within: float) -> bool:
    """Every centre of the first solution is this near to one of the second."""
    k = found.shape[1]
    for own in range(first * k, (first + 1) * k):
        nearest = np.inf
        for other in range(second * k, (second + 1) * k):
            nearest = min(nearest, gap(found, own, found, other))
        if nearest > within:
            return False
    return True
