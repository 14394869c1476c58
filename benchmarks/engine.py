"""Re-clustering beside scikit-learn's ten starts: time, objective and false steps."""

from dataclasses import dataclass, field
from time import perf_counter

import numpy as np
from sklearn.cluster import KMeans

from benchmarks import report
from benchmarks.tables import SHAPES, SIZES, public_studies, synthetic_study
from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.methods.kmeans.nearest import assign
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.study import Study

POSITIONS = 41
SWEPT_VARIABLES = 3
FALSE_STEP = 0.001


@dataclass
class Sweep:
    """One solver's answers as one weight moves. Both are scored by the same arithmetic."""

    seconds: list[float] = field(default_factory=list)
    weights: list[Floats] = field(default_factory=list)
    spreads: list[Floats] = field(default_factory=list)  # within segments, by dimension

    def record(self, start: float, labels: Labels, coordinates: Floats, weights: Floats) -> None:
        self.seconds.append(perf_counter() - start)
        sizes = np.maximum(np.bincount(labels), 1)
        means = (np.bincount(labels, line) / sizes for line in coordinates)
        spreads = [
            ((line - at[labels]) ** 2).sum() for line, at in zip(coordinates, means, strict=True)
        ]
        self.spreads.append(np.array(spreads))
        self.weights.append(weights)

    @property
    def scores(self) -> Floats:
        """[weights of a position, partition of a position]"""
        return np.array(self.weights) ** 2 @ np.array(self.spreads).T

    @property
    def false_steps(self) -> int:
        return sum(
            bool(scores[max(0, at - 1) : at + 2].min() < (1 - FALSE_STEP) * scores[at])
            for at, scores in enumerate(self.scores)
        )


def sweep(study: Study, recipe: Recipe, column: str, positions: int) -> tuple[Sweep, Sweep]:
    space = study.segment(recipe.with_variable(column, weight=3)).space
    recipes = [recipe.with_variable(column, weight=w) for w in np.geomspace(0.5, 2, positions)]
    ours, theirs = Sweep(), Sweep()
    for each in recipes:
        start, weights = perf_counter(), space.weights(each)
        ours.record(
            start,
            space.problem.solver.partition(weights, each.k).labels,
            space.coordinates,
            weights,
        )
    for weights in ours.weights:
        weighted = np.ascontiguousarray(space.coordinates.T * weights)
        start = perf_counter()
        labels = KMeans(recipe.k, n_init=10, random_state=0).fit(weighted).labels_
        theirs.record(start, labels, space.coordinates, weights)
    return ours, theirs


@dataclass(frozen=True)
class Compared:
    ours: float  # median seconds
    theirs: float
    excess: Floats  # of our objective over theirs, at each position
    false_steps: list[int]  # ours, then theirs

    def cells(self) -> list[str]:
        times = map(report.milliseconds, (self.theirs, self.ours))
        excess = f"{self.excess.mean():+.3%} / {self.excess.max():+.3%}"
        return [*times, f"{self.theirs / self.ours:.1f}x", excess]


def compared(study: Study, recipe: Recipe, variables: int, positions: int) -> Compared:
    pairs = [sweep(study, recipe, each.column, positions) for each in recipe.in_use[:variables]]
    sides = list(zip(*pairs, strict=True))
    ours, theirs = (float(np.median([each.seconds for each in side])) for side in sides)
    excess = np.concatenate([a.scores.diagonal() / b.scores.diagonal() - 1 for a, b in pairs])
    return Compared(
        ours, theirs, excess, [sum(each.false_steps for each in side) for side in sides]
    )


def one_pass(study: Study, recipe: Recipe) -> float:
    """The floor: labelling every row once, given the right centres."""
    result, seconds = study.segment(recipe), []
    for _ in range(9):
        start = perf_counter()
        assign(result.space.coordinates, result.weights, result.partition.centres)
        seconds.append(perf_counter() - start)
    return float(np.median(seconds))


def run() -> None:
    titles = ("Table", "Ten starts", "Commensura", "Ratio", "Objective above theirs, mean / worst")
    report.header(*titles, "Times one pass")
    for rows in SIZES:
        for shape in SHAPES:
            study, recipe = synthetic_study(rows, shape)
            found = compared(
                study, recipe, 1, 21 if rows <= 10_000 else 9 if rows <= 100_000 else 5
            )
            report.row(
                f"{rows:,} {shape}", *found.cells(), f"{found.ours / one_pass(study, recipe):.1f}"
            )
    report.header(*titles, "False steps, ours / theirs")
    for name, study, recipe in public_studies():
        found = compared(study, recipe, SWEPT_VARIABLES, POSITIONS)
        report.row(name, *found.cells(), " / ".join(map(str, found.false_steps)))
