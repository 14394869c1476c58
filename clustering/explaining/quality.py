"""How tight and how separate the segments are, and who lies outside all of them."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, in_steps
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.row_order import among
from commensura.clustering.methods.medoids import Medoids
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.scores import SCORED_ROWS, silhouettes, squared_distances
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

SIZE_RULE = (0.05, 0.30)
# Tukey's far fence: this many interquartile ranges past the upper quartile.
FENCE = 3
OUTSIDERS_LISTED = 10


@dataclass(frozen=True)
class Score:
    size: int
    mass: float  # the size, by case weight
    variance: float  # the sum of squared distances to the centre
    to_centre: float  # the members' mean distance
    between_centres: float | None  # the mean distance to the other centres
    silhouette: float | None

    @property
    def average_variance(self) -> float:
        return self.variance / self.mass


@dataclass(frozen=True)
class Outsider:
    row: int
    distance: float
    times_usual: float  # its segment's mean distance
    column: str  # that holds most of the distance


@dataclass(frozen=True)
class Quality:
    segments: dict[int, Score]
    overall: Score
    scored_rows: int  # for the silhouettes
    typical: dict[int, int]  # a row for each segment
    outside: int
    furthest: list[Outsider]


def size_verdict(share: float, k: int) -> str:
    """With three segments or fewer, one must be over the upper bound, so it is not applied."""
    low, high = SIZE_RULE
    return "small" if share < low else "large" if share > high and k * high >= 1 else "fine"


def own_distances(now: Segmentation) -> Floats:
    labels, total = now.partition.labels, np.zeros(len(now.partition.labels))
    for line, centres, weight in zip(
        now.space.coordinates, now.partition.centres.T, now.weights, strict=True
    ):
        total += (weight * (line - centres.take(labels))) ** 2
    return np.sqrt(total)


def reaches(now: Segmentation, distances: Floats) -> Floats:
    """How far each group extends. A group of identical rows gets everyone's median distance."""
    case_weights = now.space.case_weights
    groups = (now.partition.labels == group for group in range(len(now.numbers)))
    low, high = np.array(
        [
            weighted.percentiles(distances[g], weighted.take(case_weights, g), [25, 75])
            for g in groups
        ]
    ).T
    usual = weighted.median(distances, case_weights)
    return np.asarray(np.maximum(high + FENCE * (high - low), usual) * (1 + 1e-9))


def outside_all(coordinates: Floats, weights: Floats, centres: Floats, reach: Floats) -> Flags:
    steps = (coordinates[:, rows] for rows in in_steps(*coordinates.shape))
    apart = (squared_distances(each, weights, centres) for each in steps)
    return np.concatenate([(each > reach**2).all(axis=1) for each in apart])


def quality_job(study: Study, now: Segmentation) -> Job[Quality]:
    return study.jobs.get(_quality, study, now.recipe.essentials(), now.numbers, light=True)


def _quality(study: Study, recipe: Recipe, numbers: tuple[int, ...]) -> Steps[Quality]:
    yield Progress("Measuring the segments", 0, 3)
    now = study.segment(recipe, numbers)
    labels, centres, k = now.partition.labels, now.partition.centres * now.weights, len(numbers)
    distances = own_distances(now)
    yield Progress("Measuring the segments", 1, 3)
    scored = now.space.problem.sample(SCORED_ROWS)
    scored_weights = weighted.take(now.space.case_weights, scored)
    points = now.space.coordinates[:, scored].T * now.weights
    widths = silhouettes(points, labels[scored], scored_weights)
    between = np.linalg.norm(centres[:, None] - centres, axis=2).sum(axis=1) / max(1, k - 1)

    def score(groups: list[int]) -> Score:
        members, is_scored = np.isin(labels, groups), np.isin(labels[scored], groups)
        own, weights = distances[members], weighted.take(now.space.case_weights, members)
        width = None
        if k > 1 and is_scored.any():
            width = weighted.mean(widths[is_scored], weighted.take(scored_weights, is_scored))
        return Score(
            len(own),
            weighted.total(len(own), weights),
            float(own @ (own if weights is None else own * weights)),
            weighted.mean(own, weights),
            float(between[groups].mean()) if k > 1 else None,
            width,
        )

    scores = dict(sorted((number, score([group])) for group, number in enumerate(numbers)))
    yield Progress("Measuring the segments", 2, 3)
    outside = among(
        now.space.problem.order,
        outside_all(
            now.space.coordinates, now.weights, now.partition.centres, reaches(now, distances)
        ),
    )
    furthest = outside[np.argsort(-distances[outside], kind="stable")[:OUTSIDERS_LISTED]].tolist()
    outsiders = [_outsider(now, at, scores) for at in furthest]
    overall = score(list(range(k)))
    return Quality(scores, overall, len(scored), _typical(now, distances), len(outside), outsiders)


def _outsider(now: Segmentation, at: int, scores: dict[int, Score]) -> Outsider:
    group = now.partition.labels[at]
    squares = ((now.space.coordinates[:, at] - now.partition.centres[group]) * now.weights) ** 2
    parts, distance = now.space.by_variable(squares), float(np.sqrt(squares.sum()))
    times_usual = distance / scores[now.numbers[group]].to_centre
    return Outsider(
        int(now.space.rows[at]), distance, times_usual, max(parts, key=parts.__getitem__)
    )


def _typical(now: Segmentation, distances: Floats) -> dict[int, int]:
    """The member nearest the centre, or the medoid. A filled gap would only seem typical."""
    gaps = sum(np.isnan(now.space.table[name].values) for name in now.space.scales)
    distances = distances + (distances.max() + 1) * np.asarray(gaps)[now.space.assigned]
    order = now.space.problem.order
    labels, distances = now.partition.labels[order], distances[order]
    found = {
        number: int(order[np.where(labels == group, distances, np.inf).argmin()])
        for group, number in enumerate(now.numbers)
    }
    if isinstance(medoids := now.partition.detail, Medoids):
        free = now.space.problem.free_rows
        found |= {number: int(free[medoids.rows[label]]) for label, number in now.number_of.items()}
    return {number: int(now.space.rows[at]) for number, at in sorted(found.items())}
