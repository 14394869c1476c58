"""The real result beside the same method's cut through data that has no groups."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.explaining.thumbnails import Thumbnail, plane_between, thumbnail_of
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.scores import SCORED_ROWS, silhouettes
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.blob import Blob
from commensura.clustering.robustness.representative import representative

COPIES = 8


@dataclass(frozen=True)
class Trial:
    silhouettes: list[float]  # of each copy
    picture: Thumbnail  # of the first

    @property
    def silhouette(self) -> float:
        return float(np.mean(self.silhouettes))


@dataclass(frozen=True)
class Controls:
    real: Trial
    shuffled: Trial
    blob: Trial

    @property
    def trials(self) -> dict[str, Trial]:
        return {"real": self.real, "shuffled": self.shuffled, "blob": self.blob}


def controls_job(study: Study, now: Segmentation, copies: int = COPIES) -> Job[Controls]:
    return study.jobs.get(_controls, study, now.recipe.essentials(), now.numbers, copies)


def _controls(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], copies: int
) -> Steps[Controls]:
    now = study.segment(recipe, numbers)
    problem, rows = representative(now.space, SCORED_ROWS)
    k = len(numbers) - len(recipe.aside)
    rng, real = np.random.default_rng(recipe.seed), problem.coordinates

    def trial_of(runs: list[tuple[Floats, Labels]]) -> Steps[Trial]:
        scores = []
        for done, (coordinates, labels) in enumerate(runs):
            yield Progress("Scoring the controls", done, len(runs))
            scores.append(float(silhouettes(coordinates.T * now.weights, labels).mean()))
        coordinates, labels = runs[0]
        # Groups beyond the real result's have no number of their own.
        segments = np.array(numbers, np.uint8).take(labels, mode="clip")
        plane = plane_between(coordinates, now.weights, labels)
        return Trial(scores, thumbnail_of(coordinates, now.weights, plane, segments))

    def control(draw: Callable[[], Floats]) -> Steps[Trial]:
        runs = []
        for done in range(copies):
            yield Progress("Clustering data with no groups", done, copies)
            copy = problem.on_coordinates(draw())
            runs.append((copy.coordinates, copy.solve(now.weights, k).labels))
        return (yield from trial_of(runs))

    def shuffle() -> Floats:
        """A category's dimensions move together."""
        return np.vstack([rng.permutation(real[each], axis=1) for each in now.space.dims.values()])

    yield Progress("Shaping a single blob", 0, 1)
    blob = Blob.like(real, now.space.dims.values())
    return Controls(
        (yield from trial_of([(real, now.partition.labels[rows])])),
        (yield from control(shuffle)),
        (yield from control(lambda: blob.draw(len(rows), rng))),
    )
