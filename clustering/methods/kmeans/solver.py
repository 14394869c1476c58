"""Deterministic k-means: search a small sample widely, then refine the best on ever more rows."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd

from clustering.arrays import Floats, Singles
from clustering.methods.kmeans import enumeration, kernels
from clustering.methods.kmeans.nearest import assign
from clustering.methods.kmeans.samples import (
    SEARCH_ROWS,
    Frame,
    Sample,
    distinct_rows,
    growing_samples,
)
from clustering.methods.partition import Partition
from clustering.parallel import in_parallel

# Searches that run side by side. Fixed, so that the answer is the same on any number of cores.
SEARCHES = 2
STARTS = 10
SWAPS_A_CENTRE = 3
SEARCH_TOLERANCE = 1e-4
REFINE_TOLERANCE = 1e-5
FINAL_TOLERANCE = 1e-7
# How far behind a solution can be on n sampled rows and still win on all: NOISE / sqrt(n).
NOISE = 1.5
# The same allowance where nothing is sampled, for runs that were stopped early.
UNFINISHED_MARGIN = 0.003
# How many solutions go on to each larger sample.
FINALISTS = (8, 3, 2, 1)
# Solutions whose centres differ by less than this share of the objective are one solution.
SAME_SOLUTION = 0.01
TIE = 1e-9
MOST_EXACT_PASSES = 30


class KMeansSolver:
    def __init__(self, coordinates: Floats, seed: int) -> None:
        """Prepare for coordinates (dims, rows): scaled, not weighted, and not all alike."""
        self._coordinates = coordinates
        self._seed = seed
        self._frame = Frame.around(coordinates)
        self._distinct = distinct_rows(coordinates, 2 * SEARCH_ROWS)
        self._samples = (
            [self._frame.pack(*self._distinct)]
            if self._distinct
            else growing_samples(coordinates, self._frame, seed)
        )

    def partition(self, weights: Floats, k: int) -> Partition:
        finished = [self._finish(weights, centres) for centres in self._finalists(weights, k)]
        lowest = min(partition.objective for partition in finished)
        best = [partition for partition in finished if partition.objective <= lowest * (1 + TIE)]
        if len(best) == 1:
            return best[0]
        # The fixed rule for a tie: the partition that keeps the earliest rows together.
        different = {pd.factorize(each.labels)[0].astype(np.uint8).tobytes(): each for each in best}
        return replace(different[min(different)], tied=len(different) > 1)

    def _finalists(self, weights: Floats, k: int) -> list[Floats]:
        """The centres of the best solution, and of any that may be exactly as good."""
        if self._distinct:
            points, counts = self._distinct
            if len(counts) <= enumeration.MOST_ROWS:
                return enumeration.best_centres(points, counts, weights, k)
        packed = self._frame.pack_weights(weights)
        found, objectives = self._search(packed, k)
        scored_on, everyone = self._samples[0], self._samples[-1]
        for stage, sample in enumerate(self._samples[1:] or self._samples):
            most = FINALISTS[min(stage, len(FINALISTS) - 1)]
            found = _contenders(found, objectives, packed, scored_on, most, self._margin(scored_on))
            if sample is everyone and len(found) == 1:
                break
            objectives, scored_on = _refine(sample, packed, found, REFINE_TOLERANCE), sample
        else:
            found = _contenders(found, objectives, packed, everyone, 2, 2 * REFINE_TOLERANCE)
        _refine(everyone, packed, found, FINAL_TOLERANCE)
        return [self._frame.unpack(centres) for centres in found]

    def _margin(self, sample: Sample) -> float:
        if sample is self._samples[-1]:
            return UNFINISHED_MARGIN
        return NOISE / float(np.sqrt(sample.mass.size))

    def _search(self, weights: Singles, k: int) -> tuple[Floats, Floats]:
        sample = self._samples[0]
        effort = float(np.clip(np.sqrt(SEARCH_ROWS / sample.mass.size), 1, 4))
        starts, swaps = int(STARTS * effort), int(SWAPS_A_CENTRE * k * effort)
        results = in_parallel(
            lambda luck: kernels.search(
                sample.points,
                sample.mass,
                weights,
                luck,
                starts,
                SEARCH_TOLERANCE,
                self._margin(sample),
            ),
            _luck(self._seed, starts + swaps, k),
        )
        found, objectives = zip(*results, strict=True)
        return np.concatenate(found), np.concatenate(objectives)

    def _finish(self, weights: Floats, centres: Floats) -> Partition:
        """Label in float64. One pass is enough unless float32 could not tell rows apart."""
        for _ in range(MOST_EXACT_PASSES):
            used, assignment = centres, assign(self._coordinates, weights, centres)
            centres = assignment.means
            gain = float(assignment.sizes @ (((centres - used) * weights) ** 2).sum(axis=1))
            if gain <= 10 * FINAL_TOLERANCE * assignment.objective:
                break
        objective = max(0.0, assignment.objective - gain)
        return Partition.by_falling_size(assignment.labels, assignment.sizes, used, objective)


@lru_cache(maxsize=32)
def _luck(seed: int, runs: int, k: int) -> Floats:
    return np.random.default_rng(seed).random((SEARCHES, runs, k, kernels.SEED_TRIALS))


def _refine(sample: Sample, weights: Singles, found: Floats, tolerance: float) -> Floats:
    return np.array(
        in_parallel(
            lambda centres: kernels.descend(
                sample.points, sample.mass, weights, centres, tolerance, float(kernels.FAR)
            ),
            found,
        )
    )


def _contenders(
    found: Floats, objectives: Floats, weights: Singles, sample: Sample, most: int, margin: float
) -> Floats:
    """Up to `most` different solutions within `margin` of the best, best first."""
    order = np.argsort(objectives, kind="stable")
    order = order[objectives[order] <= objectives[order[0]] * (1 + margin)]
    same = SAME_SOLUTION * objectives[order[0]] / float(sample.mass.sum())
    chosen: list[int] = []
    while len(order) and len(chosen) < most:
        chosen.append(order[0])
        rest = found[order[1:], :, None]
        gaps = (((rest - found[order[0]]) * weights) ** 2).sum(axis=3)
        order = order[1:][np.maximum(gaps.min(axis=1), gaps.min(axis=2)).max(axis=1) > same]
    return found[chosen]
