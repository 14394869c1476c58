"""How far the weights can be wrong before each segment breaks."""

import math
from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.base.jobs import Job, Progress, Steps, awaited
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import jaccard, matched_to
from commensura.clustering.results.segmentation import Segmentation, numbered
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.firmness import draws_of
from commensura.clustering.robustness.noise import STABLE

FACTORS = (1.1, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0)
# Segments that all hold this far need no remedy.
WELL = 2.0
# Overlaps are judged as they are shown, to two decimals.
LEAST_OVERLAP = STABLE - 0.005
NEAR_MISS = 0.03  # in mean overlap
# A sample grows until it can expect this many rows of the smallest segment.
FEWEST_OF_A_SEGMENT = 30


@dataclass(frozen=True)
class Effort:
    draws: int  # at each factor
    rows: int
    # The draws stop once the chance that the rest would reverse an answer is below this bound.
    risk: float


THOROUGH = Effort(draws=100, rows=50_000, risk=0.01)
SCREENING = Effort(draws=20, rows=5_000, risk=0.2)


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


@dataclass(frozen=True, eq=False)
class Trial:
    """A result's rows, or a seeded sample of them, to cluster again under other weights."""

    space: Space
    segments: Labels
    numbers: tuple[int, ...]

    @classmethod
    def of(cls, now: Segmentation, most_rows: int) -> "Trial":
        problem = now.space.problem
        enough = math.ceil(FEWEST_OF_A_SEGMENT * problem.rows / min(now.sizes.values()))
        rows = problem.sample(max(most_rows, enough))
        if len(rows) == problem.rows:
            return cls(now.space, now.segments, now.numbers)
        few, everyone = problem.on_rows(rows), np.ones(len(rows), bool)
        # Matching reads the case weights from the table.
        table = replace(now.space.table, case_weights=few.case_weights)
        space = replace(
            now.space, table=table, assigned=everyone, coordinates=few.coordinates, problem=few
        )
        return cls(space, now.segments_at(now.space.rows[rows]), now.numbers)

    def overlaps(self, recipe: Recipe, numbers: list[int]) -> Floats:
        """Each of these segments' Jaccard overlap with its match under the recipe's weights."""
        found = self.space.problem.solve(self.space.weights(recipe), recipe.k)
        _, overlap = matched_to(self.segments, self.numbers, numbered(recipe, self.space, found))
        return np.array([jaccard(overlap, number) for number in numbers])


def weights_can_matter(now: Segmentation) -> bool:
    """At any k. A lone slider only scales every distance alike."""
    return len(now.recipe.sliders) > 1 and not now.space.problem.method.ignores_weights


def weights_matter(now: Segmentation) -> bool:
    return now.is_divided and weights_can_matter(now)


def next_factor(factor: float) -> float:
    return next(each for each in FACTORS if each > factor)


def holding_job(
    study: Study, recipe: Recipe, numbers: tuple[int, ...] = (), effort: Effort = THOROUGH
) -> Job[Holding]:
    """Segments are numbered as given, or else by falling size."""
    return study.jobs.get(_holding, study, recipe.essentials(), numbers, effort, light=True)


def first_break_job(
    study: Study, recipe: Recipe, numbers: tuple[int, ...] = (), effort: Effort = THOROUGH
) -> Job[Holding]:
    """The first part of `holding_job`, in which only `weakest` and `first_broken` are final."""
    return study.jobs.get(_first_break, study, recipe.essentials(), numbers, effort, light=True)


def _first_break(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], effort: Effort
) -> Steps[Holding]:
    return (yield from holding_steps(study.segment(recipe, numbers), effort, to_first_break=True))


def _holding(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], effort: Effort
) -> Steps[Holding]:
    start = yield from awaited(first_break_job(study, recipe, numbers, effort))
    return (yield from _widened(study.segment(recipe, numbers), start, effort, False))


def may_hold_beyond(now: Segmentation, factor: float) -> Steps[bool]:
    """A quick look at the next factor alone. A few draws are noisy, so a near miss passes."""
    if not weights_matter(now):
        return False
    trial, free = Trial.of(now, SCREENING.rows), [n for n in now.numbers if n not in now.aside]
    means = yield from _mean_overlaps(trial, now.recipe, free, next_factor(factor), SCREENING)
    return bool(means.min() >= STABLE - NEAR_MISS)


def holding_steps(
    now: Segmentation, effort: Effort = THOROUGH, to_first_break: bool = False
) -> Steps[Holding]:
    """For a result that the study need not keep. Nothing is cached."""
    is_a_test = weights_matter(now)
    start = Holding({n: 1.0 if is_a_test and n not in now.aside else None for n in now.sizes})
    return _widened(now, start, effort, to_first_break)


def _widened(
    now: Segmentation, holding: Holding, effort: Effort, to_first_break: bool
) -> Steps[Holding]:
    if not holding.standing:
        return holding
    trial = Trial.of(now, effort.rows)
    rows = trial.space.problem.rows
    sampled_rows = rows if rows < now.space.problem.rows else 0
    while holding.standing and holding.tried < FACTORS[-1]:
        factor = next_factor(holding.tried)
        drawing = Job(_mean_overlaps(trial, now.recipe, holding.standing, factor, effort))
        means = yield from awaited(drawing, _so_far(holding))
        survivors = np.array(holding.standing)[means.round(2) >= STABLE].tolist()
        holding = Holding(holding.factors | dict.fromkeys(survivors, factor), factor, sampled_rows)
        if to_first_break and holding.first_broken:
            break
    return holding


def _so_far(holding: Holding) -> Progress:
    """What is already certain comes first, so that nobody waits for a first answer."""
    factor = next_factor(holding.tried)
    doing = f"Trying weights from ÷{factor:g} to ×{factor:g}"
    if holding.tried > 1 and not holding.first_broken:
        doing = f"The segments hold to at least ×{holding.tried:g}. Trying ×{factor:g}"
    return Progress(doing, FACTORS.index(factor), len(FACTORS))


def _mean_overlaps(
    trial: Trial, recipe: Recipe, standing: list[int], factor: float, effort: Effort
) -> Steps[Floats]:
    """Under the same draws as firmness has at this factor."""
    totals = means = np.zeros(len(standing))
    for done, draw in enumerate(draws_of(recipe, Ranges(factor=factor, draws=effort.draws)), 1):
        yield Progress("Trying other weights", done, effort.draws)
        totals = totals + trial.overlaps(draw, standing)
        means = totals / done
        if _is_settled(means, done, effort):
            break
    return means


def _is_settled(means: Floats, done: int, effort: Effort) -> bool:
    """By Chernoff's bound, on these draws and on the rest, were their mean just at the line."""
    left = effort.draws - done
    if not left:
        return True
    needed = (LEAST_OVERLAP * effort.draws - means * done) / left
    surprise = done * _divergence(means) + left * _divergence(needed)
    return bool((surprise > -math.log(effort.risk)).all())


def _divergence(means: Floats) -> Floats:
    """From the line. It is infinite for a mean that overlaps cannot have."""
    from scipy.special import rel_entr

    return np.asarray(rel_entr(means, LEAST_OVERLAP) + rel_entr(1 - means, 1 - LEAST_OVERLAP))
