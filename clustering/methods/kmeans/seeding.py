"""Placing centres by k-means++: a few to start a run, or hundreds to summarise the rows."""

import numpy as np

from commensura.clustering.base.arrays import Floats, Singles
from commensura.clustering.methods.kmeans.compiled import inner, kernel
from commensura.clustering.methods.kmeans.descent import approach, to_means
from commensura.clustering.methods.kmeans.layout import (
    BLOCK,
    Points,
    Run,
    distances,
    new_points,
    new_run,
    put_centre,
    put_point,
)
from commensura.clustering.methods.kmeans.vectors import filled, load, store, total, where

SEED_TRIALS = 3


@inner
def place_centres(points: Points, weights: Singles, run: Run, kept: int, luck: Floats) -> None:
    """Keep the first centres and place the rest by greedy k-means++. `luck` is (k, SEED_TRIALS)."""
    if kept:
        approach(points, weights, run, range(kept))
    else:
        _forget_all(points, run)
    for centre in range(kept, len(run.centres)):
        lowest, chosen = np.inf, _drawn_row(points, run, luck[centre, 0])
        for trial in range(SEED_TRIALS if centre else 0):
            row, cost = _drawn_row(points, run, luck[centre, trial]), filled(0, BLOCK)
            put_centre(points, row, weights, run, centre)
            for block in range(len(points.blocks)):
                distance = distances(points, block, weights, run, centre)
                nearest = load(run.nearest, block * BLOCK, BLOCK)
                mass = load(points.mass, block * BLOCK, BLOCK)
                cost = cost + mass * where(distance < nearest, distance, nearest)
            if total(cost) < lowest:
                lowest, chosen = total(cost), row
        put_centre(points, chosen, weights, run, centre)
        approach(points, weights, run, range(centre, centre + 1))


@kernel
def cells_of(points: Points, weights: Singles, luck: Floats) -> Points:
    """A summary, already weighted: the means of the rows around seeds, one for each of `luck`.

    Any grouping of the cells has exactly the objective of the same grouping of their rows.
    """
    run = new_run(points, np.zeros((len(luck), len(weights)), np.float32), is_kept=False)
    _forget_all(points, run)
    placed = 0
    while placed < len(luck):
        upto = min(len(luck), placed + placed // 3 + 1)
        for seed in range(placed, upto):
            put_centre(points, _drawn_row(points, run, luck[seed]), weights, run, seed)
        approach(points, weights, run, range(placed, upto))
        placed = upto
    spread = max(0.0, run.pull[-1] - to_means(points, weights, run))
    cells = new_points(len(luck), points.rows.shape[1], spread)
    for cell in range(len(luck)):
        put_point(run.centres, cell, run.sizes[cell], cells, cell)
    return cells


@inner
def _forget_all(points: Points, run: Run) -> None:
    """With every row equally far, the first centre is drawn by mass alone."""
    pull = 0.0
    for block in range(len(points.blocks)):
        store(run.nearest, block * BLOCK, filled(1, BLOCK))
        pull += total(load(points.mass, block * BLOCK, BLOCK))
        run.pull[block] = pull


@inner
def _drawn_row(points: Points, run: Run, luck: float) -> int:
    """By mass times squared distance from the centres so far. `luck` is uniform from 0 to 1."""
    remaining, block, last = luck * run.pull[-1], 0, len(run.pull) - 1
    while block < last:
        middle = (block + last) // 2
        block, last = (block, middle) if remaining < run.pull[middle] else (middle + 1, last)
    remaining -= run.pull[block - 1] if block else 0.0
    drawn = 0
    for row in range(block * BLOCK, (block + 1) * BLOCK):
        drawn = row if points.mass[row] > 0 else drawn
        remaining -= run.nearest[row] * points.mass[row]
        if remaining < 0:
            break
    return drawn
