"""Weights from a user's judgements of which customers are alike."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.choosing.emphasis import Emphasis
from commensura.clustering.recipes import slider
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Study

MOST_JUDGEMENTS = 100
# The logarithm of a weight is thought to lie about this far from its present value.
DOUBT = 1.1
# How sharply an answer follows the ratio of two squared distances, and how often it is a slip.
SHARPNESS, SLIPS = 8.0, 0.01
WALKERS, ROUNDS, MOVES_A_ROUND = 200, 10, 25
TYPICAL_PAIRS, QUESTIONS_TRIED, QUESTIONS_KEPT = 200, 1500, 30
# Keeps two identical customers at a distance that has a logarithm.
NEARLY_NONE = 1e-12
SLIDER_STEP = np.log(slider.weight_at(1))

# Rows of the table: which of the last two is more like the first?
Question = tuple[int, int, int]


class Judgement(Frozen):
    """On rows of the table. `nearer`: the second is more like the first than the third is."""

    kind: Literal["alike", "different", "nearer"]
    rows: tuple[int, ...] = Field(min_length=2, max_length=3)

    def model_post_init(self, context: object) -> None:
        if {len(self.rows), len(set(self.rows))} != {3 if self.kind == "nearer" else 2}:
            raise InputError("Compare different customers: two, or one with two others.")

    def asks_the_same_as(self, other: "Judgement") -> bool:
        is_same_first = self.kind != "nearer" or self.rows[0] == other.rows[0]
        return is_same_first and set(self.rows) == set(other.rows)

    def fits(self, space: Space) -> bool:
        """All of its customers have a segment."""
        return all(0 <= row < len(space.assigned) and space.assigned[row] for row in self.rows)


@dataclass(frozen=True)
class Agreed:
    weights: dict[str, float]  # by slider
    honoured: int  # of the judgements
    honoured_before: int
    questions: tuple[Question, ...]  # the most telling first
    plausible: Recipe  # with the root mean square of each weight, over all that could agree

    @property
    def question(self) -> Question:
        return self.questions[0]


def agreeing_job(study: Study, recipe: Recipe, judgements: tuple[Judgement, ...]) -> Job[Agreed]:
    """`recipe` is where the user started, and should stay the same as judgements are added."""
    return study.jobs.get(_agree, study, recipe.essentials(), judgements, light=True)


def _agree(study: Study, recipe: Recipe, judgements: tuple[Judgement, ...]) -> Steps[Agreed]:
    """Draws many sets of weights near the present ones that fit the judgements.

    The most central of those that honour most is the answer.
    The next question is the one that they disagree on most.
    """
    luck = np.random.default_rng([recipe.seed, len(judgements)])
    judge = _Judge(study, recipe, judgements)
    shifts = luck.normal(0, DOUBT, (WALKERS, len(recipe.sliders)))
    for done in range(ROUNDS if judgements else 0):
        yield Progress("Finding weights that agree", done, ROUNDS)
        shifts = _walked(shifts, judge, (done + 1) / ROUNDS, luck)
    # Not the average itself, which can fall just short of an answer that many draws honour.
    pulls = np.array([0, 0.25, 0.5, 1])[:, None, None]
    middle = shifts.mean(axis=0)
    tried = (middle + pulls * (shifts - middle)).reshape(-1, len(middle))
    tried = np.rint(tried / SLIDER_STEP) * SLIDER_STEP
    honoured, before = judge.honoured(tried), int(judge.honoured(0 * tried[:1])[0])
    best = np.lexsort((((tried - middle) ** 2).sum(axis=1), -honoured))[0]
    found, after = recipe, before
    if honoured[best] > before:
        factors = dict(zip(recipe.sliders, np.exp(tried[best]).tolist(), strict=True))
        found, after = recipe.times(factors), int(honoured[best])
    weights = {name: slider.snapped(found.weight_of(name)) for name in recipe.sliders}
    reach = np.sqrt(np.exp(2 * shifts).mean(axis=0)).tolist()
    plausible = recipe.times(dict(zip(recipe.sliders, reach, strict=True)))
    return Agreed(weights, after, before, judge.questions(shifts, luck), plausible)


def deciding_variables(space: Space, recipe: Recipe, question: Question, most: int) -> list[str]:
    """Those on which the two are most unequally far from the first, in the table's order."""
    first, second, third = space.coordinates[:, np.searchsorted(space.rows, question)].T
    squares = (first - second) ** 2 - (first - third) ** 2
    starts = [dims.start for dims in space.dims.values()]
    gaps = np.abs(np.add.reduceat(squares * space.weights(recipe) ** 2, starts))
    names = list(space.dims)
    return [names[at] for at in sorted(np.argsort(-gaps, kind="stable")[:most])]


def _walked(shifts: Floats, judge: "_Judge", heed: float, luck: np.random.Generator) -> Floats:
    """Metropolis steps, each on a few of the weights, while heeding the judgements this much."""
    fit = judge.log_posterior(shifts, heed)
    for _ in range(MOVES_A_ROUND):
        is_moved = luck.random(shifts.shape) < max(0.1, min(1, 3 / shifts.shape[1]))
        tried = shifts + is_moved * luck.normal(size=shifts.shape) * luck.uniform(0.1, 1)
        tried_fit = judge.log_posterior(tried, heed)
        is_taken = np.log(luck.random(len(shifts))) < tried_fit - fit
        shifts, fit = np.where(is_taken[:, None], tried, shifts), np.where(is_taken, tried_fit, fit)
    return shifts


class _Judge:
    """Scores `shifts`: rows of logarithms by which each slider's weight is changed."""

    def __init__(self, study: Study, recipe: Recipe, judgements: tuple[Judgement, ...]) -> None:
        self._space = space = study.space(recipe)
        if space.problem.method.ignores_weights:
            raise InputError("This method ignores weights, so examples cannot set them.")
        if len(recipe.sliders) < 2:
            raise InputError("Examples weigh one variable against another. Switch a second on.")
        if len(space.rows) < 3 or len(judgements) > MOST_JUDGEMENTS:
            raise InputError(f"Examples take three customers, and up to {MOST_JUDGEMENTS} answers.")
        if not all(each.fits(space) for each in judgements):
            raise InputError("A customer with no segment cannot be an example.")
        self._emphasis, weights = Emphasis(space, recipe), space.weights(recipe)
        self._weights = weights / space.problem.reach(weights)
        named = [(each.rows[0], each.rows[1], each.rows[-1]) for each in judgements]
        first, second, third = np.searchsorted(space.rows, np.reshape(named, (-1, 3))).T
        self._near, self._far = self._apart(first, second), self._apart(first, third)
        self._kinds = np.array([each.kind for each in judgements], str)
        luck, size = np.random.default_rng(recipe.seed), (2, TYPICAL_PAIRS)
        order, counts = space.problem.order, space.case_weights
        pairs = luck.choice(order, size, p=None if counts is None else counts[order] / counts.sum())
        self._typical = self._apart(*pairs)
        # Two customers are alike if they are as close as the pairs that k segments can hold.
        self._alike_rank = TYPICAL_PAIRS // max(2, recipe.k)

    def _apart(self, first: Indices, second: Indices) -> Floats:
        """Squared distances at the present weights: (sliders, pairs)."""
        steps = self._space.coordinates[:, first] - self._space.coordinates[:, second]
        return self._emphasis.by_slider((steps * self._weights[:, None]) ** 2) + NEARLY_NONE

    def _margins(self, shifts: Floats) -> Floats:
        """(shifts, judgements), above zero where one is honoured."""
        factors = np.exp(2 * shifts)
        near, far = factors @ self._near, factors @ self._far
        if (self._kinds != "nearer").any():
            rank = self._alike_rank
            line = np.partition(factors @ self._typical, rank, axis=1)[:, [rank]]
            near = np.where(self._kinds == "different", line, near)
            far = np.where(self._kinds == "alike", line, far)
        return np.asarray(np.log(far / near))

    def honoured(self, shifts: Floats) -> Indices:
        return np.asarray((self._margins(shifts) > 0).sum(axis=1))

    def log_posterior(self, shifts: Floats, heed: float) -> Floats:
        fits = np.log(_chance(self._margins(shifts))).sum(axis=1)
        return np.asarray(heed * fits - (shifts**2).sum(axis=1) / (2 * DOUBT**2))

    def questions(self, shifts: Floats, luck: np.random.Generator) -> tuple[Question, ...]:
        """An answer tells most where each draw is sure of it, and they are evenly split."""
        rows = self._space.rows
        tried = luck.choice(self._space.problem.order, (3, QUESTIONS_TRIED))
        tried = tried[:, (tried != np.roll(tried, 1, axis=0)).all(axis=0)]
        near, far = (np.exp(2 * shifts) @ self._apart(tried[0], each) for each in tried[1:])
        chances = _chance(np.log(far / near))
        told = _entropy(chances.mean(axis=0)) - _entropy(chances).mean(axis=0)
        best = np.argsort(-told, kind="stable")[:QUESTIONS_KEPT]
        return tuple(map(tuple, rows[tried[:, best]].T.tolist()))


def _chance(margins: Floats) -> Floats:
    return np.asarray(0.5 + (0.5 - SLIPS) * np.tanh(SHARPNESS * margins / 2))


def _entropy(chances: Floats) -> Floats:
    return np.asarray(-chances * np.log(chances) - (1 - chances) * np.log(1 - chances))
