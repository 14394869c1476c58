"""One weight moved from end to end: how many customers move, and where the cliffs are."""

import math
from dataclasses import dataclass

from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.recipes import slider
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import weighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.moves import move_between

CLIFF = 0.05
ROUGH_STRIDE = 5
# A slider step is 2.3%, so this many halvings place a cliff to six parts in a million.
HALVINGS = 12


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
    """Each cliff's step is halved, again and again, towards the half that moves more."""

    def at(weight: float) -> tuple[float, Segmentation]:
        return weight, study.segment(weighted(recipe, column, weight))

    points = []
    for done, cliff in enumerate(cliffs):
        yield Progress("Locating the tipping points", done, len(cliffs))
        low, high = (at(slider.weight_at(each)) for each in (cliff.position - 1, cliff.position))
        for _ in range(HALVINGS):
            middle = at(math.sqrt(low[0] * high[0]))
            below, above = (move_between(end[1], middle[1]).share for end in (low, high))
            low, high = (low, middle) if below >= above else (middle, high)
        points.append(TippingPoint(float(f"{high[0]:.4g}"), cliff.moved))
    return points
