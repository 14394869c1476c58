"""What is shown of one candidate: a quick look at it, and then the slower tests."""

from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Labels
from commensura.clustering.base.jobs import Job, Progress, Steps, awaited
from commensura.clustering.base.row_order import sample_of
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import listed, shortened
from commensura.clustering.explaining.purpose import outcome_figures
from commensura.clustering.explaining.rules import short_tree
from commensura.clustering.explaining.thumbnails import (
    MOST_POINTS,
    Thumbnail,
    plane_between,
    thumbnail_of,
)
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.holding import THOROUGH, Holding, holding_steps
from commensura.clustering.robustness.noise import Resamples, resampling
from commensura.clustering.robustness.verdict import slider_label

ROWS = 2500
RESAMPLES = 25
# The Robustness tab's own draws, on fewer rows.
EFFORT = replace(THOROUGH, rows=ROWS)
# The sentence names variables until they hold this much of the spread between segments.
MOSTLY, MOST_NAMED = 0.6, 3


@dataclass(frozen=True, eq=False)
class Look:
    """From a fit of every row. Segments are numbered by falling size."""

    sizes: tuple[int, ...]
    shares: tuple[float, ...]  # by case weight
    smallest: float  # as a share, of those that were not set aside
    splits_by: str
    is_one_variable: bool  # that mostly makes the split, of several in use
    picture: Thumbnail
    explained: float | None  # of the outcome, on held-out rows
    sampled_segments: Labels  # of the same rows of the table for every candidate
    sampled_weights: CaseWeights


@dataclass(frozen=True)
class Tests:
    holding: Holding
    stability: float | None  # the least stable segment's mean Jaccard, over resamples
    rules: float  # the share of customers whom short rules put in their own segment


def look_at(study: Study, recipe: Recipe, outcome: str) -> Steps[Look]:
    now = yield from _fitted(study, recipe, Progress("Fitting every row"))
    partition, rows = now.partition, sample_of(now.space.problem.order, MOST_POINTS)
    coordinates, labels = now.space.coordinates[:, rows], partition.labels[rows]
    plane = plane_between(coordinates, now.weights, labels)
    shares = partition.weighted_sizes / partition.weighted_sizes.sum()
    compared = sample_of(study.table.order, ROWS, recipe.seed)
    influence = list(now.influence.values())
    return Look(
        tuple(partition.sizes.tolist()),
        tuple(shares.tolist()),
        float(np.delete(shares, partition.aside).min()),
        splits_by(now),
        len(influence) > 1 and max(influence) >= MOSTLY * sum(influence),
        thumbnail_of(coordinates, now.weights, plane, labels + np.uint8(1)),
        outcome_figures(study, now, outcome).explained if outcome else None,
        now.segments_at(compared),
        weighted.take(study.table.case_weights, compared),
    )


def put_to_tests(study: Study, recipe: Recipe, each_segment: bool) -> Steps[Tests]:
    """Without `each_segment`, only the weakest segment's factor is final."""
    progress = Progress("Trying other weights and rows")
    now = yield from _fitted(study, recipe, progress)
    known = study.drawn_for(recipe.essentials())
    widening = Job(holding_steps(now, known, EFFORT, "each" if each_segment else "weakest"))
    # A check's own words would seem to be about the present segments.
    holding = yield from awaited(widening, progress.doing)
    rows, stability = len(now.partition.labels), None
    if now.is_divided:
        resampled = Job(resampling(now, RESAMPLES, Resamples(min(rows, ROWS))))
        stability = min((yield from awaited(resampled, progress.doing)).stability.values())
    yield progress
    _, _, masses = short_tree(now, np.ones(rows, bool), ROWS)
    return Tests(holding, stability, float(masses.max(axis=1).sum() / masses.sum()))


def _fitted(study: Study, recipe: Recipe, progress: Progress) -> Steps[Segmentation]:
    yield progress
    space = study.fresh_space(recipe)
    yield progress
    now = segment_in(space, recipe)
    yield progress
    return now


def splits_by(now: Segmentation) -> str:
    influence = now.by_slider(now.influence)
    if not (total := sum(influence.values())) or not now.is_divided:
        return "Splits nobody."
    ranked = sorted(influence, key=lambda name: -influence[name])
    shares = np.cumsum([influence[name] for name in ranked]) / total
    needed = int((shares < MOSTLY).sum()) + 1
    names = [shortened(slider_label(now, name), 40) for name in ranked[: min(needed, MOST_NAMED)]]
    if needed > MOST_NAMED:
        return f"Splits by many variables, led by {listed(names[:2])}."
    return f"Splits {'' if needed == len(ranked) else 'mostly '}by {listed(names)}."
