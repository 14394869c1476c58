"""A typing tool's rule: a few answers become features, and the highest score gives the segment."""

import math
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.scaling.outliers import caps_of, signed_log, transformed
from commensura.clustering.scaling.rulers import LinearRuler
from commensura.clustering.scaling.scales import NumberScale, Scale
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table

MOST_LEVELS = 60


@dataclass(frozen=True)
class NumberQuestion:
    """One feature: the number or date, with a gap filled, then capped, then logged."""

    column: Column
    fill: float
    usual: tuple[float, float]  # nine in ten answers lie within it
    caps: tuple[float, float] | None
    log: bool

    width = 1

    def features(self, values: Floats) -> Floats:
        filled = np.where(np.isnan(values), self.fill, values)
        return transformed(filled.clip(*self.caps) if self.caps else filled, self.log)[:, None]


@dataclass(frozen=True)
class LevelQuestion:
    """A 0/1 feature for each level offered, and one for any others. A gap has all at 0."""

    column: Column
    offered: tuple[int, ...]  # positions among the column's levels
    has_others: bool

    @property
    def width(self) -> int:
        return len(self.offered) + self.has_others

    @property
    def choices(self) -> list[str]:
        other = "(other)"
        while other in self.column.levels:
            other = f"({other})"
        named = [self.column.levels[at] for at in self.offered]
        return [*named, other] if self.has_others else named

    def features(self, values: Floats) -> Floats:
        matches = values[:, None] == np.array(self.offered)
        is_other = ~matches.any(axis=1) & ~np.isnan(values)
        return np.column_stack([matches, is_other])[:, : self.width].astype(np.float64)


Question = NumberQuestion | LevelQuestion


def question_for(
    column: Column, scale: Scale, rows: Indices, fewest: int, case_weights: CaseWeights = None
) -> Question | None:
    """From `rows` alone. None where under `fewest` of them could be told apart by it."""
    rows = rows[~np.isnan(column.values[rows])]
    values, weights = column.values[rows], weighted.take(case_weights, rows)
    if column.levels:
        counts = np.bincount(values.astype(np.intp), minlength=len(column.levels))
        commonest = np.argsort(-counts, kind="stable")[:MOST_LEVELS].tolist()
        offered = sorted(at for at in commonest if counts[at] >= fewest)
        # Held-out customers too must find an answer in the list.
        has_others = not np.isin(column.present, offered).all()
        return LevelQuestion(column, tuple(offered), has_others) if offered else None
    if len(values) < fewest or not np.ptp(values):
        return None
    assert isinstance(scale, NumberScale)
    # No figure is nearer an end than the `fewest`-th value, so none is an extreme customer's.
    edge = min(fewest, len(values) // 2)
    inner = np.sort(values)[[edge - 1, -edge]]
    usual = weighted.percentiles(values, weights, [5, 95, 50])
    figures = np.clip([*usual, *caps_of(values, weights)], *inner).tolist()
    decimals = 2 - math.floor(math.log10(figures[1] - figures[0] or np.ptp(values)))
    low, high, fill, *caps = (round(each, decimals) for each in figures)
    return NumberQuestion(
        column,
        fill,
        (low, high),
        (caps[0], caps[1]) if scale.caps and caps[0] < caps[1] else None,
        scale.log or (column.kind == "numeric" and _log_stands_in(scale, values)),
    )


def _log_stands_in(scale: NumberScale, values: Floats) -> bool:
    """For ranks, which a formula could follow only by listing the customers' values."""
    if isinstance(scale.scaler, LinearRuler):
        return False
    fits = np.asarray(np.corrcoef([scale.coordinates(values)[0], values, signed_log(values)]))
    return bool(fits[0, 2] > fits[0, 1])


@dataclass(frozen=True, eq=False)
class Points:
    """Each segment has points to start with, and points for each unit of each feature."""

    segments: Labels
    starts: Floats
    weights: Floats  # (segments, features)

    def scores(self, features: Floats) -> Floats:
        return self.starts + features @ self.weights.T


@dataclass(frozen=True, eq=False)
class Boxes:
    """A tree's leaves. A score counts the features within a box, so only one box has them all."""

    segments: Labels  # of each box
    over: Floats  # (boxes, features)
    up_to: Floats

    def scores(self, features: Floats) -> Floats:
        bounds = zip(self.over, self.up_to, strict=True)
        return np.column_stack(
            [((features > over) & (features <= up_to)).sum(axis=1) for over, up_to in bounds]
        )


Scorer = Points | Boxes


def best_scoring(scorer: Scorer, features: Floats) -> Labels:
    return np.asarray(scorer.segments[scorer.scores(features).argmax(axis=1)])


@dataclass(frozen=True, eq=False)
class TypingRule:
    questions: tuple[Question, ...]
    scorer: Scorer
    # By segment number: its held-out customers, and how many of them the rule placed in it.
    tested: dict[int, int]
    placed: dict[int, int]
    # The same, by case weight.
    tested_mass: dict[int, float]
    placed_mass: dict[int, float]

    @property
    def accuracy(self) -> float:
        return sum(self.placed_mass.values()) / sum(self.tested_mass.values())

    @property
    def by_guessing(self) -> float:
        """The accuracy of putting everyone in the largest segment."""
        return max(self.tested_mass.values()) / sum(self.tested_mass.values())

    def segments_of(self, table: Table) -> Labels:
        features = [each.features(table[each.column.name].values) for each in self.questions]
        return best_scoring(self.scorer, np.hstack(features))
