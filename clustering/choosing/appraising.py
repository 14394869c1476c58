"""What is shown of one candidate: a quick look at it, and then the slower tests."""

import math
from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.arrays import Labels, sampled
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.wording import listed, shortened
from commensura.clustering.explaining.purpose import outcome_figures
from commensura.clustering.explaining.rules import LEAVES_A_SEGMENT, SMALLEST_LEAF
from commensura.clustering.explaining.thumbnails import (
    MOST_POINTS,
    Thumbnail,
    plane_between,
    thumbnail_of,
)
from commensura.clustering.methods.rules import Tree
from commensura.clustering.methods.tree import grow
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import jaccards, overlap_of
from commensura.clustering.results.segmentation import Segmentation, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.holding import THOROUGH, Holding, holding_steps
from commensura.clustering.robustness.verdict import slider_label

ROWS = 2500
RESAMPLES = 25
# The Robustness tab's own draws, stopped sooner where the answer is plain.
EFFORT = replace(THOROUGH, rows=ROWS, risk=0.2)
# The sentence names variables until they hold this much of the spread between segments.
MOSTLY, MOST_NAMED = 0.6, 3


@dataclass(frozen=True, eq=False)
class Look:
    """From a fit of every row. Segments are numbered by falling size."""

    sizes: tuple[int, ...]
    smallest: float  # as a share, of those that were not set aside
    splits_by: str
    is_one_variable: bool  # that mostly makes the split, of several in use
    picture: Thumbnail
    explained: float | None  # of the outcome, on held-out rows
    sampled_segments: Labels  # of the same rows of the table for every candidate


@dataclass(frozen=True)
class Tests:
    holding: Holding
    stability: float | None  # the least stable segment's mean Jaccard, over resamples
    rules: float  # the share of customers whom short rules put in their own segment


def look_at(study: Study, recipe: Recipe, outcome: str) -> Steps[Look]:
    now = yield from _fitted(study, recipe, Progress("Fitting every row"))
    partition, rows = now.partition, sampled(len(now.partition.labels), MOST_POINTS)
    coordinates, labels = now.space.coordinates[:, rows], partition.labels[rows]
    plane = plane_between(coordinates, now.weights, labels)
    free = np.delete(partition.sizes, partition.aside)
    influence = list(now.influence.values())
    return Look(
        tuple(partition.sizes.tolist()),
        float(free.min() / partition.sizes.sum()),
        splits_by(now),
        len(influence) > 1 and max(influence) >= MOSTLY * sum(influence),
        thumbnail_of(coordinates, now.weights, plane, labels + np.uint8(1)),
        outcome_figures(study, now, outcome).explained if outcome else None,
        now.segments_at(sampled(study.table.rows, ROWS, recipe.seed)),
    )


def put_to_tests(study: Study, recipe: Recipe, each_segment: bool) -> Steps[Tests]:
    """Without `each_segment`, only the weakest segment's factor is final."""
    progress = Progress("Trying other weights and rows")
    now = yield from _fitted(study, recipe, progress)
    holding = Job(holding_steps(now, EFFORT, to_first_break=not each_segment))
    while not holding.is_done:
        holding.step()
        # Its own words would seem to be about the present segments.
        yield replace(holding.progress, doing=progress.doing)
    stability = yield from _stability(now, progress)
    yield progress
    return Tests(holding.result(), stability, _found_by_rules(now))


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


def _stability(now: Segmentation, progress: Progress) -> Steps[float | None]:
    if not now.is_divided:
        return None
    labels, luck = now.partition.labels + np.uint8(1), np.random.default_rng(now.recipe.seed)
    best: dict[int, list[float]] = {}
    for _ in range(RESAMPLES):
        yield progress
        rows = np.sort(luck.integers(len(labels), size=min(len(labels), ROWS)))
        found = now.space.problem.on_rows(rows).solve(now.weights, now.recipe.k)
        once = np.unique(rows, return_index=True)[1]
        overlap = overlap_of(labels[rows[once]], found.labels[once] + np.uint8(1))
        for number in np.flatnonzero(overlap.any(axis=1)).tolist():
            best.setdefault(number, []).append(float(jaccards(overlap, number).max()))
    return round(min(float(np.mean(each)) for each in best.values()), 2)


def _found_by_rules(now: Segmentation) -> float:
    """By the Segments tab's kind of tree, grown on a sample and counted on everyone."""
    problem, labels, k = now.space.problem, now.partition.labels, len(now.numbers)
    tree = now.partition.rule
    if not isinstance(tree, Tree) or now.aside:
        rows, depth = problem.sample(ROWS), max(3, math.ceil(math.log2(k)) + 1)
        tree = grow(
            problem, rows, np.eye(k)[labels[rows]], LEAVES_A_SEGMENT * k, SMALLEST_LEAF, depth
        )
    leaves = tree.label(problem.coordinates, now.weights).astype(np.intp)
    counts = np.bincount(leaves * k + labels, minlength=256 * k).reshape(-1, k)
    return float(counts.max(axis=1).sum() / len(labels))
