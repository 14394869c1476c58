"""The movement that owes nothing to the weights or the scaler: another seed, or other rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.jobs import Job, Progress, Steps, awaited
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import jaccards, moved_between, overlap_of
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.survival import DOUBTFUL, HIGHLY_STABLE, STABLE, Survival

SEEDS = 20
RESAMPLES = 100
MOST_RESAMPLED = 100_000
SURVIVAL = Survival(RESAMPLES, certainty=3)


@dataclass(frozen=True)
class Resamples:
    """The runs so far."""

    size: int
    moved: list[float] = field(default_factory=list)  # the share of customers, in each run
    # Each segment's overlap with its best match, in the runs that drew any of it.
    best: list[dict[int, float]] = field(default_factory=list)

    @property
    def stability(self) -> dict[int, float]:
        """The mean overlap, by segment. One that no resample drew is missing."""
        return {
            number: round(float(np.mean([run[number] for run in self.best if number in run])), 2)
            for number in sorted(set().union(*self.best))
        }


def stability_text(jaccard: float | None) -> str:
    if jaccard is None:
        return "never drawn"
    bands = ((HIGHLY_STABLE, "highly stable"), (STABLE, "stable"), (DOUBTFUL, "doubtful"))
    word = next((word for least, word in bands if jaccard >= least), "not to be trusted")
    return f"{jaccard:.2f}, {word}"


def seeds_job(study: Study, now: Segmentation) -> Job[list[float]]:
    """The share of customers that each other seed moves."""
    return study.jobs.get(_seeds, study, now.recipe.essentials(), light=True)


def _seeds(study: Study, recipe: Recipe) -> Steps[list[float]]:
    now = study.segment(recipe)
    labels, space = now.partition.labels + np.uint8(1), now.space
    moved, everyone = [], weighted.total(len(labels), space.case_weights)
    for done in range(SEEDS):
        yield Progress(f"Trying {SEEDS} other seeds", done, SEEDS)
        found = space.problem.reseeded(recipe.seed + 1 + done).solve(now.weights, recipe.k)
        moved.append(
            moved_between(labels, found.labels + np.uint8(1), space.case_weights) / everyone
        )
    return moved


def survivors_job(study: Study, now: Segmentation) -> Job[tuple[list[int], Resamples]]:
    """The segments that are stable, and the first resamples, which were enough to tell."""
    return study.jobs.get(_survivors, study, now.recipe.essentials(), now.numbers, light=True)


def _survivors(
    study: Study, recipe: Recipe, numbers: tuple[int, ...]
) -> Steps[tuple[list[int], Resamples]]:
    now = study.segment(recipe, numbers)
    runs = Resamples(min(len(now.partition.labels), MOST_RESAMPLED))
    overlaps = _extended(runs, now, RESAMPLES)
    survives = yield from SURVIVAL.judged(overlaps, "Resampling the rows", until_one_fails=False)
    return [now.numbers[at] for at in np.flatnonzero(survives)], runs


def resamples_job(study: Study, now: Segmentation) -> Job[Resamples]:
    return study.jobs.get(_resamples, study, now.recipe.essentials(), now.numbers, light=True)


def _resamples(study: Study, recipe: Recipe, numbers: tuple[int, ...]) -> Steps[Resamples]:
    now = study.segment(recipe, numbers)
    _, first = yield from awaited(survivors_job(study, now))
    return (yield from resampling(now, RESAMPLES, first))


def resampling(now: Segmentation, resamples: int, first: Resamples) -> Steps[Resamples]:
    """Goes on from the `first` runs."""
    runs = Resamples(first.size, list(first.moved), list(first.best))
    doing = f"Resampling the rows {resamples} times"
    yield Progress(doing, len(runs.moved), resamples)
    for _ in _extended(runs, now, resamples):
        yield Progress(doing, len(runs.moved), resamples)
    return runs


def _extended(runs: Resamples, now: Segmentation, resamples: int) -> Iterator[Floats]:
    """Adds one run at a time, and gives its overlaps in the order of the segments' groups."""
    problem, labels = now.space.problem, now.partition.labels + np.uint8(1)
    rng = np.random.default_rng(now.recipe.seed)
    drawn = (rng.integers(len(labels), size=runs.size) for _ in range(resamples))
    for places in islice(drawn, len(runs.moved), None):
        rows = problem.order[np.sort(places)]
        found = problem.on_rows(rows).solve(now.weights, now.recipe.k)
        # A row that was drawn twice is still one customer.
        once = np.flatnonzero(np.diff(rows, prepend=-1))
        before, after = labels[rows[once]], found.labels[once] + np.uint8(1)
        weights = weighted.take(problem.case_weights, rows[once])
        overlap = overlap_of(before, after, weights)
        best = {
            number: float(jaccards(overlap, label).max())
            for label, number in enumerate(now.numbers, 1)
            if overlap[label].any()
        }
        moved = moved_between(before, after, weights)
        runs.moved.append(moved / weighted.total(len(once), weights))
        runs.best.append(best)
        yield np.array([best.get(number, np.nan) for number in now.numbers])
