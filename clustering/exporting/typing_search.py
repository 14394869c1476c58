"""The best rule found for each number of questions, and how it does on rows that it never saw."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.row_order import among
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import counted, percent
from commensura.clustering.explaining.names import FEWEST_DESCRIBED
from commensura.clustering.exporting.typing_rule import (
    Question,
    Scorer,
    TypingRule,
    best_scoring,
    question_for,
)
from commensura.clustering.exporting.typing_scorers import fit_boxes, fit_points, standardised
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

MOST_QUESTIONS = 20
MOST_CANDIDATES = 40
ROWS_USED = 10_000
# However rare a segment is, this many of its rows are among those that fit a rule.
FITTED_AT_LEAST = 20
TO_FIT, TO_CHOOSE = 0.6, 0.15  # the rest are held out
# The usual rule is the shortest that places these shares of everyone and of the average segment.
ENOUGH, TYPICAL_ENOUGH = 0.8, 0.7
NEARLY_THE_BEST = 0.02
EVERY_ROW = slice(None)


@dataclass(frozen=True)
class TypingRules:
    rules: tuple[TypingRule, ...]  # with one question, with two, and so on
    usual: int  # questions

    def asking(self, questions: int | None) -> TypingRule:
        if questions is not None and not 1 <= questions <= len(self.rules):
            raise InputError(f"This typing tool can ask from 1 to {len(self.rules)} questions.")
        return self.rules[(questions or self.usual) - 1]


def accuracy_sentence(rule: TypingRule) -> str:
    return (
        f"With {counted(len(rule.questions), 'question')}, it gives {percent(rule.accuracy)} of "
        f"{counted(sum(rule.tested.values()), 'held-out customer')} their own segment. "
        f"Guessing the largest segment would give {percent(rule.by_guessing)}."
    )


def typing_job(study: Study, now: Segmentation) -> Job[TypingRules]:
    return study.jobs.get(_search, study, now.recipe.essentials(), now.numbers, light=True)


@dataclass(frozen=True, eq=False)
class _Part:
    """Some rows: their segments, and their features for each question."""

    segments: Labels
    answers: dict[Question, Floats]
    case_weights: CaseWeights

    def features(self, questions: list[Question]) -> Floats:
        return np.hstack([self.answers[each] for each in questions])

    def placed(self, questions: list[Question], scorer: Scorer) -> Flags:
        """The rows that a rule gets right."""
        return np.asarray(best_scoring(scorer, self.features(questions)) == self.segments)

    def masses(self, rows: Flags | slice = EVERY_ROW) -> dict[int, float]:
        """The case weight of these rows, or their count, in each of the part's segments."""
        weights, numbers = weighted.take(self.case_weights, rows), _counts(self.segments)
        totals = weighted.bincount(self.segments[rows], weights, max(numbers) + 1)
        return {number: float(totals[number]) for number in numbers}


def _search(study: Study, recipe: Recipe, numbers: tuple[int, ...]) -> Steps[TypingRules]:
    yield Progress("Choosing questions")
    now = study.segment(recipe, numbers)
    parts, candidates, case_weights = _split(now), [], study.table.case_weights
    for name in _variables(now):
        column, scale = study.table[name], now.space.scale_of(name)
        if question := question_for(column, scale, parts[0], FEWEST_DESCRIBED, case_weights):
            candidates.append(question)
    if not candidates:
        raise InputError("There are too few customers to make a typing tool from.")
    candidates.sort(key=lambda each: -_separation(each, parts[0], now.segments))
    del candidates[MOST_CANDIDATES:]
    fitting, choosing, held_out = (
        _Part(
            now.segments[rows],
            {q: q.features(q.column.values[rows]) for q in candidates},
            weighted.take(case_weights, rows),
        )
        for rows in parts
    )
    rules, merits = [], []
    most, by_tree = min(MOST_QUESTIONS, len(candidates)), _by_importance(fitting)
    for count, asked in zip(range(1, most + 1), _forward(fitting), strict=False):
        yield Progress("Choosing questions", count - 1, most)
        boxes, _ = fit_boxes(
            fitting.features(by_tree[:count]),
            fitting.segments,
            FEWEST_DESCRIBED,
            fitting.case_weights,
        )
        rivals: list[tuple[list[Question], Scorer]] = [
            (asked, fit_points(fitting.features(asked), fitting.segments, fitting.case_weights)),
            (by_tree[:count], boxes),
        ]
        questions, scorer = max(
            rivals, key=lambda rival: sum(choosing.masses(choosing.placed(*rival)).values())
        )
        # The few rows that choose can flatter a rule by luck, and those that fit it by design.
        merits.append(
            min(_merit(part, part.placed(questions, scorer)) for part in (fitting, choosing))
        )
        is_right = held_out.placed(questions, scorer)
        tested, right = _counts(held_out.segments), _counts(held_out.segments[is_right])
        placed = {number: right.get(number, 0) for number in tested}
        masses = held_out.masses(), held_out.masses(is_right)
        rules.append(TypingRule(tuple(questions), scorer, tested, placed, *masses))
    wanted = min(ENOUGH, max(merits) - NEARLY_THE_BEST)
    return TypingRules(tuple(rules), 1 + int(np.argmax(np.array(merits) >= wanted)))


def _variables(now: Segmentation) -> list[str]:
    """With those that found a segment that is set aside."""
    recipes = [now.recipe, *(each.recipe for each in now.recipe.aside)]
    names = dict.fromkeys(name for recipe in recipes for name in recipe.weights)
    return [name for name in names if name != now.recipe.outcome]


def _split(now: Segmentation) -> list[Indices]:
    """Rows to fit rules, to choose among them, and to test them. Each has every segment."""
    sizes = {number: size for number, size in now.sizes.items() if size >= FEWEST_DESCRIBED}
    if len(sizes) < 2:
        raise InputError(
            f"A typing tool needs two segments of at least {FEWEST_DESCRIBED} customers."
        )
    rng, share = np.random.default_rng(0), min(1.0, ROWS_USED / sum(sizes.values()))
    pieces, order = [], now.space.ordered_rows
    for number, size in sizes.items():
        rows = rng.permutation(among(order, now.segments == number))
        tested, chosen_by = (
            max(1, round(size * share * each)) for each in (1 - TO_FIT - TO_CHOOSE, TO_CHOOSE)
        )
        fitted = max(FITTED_AT_LEAST, round(size * share) - tested - chosen_by)
        pieces.append(np.split(rows, np.cumsum([tested, chosen_by, fitted]))[2::-1])
    return [np.concatenate(each) for each in zip(*pieces, strict=True)]


def _counts(segments: Labels) -> dict[int, int]:
    return {number: int(count) for number, count in enumerate(np.bincount(segments)) if count}


def _merit(part: _Part, is_right: Flags) -> float:
    """The share placed. It counts for less if the smaller segments are missed."""
    right, tried = part.masses(is_right), part.masses()
    typical = float(np.mean([right[number] / mass for number, mass in tried.items()]))
    return min(sum(right.values()) / sum(tried.values()), typical + ENOUGH - TYPICAL_ENOUGH)


def _separation(question: Question, rows: Indices, segments: Labels) -> float:
    """The share of a question's variance that lies between the segments."""
    features, own = question.features(question.column.values[rows]), segments[rows]
    centred = features - features.mean(axis=0)
    between = sum((centred[own == n].sum(axis=0) ** 2).sum() / c for n, c in _counts(own).items())
    return float(between / ((centred**2).sum() or 1.0))


def _by_importance(part: _Part) -> list[Question]:
    """To one tree that may ask them all."""
    questions = list(part.answers)
    _, importances = fit_boxes(
        part.features(questions), part.segments, FEWEST_DESCRIBED, part.case_weights
    )
    starts = np.cumsum([0, *(each.width for each in questions[:-1])])
    return [questions[at] for at in np.argsort(-np.add.reduceat(importances, starts), stable=True)]


def _forward(part: _Part) -> Iterator[list[Question]]:
    """Adds whichever question lets linear discriminants, which are quick, place the most rows."""
    questions = list(part.answers)
    standard = standardised(part.features(questions))[0]
    owners = np.repeat(np.arange(len(questions)), [each.width for each in questions])
    groups = np.unique(part.segments, return_inverse=True)[1]
    mass = np.ones(len(groups)) if part.case_weights is None else part.case_weights
    sizes = np.bincount(groups, mass)
    members = (groups == at for at in range(len(sizes)))
    means = np.array([np.average(standard[each], 0, mass[each]) for each in members])
    residuals = (standard - means[groups]) * np.sqrt(mass)[:, None]
    # The ridge allows for a level that is the whole of a segment, and for columns that repeat.
    within = residuals.T @ residuals / mass.sum() + 0.01 * np.eye(len(owners))

    def placed(chosen: list[int]) -> float:
        dims = np.flatnonzero(np.isin(owners, chosen))
        weights = np.linalg.solve(within[np.ix_(dims, dims)], means[:, dims].T)
        starts = np.log(sizes) - (means[:, dims].T * weights).sum(axis=0) / 2
        return float(mass[(standard[:, dims] @ weights + starts).argmax(axis=1) == groups].sum())

    chosen: list[int] = []
    while rest := [at for at in range(len(questions)) if at not in chosen]:
        chosen.append(max(rest, key=lambda at: placed([*chosen, at])))
        yield [questions[at] for at in chosen]
