"""How many segments: how far they hold, the scree plot, silhouettes, the gap, and the splits."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.jobs import Job, Progress, Steps, awaited
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import compare, overlap_of
from commensura.clustering.results.scores import SCORED_ROWS, silhouettes
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.holding import Extent, Holding, holding_job
from commensura.clustering.robustness.representative import representative

USUAL_MOST = 10
REFERENCES = 10
GAP_ROWS = 1500


@dataclass(frozen=True)
class Ladder:
    """The same recipe at each k."""

    objectives: dict[int, float]
    silhouettes: dict[int, float]
    # These two are by case weight.
    sizes: dict[int, dict[int, float]]  # numbered to match the present result
    flows: dict[int, Floats]  # from k − 1 to k: rows by [number before, number after]
    scored_rows: int


@dataclass(frozen=True)
class Gaps:
    gaps: dict[int, float]
    errors: dict[int, float]
    rows: int

    @property
    def best(self) -> int | None:
        """None if it is still rising at the last k tried."""
        gaps, errors = self.gaps, self.errors
        return next((k for k, up in pairwise(gaps) if gaps[k] >= gaps[up] - errors[up]), None)


def elbow_of(objectives: dict[int, float]) -> int | None:
    """On a log scale, the k that lies furthest below the line from the first to the last."""
    ks = [k for k, spread in objectives.items() if spread > 1e-12 * max(objectives.values())]
    if len(ks) < 3:
        return None
    heights = np.log([objectives[k] for k in ks])
    sag = np.linspace(heights[0], heights[-1], len(ks)) - heights
    return ks[int(sag.argmax())] if sag.max() > 1e-9 else None


def _ks(now: Segmentation) -> range:
    most = min(max(USUAL_MOST, now.recipe.k + 2), MOST_SEGMENTS, now.space.problem.most_groups)
    return range(len(now.recipe.aside) + 1, most + 1)


def ladder_job(study: Study, now: Segmentation) -> Job[Ladder]:
    return study.jobs.get(_ladder, study, now.recipe.essentials(), now.numbers)


def _ladder(study: Study, recipe: Recipe, numbers: tuple[int, ...]) -> Steps[Ladder]:
    now = study.segment(recipe, numbers)
    ks, rows, scores = _ks(now), now.space.problem.sample(SCORED_ROWS), {}
    results: dict[int, Segmentation] = {}
    points = now.space.coordinates[:, rows].T * now.weights
    scored_weights, case_weights = (
        weighted.take(now.space.case_weights, rows),
        study.table.case_weights,
    )
    for done, k in enumerate(sorted(ks, key=lambda k: abs(k - recipe.k))):
        yield Progress("Trying each number of segments", done, len(ks))
        # Each takes its numbers from its neighbour on the way to the present k.
        nearer = results.get(k + (1 if k < recipe.k else -1), now)
        results[k] = compare(nearer, study.segment(recipe.but(k=k))).now
        if len(results[k].numbers) > 1:
            widths = silhouettes(points, results[k].partition.labels[rows], scored_weights)
            scores[k] = weighted.mean(widths, scored_weights)
    unit = 1.0 if case_weights is None else weighted.one_row(case_weights)
    return Ladder(
        {k: results[k].partition.objective for k in ks},
        dict(sorted(scores.items())),
        {k: results[k].weighted_sizes for k in ks},
        {
            k: unit * overlap_of(results[k - 1].segments, results[k].segments, case_weights)
            for k in ks[1:]
        },
        len(rows),
    )


def holdings_job(study: Study, now: Segmentation, in_full: bool) -> Job[dict[int, Holding]]:
    """At each k, by falling size. Unless in full, only how far the weakest holds is final."""
    ks = _ks(now)
    recipe = now.recipe.essentials().but(k=ks.start)
    return study.jobs.get(_holdings, study, recipe, ks[1:], in_full, light=True)


def _holdings(study: Study, recipe: Recipe, ks: range, in_full: bool) -> Steps[dict[int, Holding]]:
    extent: Extent = "each" if in_full else "weakest"
    holdings = {}
    for done, k in enumerate(ks):
        progress = Progress(f"Trying other weights on {k} segments", done, len(ks))
        holdings[k] = yield from awaited(holding_job(study, recipe.but(k=k), (), extent), progress)
    return holdings


def gaps_job(study: Study, now: Segmentation) -> Job[Gaps]:
    recipe = now.recipe.essentials().but(k=_ks(now).start)
    return study.jobs.get(_gaps, study, recipe, _ks(now), light=True)


def _gaps(study: Study, recipe: Recipe, ks: range) -> Steps[Gaps]:
    """Tibshirani's, against uniform data in the box of the principal axes."""
    space = study.space(recipe)
    problem, weights = representative(space, GAP_ROWS)[0], space.weights(recipe)
    aside, rng = len(recipe.aside), np.random.default_rng(recipe.seed)
    # With a segment for every different row nothing is left over, and its logarithm is no number.
    tried = [k for k in ks if k - aside < problem.most_groups or k == ks.start]
    points = problem.points(slice(None), weights)
    axes = np.linalg.svd(points, full_matrices=False)[2]
    turned = points @ axes.T
    logs: list[Floats] = []
    for done in range(REFERENCES + 1):
        uniform = rng.uniform(turned.min(axis=0), turned.max(axis=0), turned.shape) @ axes
        each, spreads = problem.on_coordinates((uniform if done else points).T), []
        for k in tried:
            yield Progress("Clustering uniform data, for the gap statistic", done, REFERENCES + 1)
            spreads.append(each.solve(np.ones(len(weights)), k - aside).objective)
        logs.append(np.log(np.maximum(spreads, 1e-300)))
    gaps = np.mean(logs[1:], axis=0) - logs[0]
    errors = np.std(logs[1:], axis=0) * np.sqrt(1 + 1 / REFERENCES)
    by_k = (dict(zip(tried, each.tolist(), strict=True)) for each in (gaps, errors))
    return Gaps(next(by_k), next(by_k), problem.rows)
