"""Deterministic k-means: search a small sample widely, then refine the best on ever more rows."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Singles
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.distinct import distinct_rows
from commensura.clustering.methods.kmeans import enumeration, kernels
from commensura.clustering.methods.kmeans.samples import (
    SEARCH_ROWS,
    Packing,
    Sample,
    growing_samples,
)
from commensura.clustering.methods.kmeans.settling import settle
from commensura.clustering.methods.partition import Partition

# Searches that run side by side. Fixed, so that the answer is the same on any number of cores.
SEARCHES = 2
# Among many centres a fresh start rarely beats a swap, so there are fewer starts.
MOST_STARTS, CENTRES_STARTED = 10, 60
SWAPS_A_CENTRE = 3
SEARCH_TOLERANCE = 1e-4
REFINE_TOLERANCE = 1e-5
FINAL_TOLERANCE = 1e-7
# How far behind a solution can be on n sampled rows and still win on all: NOISE / sqrt(n).
NOISE = 1.5
# The same allowance where nothing is sampled, for runs that were stopped early.
UNFINISHED_MARGIN = 0.003
# A run is given up once it cannot come within this many kths of that allowance.
GIVING_UP = 1.5
# How many solutions go on to each larger sample.
FINALISTS = (8, 2, 2, 1)
# Solutions whose centres differ by less than this share of the objective are one solution.
SAME_SOLUTION = 0.01
# More centres than this, in no more dimensions, have many optima that a small sample cannot rank.
CROWDED_FROM = 10
WIDE = 64
TIE = 1e-9


class KMeansSolver:
    def __init__(self, coordinates: Floats, seed: int, case_weights: CaseWeights = None) -> None:
        """Prepare for coordinates (dims, rows): scaled, not weighted, and not all alike."""
        self._coordinates = coordinates
        self._seed = seed
        # The kernels take no row to be lighter than one.
        self._counts = None if case_weights is None else weighted.as_counts(case_weights)
        self._one_row = 1.0 if case_weights is None else weighted.one_row(case_weights)
        self._packing = Packing.around(coordinates, self._counts)
        self._distinct = distinct_rows(coordinates, 2 * SEARCH_ROWS, self._counts)
        self._samples = (
            [self._packing.pack(*self._distinct, is_everyone=True)]
            if self._distinct
            else growing_samples(coordinates, self._packing, seed, self._counts)
        )

    def partition(self, weights: Floats, k: int) -> Partition:
        finished, lowest = [], np.inf
        for centres in self._finalists(weights, k):
            finished.append(self._finish(weights, centres, bar=lowest * (1 + TIE)))
            lowest = min(lowest, finished[-1].objective)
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
        packed = self._packing.pack_weights(weights)
        is_crowded = k > CROWDED_FROM >= len(weights) and len(self._samples) > 1
        samples = self._samples[is_crowded:]
        found, objectives = self._search(samples[0], packed, k)
        scored_on = samples[0]
        for stage, sample in enumerate(samples[1:] or samples, is_crowded):
            most = FINALISTS[min(stage, len(FINALISTS) - 1)]
            found = _contenders(found, objectives, packed, scored_on, most, self._margin(scored_on))
            if sample.is_everyone and len(found) == 1:
                break
            objectives, scored_on = _refine(sample, packed, found, REFINE_TOLERANCE), sample
        else:
            margin = 2 * REFINE_TOLERANCE if sample.is_everyone else self._margin(sample)
            found = _contenders(found, objectives, packed, sample, 2, margin)
        if sample.is_everyone:
            _refine(sample, packed, found, FINAL_TOLERANCE)
        return [self._packing.unpack(centres) for centres in found]

    def _margin(self, sample: Sample) -> float:
        return UNFINISHED_MARGIN if sample.is_everyone else NOISE / float(np.sqrt(sample.mass.size))

    def _search(self, sample: Sample, weights: Singles, k: int) -> tuple[Floats, Floats]:
        # A small table gets more runs, unless it is so wide that each is dear.
        spare = np.sqrt(SEARCH_ROWS / sample.mass.size)
        least = 1 if sample is self._samples[0] else spare
        effort = float(np.clip(spare * min(1, WIDE / len(weights)), least, 4))
        starts = int(min(MOST_STARTS, CENTRES_STARTED // k) * effort)
        swaps = int(SWAPS_A_CENTRE * k * effort)
        giving_up = self._margin(sample) * min(1, GIVING_UP / k)
        results = in_parallel(
            lambda luck: kernels.search(
                sample.points,
                sample.mass,
                weights,
                luck,
                starts,
                SEARCH_TOLERANCE,
                giving_up,
            ),
            _luck(self._seed, starts + swaps, k),
        )
        found, objectives = zip(*results, strict=True)
        return np.concatenate(found), np.concatenate(objectives)

    def _finish(self, weights: Floats, centres: Floats, bar: float) -> Partition:
        """Label in float64, and finish whatever a sample or float32 left unsettled."""
        labels, totals = settle(
            self._coordinates, weights, centres, bar=bar / self._one_row, counts=self._counts
        )
        objective = self._one_row * max(0.0, totals.squares - totals.gain(weights))
        sizes, is_weighted = self._one_row * totals.sizes, self._counts is not None
        return Partition.by_falling_size(labels, sizes, totals.centres, objective, is_weighted)


@lru_cache(maxsize=32)
def _luck(seed: int, runs: int, k: int) -> Floats:
    return np.random.default_rng(seed).random((SEARCHES, runs, k, kernels.SEED_TRIALS))


def _refine(sample: Sample, weights: Singles, found: Floats, tolerance: float) -> Floats:
    return np.array(
        in_parallel(
            lambda centres: kernels.descend(
                sample.points, sample.mass, weights, centres, tolerance, float(kernels.FAR)
            )[0],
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
        rest, best = found[order[1:]] * weights, found[order[0]] * weights
        gaps = (rest**2).sum(axis=2)[..., None] + (best**2).sum(axis=1) - 2 * rest @ best.T
        order = order[1:][np.maximum(gaps.min(axis=1), gaps.min(axis=2)).max(axis=1) > same]
    return found[chosen]
