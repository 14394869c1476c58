"""Re-clustering beside scikit-learn's ten starts: time, objective and false steps."""

from dataclasses import dataclass, field
from time import perf_counter

import numpy as np
from sklearn.cluster import KMeans

from benchmarks import report
from benchmarks.tables import SHAPES, SIZES, public_studies, synthetic_study
from clustering.arrays import Floats, Labels
from clustering.recipe import Recipe
from clustering.study import Study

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


def measure(name: str, study: Study, recipe: Recipe, variables: int, positions: int) -> None:
    pairs = [sweep(study, recipe, each.column, positions) for each in recipe.in_use[:variables]]
    sides = list(zip(*pairs, strict=True))
    ours, theirs = (float(np.median([each.seconds for each in side])) for side in sides)
    excess = np.concatenate([a.scores.diagonal() / b.scores.diagonal() - 1 for a, b in pairs])
    false = [sum(each.false_steps for each in side) for side in sides]
    report.row(
        name,
        report.milliseconds(theirs),
        report.milliseconds(ours),
        f"{theirs / ours:.1f}x",
        f"{excess.mean():+.3%} / {excess.max():+.3%}",
        *([f"{false[0]} / {false[1]}"] if positions == POSITIONS else []),
    )


def run() -> None:
    titles = ("Table", "Ten starts", "Commensura", "Ratio", "Objective above theirs, mean / worst")
    report.header(*titles)
    for rows in SIZES:
        for shape in SHAPES:
            positions = 21 if rows <= 10_000 else 9 if rows <= 100_000 else 4
            measure(f"{rows:,} {shape}", *synthetic_study(rows, shape), 1, positions)
    report.header(*titles, "False steps, ours / theirs")
    for name, study, recipe in public_studies():
        measure(name, study, recipe, SWEPT_VARIABLES, POSITIONS)
