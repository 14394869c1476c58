"""The movement that owes nothing to the weights or the scaler: another seed, or other rows."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import jaccards, moved_between, overlap_of
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

SEEDS = 20
RESAMPLES = 100
MOST_RESAMPLED = 100_000
# Hennig's bands for the mean Jaccard overlap.
HIGHLY_STABLE, STABLE, DOUBTFUL = 0.85, 0.75, 0.6


@dataclass(frozen=True)
class Noise:
    # The share of customers moved, in each run.
    by_seed: list[float]
    by_resampling: list[float]
    stability: dict[int, float]  # by segment; one that no resample drew is missing
    resampled_rows: int


def stability_text(jaccard: float | None) -> str:
    if jaccard is None:
        return "never drawn"
    bands = ((HIGHLY_STABLE, "highly stable"), (STABLE, "stable"), (DOUBTFUL, "doubtful"))
    word = next((word for least, word in bands if jaccard >= least), "not to be trusted")
    return f"{jaccard:.2f}, {word}"


def noise_job(study: Study, now: Segmentation) -> Job[Noise]:
    return study.jobs.get(_noise, study, now.recipe.essentials(), now.numbers, light=True)


def _noise(study: Study, recipe: Recipe, numbers: tuple[int, ...]) -> Steps[Noise]:
    now = study.segment(recipe, numbers)
    labels, space = now.partition.labels + np.uint8(1), now.space
    by_seed, everyone = [], weighted.total(len(labels), space.case_weights)
    for done in range(SEEDS):
        yield Progress(f"Trying {SEEDS} other seeds", done, SEEDS)
        found = space.problem.reseeded(recipe.seed + 1 + done).solve(now.weights, recipe.k)
        by_seed.append(
            moved_between(labels, found.labels + np.uint8(1), space.case_weights) / everyone
        )
    size = min(len(labels), MOST_RESAMPLED)
    by_resampling, stability = yield from resampling(now, RESAMPLES, size)
    return Noise(by_seed, by_resampling, stability, size)


def resampling(
    now: Segmentation, resamples: int, size: int
) -> Steps[tuple[list[float], dict[int, float]]]:
    """The share that each resample moves, and each segment's mean Jaccard with its best match."""
    labels, rng = now.partition.labels + np.uint8(1), np.random.default_rng(now.recipe.seed)
    moved = []
    best: dict[int, list[float]] = {}
    for done in range(resamples):
        yield Progress(f"Resampling the rows {resamples} times", done, resamples)
        rows = now.space.problem.order[np.sort(rng.integers(len(labels), size=size))]
        found = now.space.problem.on_rows(rows).solve(now.weights, now.recipe.k)
        # A row that was drawn twice is still one customer.
        once = np.flatnonzero(np.diff(rows, prepend=-1))
        before, after = labels[rows[once]], found.labels[once] + np.uint8(1)
        weights = weighted.take(now.space.case_weights, rows[once])
        moved.append(moved_between(before, after, weights) / weighted.total(len(once), weights))
        overlap = overlap_of(before, after, weights)
        for label, number in enumerate(now.numbers, 1):
            if overlap[label].any():
                best.setdefault(number, []).append(float(jaccards(overlap, label).max()))
    return moved, {number: round(float(np.mean(each)), 2) for number, each in sorted(best.items())}
