"""Screens many variations of a recipe on a sample, for the useful ones that really differ.

Nothing here scores a fit by its own distances, which no two sets of weights share.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.row_order import sample_of
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.choosing.variations import Variation, variations_of
from commensura.clustering.explaining.purpose import Totals
from commensura.clustering.explaining.quality import SIZE_RULE
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import outcome_values
from commensura.clustering.results.comparison import adjusted_rand, jaccards, overlap_of
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.firmness import draws_of
from commensura.clustering.robustness.holding import weights_can_matter

ROWS, ROWS_IF_SLOW = 2500, 600
DRAWS, DRAWS_IF_SLOW = 5, 2
SMALLEST = SIZE_RULE[0]
# Two partitions with a higher adjusted Rand index than this are one suggestion.
ALIKE = 0.7
# Some may yet turn out to have a tiny segment among all the rows.
SHORTLISTED = 18
# What a variation loses for each one already chosen with its k or its changes, and for a change.
SAME_K, SAME_CHANGES, A_CHANGE = 0.08, 0.04, 0.02
# Bands of one variable hold well and say little, so each costs this, and more for each before it.
ONE_VARIABLE = 0.06


@dataclass(frozen=True)
class Shortlist:
    variations: list[Variation]  # the most useful first
    screened: int


@dataclass(frozen=True, eq=False)
class _Screened:
    variation: Variation
    segments: Labels  # of the sampled rows of the table
    overlap: float  # the weakest segment's mean Jaccard, under weights from ÷2 to ×2
    explained: float


def shortlist_job(study: Study, recipe: Recipe, outcome: str) -> Job[Shortlist]:
    return study.jobs.get(_shortlist, study, recipe, outcome, light=True)


def _shortlist(study: Study, recipe: Recipe, outcome: str) -> Steps[Shortlist]:
    now = study.segment(recipe)
    variations, is_quick = variations_of(now), now.space.problem.method.is_quick
    draws = (DRAWS if is_quick else DRAWS_IF_SLOW) if weights_can_matter(now) else 0
    rows = sample_of(study.table.order, ROWS if is_quick else ROWS_IF_SLOW, recipe.seed)
    values = outcome_values(study.table[outcome])[0][rows] if outcome else None
    weights = weighted.take(study.table.case_weights, rows)
    passed: list[_Screened] = []
    for geometry, alike in groupby(enumerate(variations), lambda each: each[1].recipe.geometry()):
        try:
            space = now.space if geometry == now.space.geometry else study.fresh_space(geometry)
        except InputError:
            continue
        sample = _Sample(space, rows)
        for done, variation in alike:
            progress = Progress("Trying other segmentations", done, len(variations))
            yield progress
            segments = sample.segments(variation.recipe)
            sizes = weighted.bincount(segments, weights, sample.groups(variation.recipe) + 1)[1:]
            if not sizes.all() or sizes.min() < SMALLEST * sizes.sum():
                continue
            overlaps = []
            for draw in draws_of(variation.recipe, Ranges(draws=draws)) if draws else ():
                yield progress
                overlap = overlap_of(segments, sample.segments(draw), weights)
                overlaps.append([jaccards(overlap, n + 1).max() for n in range(len(sizes))])
            weakest = float(np.mean(overlaps, axis=0).min()) if overlaps else 1.0
            explained = _explained(values, segments, weights)
            passed.append(_Screened(variation, segments, weakest, explained))
    return Shortlist(_varied(passed, weights), len(variations))


class _Sample:
    """Scaled as the whole table is. Rows with no segment, or set aside, take no part."""

    def __init__(self, space: Space, rows: Indices) -> None:
        free = space.rows[space.problem.free_rows]
        self._space, self._takes_part = space, np.isin(rows, free)
        self._problem = space.problem.rest.on_rows(np.searchsorted(free, rows[self._takes_part]))

    def groups(self, recipe: Recipe) -> int:
        return recipe.k - len(recipe.aside)

    def segments(self, recipe: Recipe) -> Labels:
        segments = np.zeros(len(self._takes_part), np.uint8)
        if self._problem.rows:
            found = self._problem.solve(self._space.weights(recipe), self.groups(recipe))
            segments[self._takes_part] = found.labels + 1
        return segments


def _explained(values: Floats | None, segments: Labels, case_weights: CaseWeights) -> float:
    return 0.0 if values is None else max(0.0, Totals.of(values, segments, case_weights).explained)


def _varied(passed: list[_Screened], case_weights: CaseWeights) -> list[Variation]:
    """One at a time: the most useful of those unlike any chosen, favouring new ks and changes."""
    # An outcome that nothing explains has no say.
    most = max([0.01, *(each.explained for each in passed)])
    chosen: list[Variation] = []
    ks: Counter[int] = Counter()
    changes: Counter[tuple[str, ...]] = Counter()

    def merit(each: _Screened) -> float:
        own = each.variation
        repeats = SAME_K * ks[own.recipe.k] + SAME_CHANGES * changes[own.changes]
        if own.favours_one_variable:
            repeats += ONE_VARIABLE * (1 + sum(other.favours_one_variable for other in chosen))
        return each.overlap + each.explained / most / 2 - repeats - A_CHANGE * len(own.changes)

    while passed and len(chosen) < SHORTLISTED:
        best = max(passed, key=merit)
        chosen.append(best.variation)
        ks[best.variation.recipe.k] += 1
        changes[best.variation.changes] += 1
        passed = [
            c
            for c in passed
            if adjusted_rand(overlap_of(best.segments, c.segments, case_weights)) < ALIKE
        ]
    return chosen
