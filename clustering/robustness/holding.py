"""How far the weights can be wrong before each segment breaks."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from commensura.clustering.base.jobs import Job, Progress, Steps, awaited
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.drawn import Drawn
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.survival import STABLE, Survival
from commensura.clustering.robustness.trial import Trial

FACTORS = (1.1, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0)
# Segments that all hold this far need no remedy.
WELL = 2.0

# What is final in a result: `weakest` alone, `first_broken` too, or each segment's factor.
Extent = Literal["weakest", "first break", "each"]


@dataclass(frozen=True)
class Effort:
    survival: Survival  # at each factor
    rows: int


THOROUGH = Effort(Survival(runs=100, certainty=2.75), rows=50_000)
# A few draws are noisy, so a near miss passes.
SCREENING = Survival(runs=20, certainty=1.75, line=STABLE - 0.03)


@dataclass(frozen=True)
class Holding:
    # By rising segment number. None where the weights are no test of the segment.
    factors: dict[int, float | None]
    tried: float = 1.0  # the widest factor so far
    sampled_rows: int = 0  # 0 where every row took part

    @property
    def tested(self) -> dict[int, float]:
        return {number: factor for number, factor in self.factors.items() if factor}

    @property
    def weakest(self) -> float | None:
        """How far all of them hold."""
        return min(self.tested.values(), default=None)

    @property
    def standing(self) -> list[int]:
        return [number for number, factor in self.tested.items() if factor == self.tried]

    @property
    def first_broken(self) -> list[int]:
        return [n for n, factor in self.tested.items() if factor == self.weakest != self.tried]

    @property
    def notes(self) -> list[str]:
        if not self.sampled_rows:
            return []
        return [f"How far segments hold is measured on a sample of {self.sampled_rows:,} rows."]


def weights_can_matter(now: Segmentation) -> bool:
    """At any k. A lone slider only scales every distance alike."""
    return len(now.recipe.sliders) > 1 and not now.space.problem.method.ignores_weights


def weights_matter(now: Segmentation) -> bool:
    return now.is_divided and weights_can_matter(now)


def next_factor(factor: float) -> float:
    return next(each for each in FACTORS if each > factor)


def holding_job(
    study: Study, recipe: Recipe, numbers: tuple[int, ...] = (), extent: Extent = "each"
) -> Job[Holding]:
    """Segments are numbered as given, or else by falling size."""
    return study.jobs.get(_holding, study, recipe.essentials(), numbers, extent, light=True)


def first_break_job(study: Study, recipe: Recipe, numbers: tuple[int, ...] = ()) -> Job[Holding]:
    return holding_job(study, recipe, numbers, "first break")


def _holding(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], extent: Extent
) -> Steps[Holding]:
    now = study.segment(recipe, numbers)
    return (yield from holding_steps(now, study.drawn_for(recipe), THOROUGH, extent))


def may_hold_beyond(now: Segmentation, known: Drawn, factor: float) -> Steps[bool]:
    """A quick look at the next factor alone."""
    if not weights_matter(now):
        return False
    trial, free = Trial.of(now, THOROUGH.rows), [n for n in now.numbers if n not in now.aside]
    survivors = yield from _survivors(trial, known, free, next_factor(factor), SCREENING, True)
    return survivors == free


def holding_steps(
    now: Segmentation, known: Drawn, effort: Effort, extent: Extent
) -> Steps[Holding]:
    """For a result that the study need not keep. Draws that are `known` are not run again."""
    is_a_test = weights_matter(now)
    holding = Holding({n: 1.0 if is_a_test and n not in now.aside else None for n in now.sizes})
    if not holding.standing:
        return holding
    trial = yield from awaited(Job(Trial.of(now, effort.rows).quickened(known)), _so_far(holding))
    sampled_rows = trial.rows if trial.rows < now.space.problem.rows else 0
    while holding.standing and holding.tried < FACTORS[-1]:
        factor = next_factor(holding.tried)
        drawing = _survivors(
            trial, known, holding.standing, factor, effort.survival, extent == "weakest"
        )
        survivors = yield from awaited(Job(drawing), _so_far(holding))
        holding = Holding(holding.factors | dict.fromkeys(survivors, factor), factor, sampled_rows)
        if extent != "each" and holding.first_broken:
            break
    return holding


def _so_far(holding: Holding) -> Progress:
    """What is already certain comes first, so that nobody waits for a first answer."""
    factor = next_factor(holding.tried)
    doing = f"Trying weights from ÷{factor:g} to ×{factor:g}"
    if holding.tried > 1 and not holding.first_broken:
        doing = f"The segments hold to at least ×{holding.tried:g}. Trying ×{factor:g}"
    return Progress(doing, FACTORS.index(factor), len(FACTORS))


def _survivors(
    trial: Trial,
    known: Drawn,
    standing: list[int],
    factor: float,
    survival: Survival,
    until_one_fails: bool,
) -> Steps[list[int]]:
    places = trial.places(standing)
    overlaps = (each[places] for each in trial.drawn(factor, survival.runs, known))
    survives = yield from survival.judged(overlaps, "Trying other weights", until_one_fails)
    return [standing[at] for at in np.flatnonzero(survives)]
