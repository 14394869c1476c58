"""One weight moved from end to end: how many customers move, and where the cliffs are."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import numpy as np

from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.recipes import slider
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import weighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation, numbered, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.moves import move_between

if TYPE_CHECKING:
    from commensura.clustering.methods.kmeans.solver import KMeansSolver

CLIFF = 0.05
ROUGH_STRIDE = 5
# The significant digits of a tipping point's weight.
DIGITS = 4
# Past this many cliffs, whole searches inside them would take longer than the strip itself.
MOST_SEARCHED_CLIFFS = 30


@dataclass(frozen=True)
class Cliff:
    position: int  # the first one past it
    moved: int  # by that one step
    share: float  # of everyone, by case weight


@dataclass(frozen=True)
class Strip:
    moved: dict[int, int]  # from the baseline, by slider position
    shares: dict[int, float]  # the same, of everyone, by case weight
    cliffs: list[Cliff]  # found only when every position is tried


@dataclass(frozen=True)
class TippingPoint:
    weight: float
    moved: int


def strip_job(study: Study, analysis: Analysis, column: str, in_full: bool) -> Job[Strip]:
    """The column's own weight is no part of the key, so a strip outlives its own drag."""
    recipe = weighted(analysis.recipe, column, 1.0).essentials()
    baseline = analysis.baseline.essentials()
    return study.jobs.get(_strip, study, recipe, baseline, column, in_full, light=True)


def _strip(
    study: Study, recipe: Recipe, baseline: Recipe, column: str, in_full: bool
) -> Steps[Strip]:
    home, space = study.segment(baseline), study.space(recipe)
    positions = range(-slider.STEPS, slider.STEPS + 1, 1 if in_full else ROUGH_STRIDE)
    label = column if recipe.group(column) else study.table[column].shown
    moved, shares, cliffs, last = {}, {}, [], None
    for done, position in enumerate(positions):
        yield Progress(f"Moving the weight of {label}", done, len(positions))
        there = weighted(recipe, column, slider.weight_at(position))
        # A full strip's answers stay in the study, where the drag finds them.
        result = study.segment(there) if in_full else segment_in(space, there)
        move = move_between(home, result)
        moved[position], shares[position] = move.rows, move.share
        if last and in_full and (step := move_between(last, result)).share >= CLIFF:
            cliffs.append(Cliff(position, step.rows, step.share))
        last = result
    return Strip(moved, shares, cliffs)


def tipping_points(
    study: Study, recipe: Recipe, column: str, cliffs: list[Cliff]
) -> Steps[list[TippingPoint]]:
    is_short = len(cliffs) > MOST_SEARCHED_CLIFFS and recipe.method == "kmeans" and not recipe.aside
    points = []
    for done, cliff in enumerate(cliffs):
        yield Progress("Locating the tipping points", done, len(cliffs))
        weight = _tips_at(study, recipe, column, cliff.position, is_short)
        points.append(TippingPoint(weight, cliff.moved))
    return points


def _tips_at(study: Study, recipe: Recipe, column: str, position: int, is_short: bool) -> float:
    """The step is halved towards the half that moves more, until the last digit is known."""
    ends = [slider.weight_at(position - 1), slider.weight_at(position)]
    low, high = (study.segment(weighted(recipe, column, end)) for end in ends)
    digit = 10.0 ** (math.floor(math.log10(ends[0])) + 1 - DIGITS)
    least, most = (round(end / digit) for end in ends)
    while least < most:
        # Cutting just where the rounding changes wastes no fit on a digit that is not shown.
        cut = (least + most) // 2
        there = weighted(recipe, column, (cut + 0.5) * digit)
        middle = _between(low, high, there) if is_short else segment_in(low.space, there)
        if move_between(low, middle).share >= move_between(high, middle).share:
            most, high = cut, middle
        else:
            least, low = cut + 1, middle
    return float(f"{least * digit:.{DIGITS}g}")


def _between(low: Segmentation, high: Segmentation, recipe: Recipe) -> Segmentation:
    """k-means from the solutions on either side, with a short search for a better one."""
    space = low.space
    if len(low.numbers) != len(high.numbers):
        return segment_in(space, recipe)
    starts = np.array([low.partition.centres, high.partition.centres])
    solver = cast("KMeansSolver", space.problem.solver)
    return numbered(recipe, space, solver.partition_near(space.weights(recipe), recipe.k, starts))
