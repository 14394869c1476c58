"""Each segment against everyone, on every variable, in original units."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import percent
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import UNASSIGNED, Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.tables.column import GAP_LABEL, Column

MOST_LEVELS = 8
# A smaller z-score sets nothing apart.
NOTICEABLE = 0.1
# Nor does a share this small, both in the segment and overall.
RARE = 0.02
# A mean this small beside the column's typical value is what rounding left of zero.
ROUNDING = 1e-6
TYPICAL_OF = 1000


@dataclass(frozen=True)
class Base:
    """The customers behind a figure. With no case weights, all three numbers are their count."""

    count: int
    mass: float  # the sum of their case weights
    squares: float  # and of the squares of those

    @classmethod
    def of(cls, count: int, case_weights: CaseWeights) -> "Base":
        if case_weights is None:
            return cls(count, count, count)
        return cls(count, float(case_weights.sum()), float((case_weights**2).sum()))

    @property
    def effective(self) -> float:
        """Kish's effective size."""
        return self.mass**2 / self.squares


@dataclass(frozen=True)
class Trait:
    """A variable's mean, or one level's share. Gaps are left out of a mean."""

    column: Column
    level: str | None
    in_use: bool
    everyone: float
    spread: float  # everyone's standard deviation
    # By segment number. One with no value is missing.
    means: dict[int, float]
    quartiles: dict[int, tuple[float, float]]
    bases: dict[int, Base]  # the members behind each mean
    typical: float = 0.0  # the median size of a value, which no outlier can stretch
    variances: dict[int, float] = field(default_factory=dict)  # of a number, with n
    having: dict[int, int] = field(default_factory=dict)  # how many members have a level

    @property
    def title(self) -> str:
        return self.column.name if self.level is None else f"{self.column.name}: {self.level}"

    @property
    def is_share(self) -> bool:
        return self.level is not None or self.column.is_flag

    @property
    def is_rating(self) -> bool:
        """The mean place among ordered levels, counted from 1."""
        return self.level is None and bool(self.column.levels)

    def z(self, segment: int) -> float:
        gap = self.means.get(segment, self.everyone) - self.everyone
        return gap / self.spread if self.spread else 0.0

    def among(self, numbers: list[int]) -> "Trait | None":
        """As if these segments were everyone."""
        if len(numbers) in (0, len(self.means)):
            return self if numbers else None
        bases, means = {n: self.bases[n] for n in numbers}, {n: self.means[n] for n in numbers}
        rows, mass = sum(bases[n].count for n in numbers), sum(bases[n].mass for n in numbers)
        everyone = sum(means[n] * bases[n].mass for n in numbers) / mass
        squares = sum(
            bases[n].mass * (self.variances.get(n, 0) + (means[n] - everyone) ** 2) for n in numbers
        )
        variance = squares / mass * rows / max(1, rows - 1)
        spread = math.sqrt(variance if self.level is None else everyone * (1 - everyone))
        return replace(self, everyone=everyone, spread=spread, means=means, bases=bases)

    def text(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.is_share:
            return percent(value)
        if self.is_rating:
            return f"{value:.1f}"
        if abs(value) <= ROUNDING * self.typical:
            return self.column.text(0)
        if not self.spread:
            return self.column.text(value)
        # To about a hundredth of a standard deviation, and never under two figures.
        digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(self.spread)) + 3
        return self.column.text(value, max(2, min(3, digits), digits - 1))


def standing_out(traits: list[Trait], segment: int, most: int) -> list[Trait]:
    """By falling z-score. A category has one level: of equals, the commoner."""

    def rank(trait: Trait) -> tuple[float, bool, str]:
        z = trait.z(segment)
        return -round(abs(z), 9), z < 0, trait.title

    def is_telling(trait: Trait) -> bool:
        is_rare = trait.is_share and max(trait.means.get(segment, 0), trait.everyone) < RARE
        return abs(trait.z(segment)) >= NOTICEABLE and not is_rare

    ranked = sorted(traits, key=rank)
    best: dict[str, Trait] = {}
    for trait in filter(is_telling, ranked):
        best.setdefault(trait.column.name, trait)
    return list(best.values())[:most] or ranked[:1]


def profiles_job(
    study: Study, now: Segmentation, without: tuple[int, ...] = ()
) -> Job[list[Trait]]:
    """The segments in `without` have no part in any figure."""
    return study.jobs.get(_profiles, study, now.recipe.essentials(), now.numbers, without)


def _profiles(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], without: tuple[int, ...]
) -> Steps[list[Trait]]:
    now = study.segment(recipe, numbers)
    in_use, case_weights = now.space.scales, study.table.case_weights
    columns = [each for each in study.table.columns if each.usable or each.name in in_use]
    members = {n: rows for n, rows in members_of(now.segments).items() if n not in without}
    traits: list[Trait] = []
    if not members:
        return traits
    for done, column in enumerate(sorted(columns, key=lambda each: each.name not in in_use)):
        yield Progress("Describing the segments", done, len(columns))
        if _is_rated(column):
            places = {number: column.values[rows] + 1 for number, rows in members.items()}
            weights = _weights_of(members, case_weights)
            traits += _number(column, places, weights, column.name in in_use)
        traits += traits_of(column, members, column.name in in_use, case_weights=case_weights)
    return traits


def _is_rated(column: Column) -> bool:
    return column.kind == "ordinal" and len(column.levels) > 2


def members_of(segments: Labels) -> dict[int, Indices]:
    numbers = np.flatnonzero(np.bincount(segments)).tolist()
    return {n: np.flatnonzero(segments == n) for n in numbers if n != UNASSIGNED}


def traits_of(
    column: Column,
    members: dict[int, Indices],
    in_use: bool,
    every_level: bool = False,
    case_weights: CaseWeights = None,
) -> list[Trait]:
    """`case_weights` are over the column's rows."""
    values = {number: column.values[rows] for number, rows in members.items()}
    weights = _weights_of(members, case_weights)
    if column.levels:
        return _levels(column, values, weights, in_use, every_level)
    return _number(column, values, weights, in_use)


def _weights_of(members: dict[int, Indices], case_weights: CaseWeights) -> dict[int, CaseWeights]:
    return {number: weighted.take(case_weights, rows) for number, rows in members.items()}


def _number(
    column: Column, values: dict[int, Floats], weights: dict[int, CaseWeights], in_use: bool
) -> list[Trait]:
    present = {
        number: (each[known], weighted.take(weights[number], known))
        for number, each in values.items()
        if (known := ~np.isnan(each)).any()
    }
    if not present:
        return []
    everyone = np.concatenate([each for each, _ in present.values()])
    parts = [own for _, own in present.values() if own is not None]
    all_weights = np.concatenate(parts) if parts else None
    quartiles = {n: weighted.percentiles(*each, [25, 75]).tolist() for n, each in present.items()}
    return [
        Trait(
            column,
            None,
            in_use,
            weighted.mean(everyone, all_weights),
            weighted.std(everyone, all_weights, ddof=1) if len(everyone) > 1 else 0.0,
            {number: weighted.mean(*each) for number, each in present.items()},
            {number: (low, high) for number, (low, high) in quartiles.items()},
            {number: Base.of(len(each), own) for number, (each, own) in present.items()},
            float(np.median(np.abs(everyone[:: 1 + len(everyone) // TYPICAL_OF]))),
            {number: weighted.variance(*each) for number, each in present.items()},
        )
    ]


def _levels(
    column: Column,
    values: dict[int, Floats],
    weights: dict[int, CaseWeights],
    in_use: bool,
    every: bool,
) -> list[Trait]:
    names, counts, masses = [*column.levels, GAP_LABEL], {}, dict[int, Floats]()
    for number, each in values.items():
        codes, own = np.nan_to_num(each, nan=len(names) - 1).astype(np.intp), weights[number]
        counts[number] = weighted.bincount(codes, None, len(names))
        masses[number] = (
            counts[number] if own is None else weighted.bincount(codes, own, len(names))
        )
    totals = np.sum(list(masses.values()), axis=0)
    commonest = np.argsort(-totals, kind="stable")[:MOST_LEVELS].tolist()
    # A rare level can still be all that a segment is.
    defining = [int(each.argmax()) for each in masses.values()]
    bases, traits = {n: Base.of(len(each), weights[n]) for n, each in values.items()}, []
    for at in (
        range(len(names)) if every else sorted(at for at in {*commonest, *defining} if totals[at])
    ):
        share = float(totals[at] / totals.sum())
        spread = (share * (1 - share)) ** 0.5
        shares = {number: float(each[at] / each.sum()) for number, each in masses.items()}
        having = {number: int(each[at]) for number, each in counts.items()}
        traits.append(
            Trait(column, names[at], in_use, share, spread, shares, {}, bases, having=having)
        )
    return traits
