"""Each segment against everyone, on every variable, in original units."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.jobs import Job, Progress, Steps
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
    counts: dict[int, int]  # of the members behind each mean
    typical: float = 0.0  # the median size of a value, which no outlier can stretch
    variances: dict[int, float] = field(default_factory=dict)  # of a number, with n − 1

    @property
    def title(self) -> str:
        return self.column.name if self.level is None else f"{self.column.name}: {self.level}"

    @property
    def is_share(self) -> bool:
        return self.level is not None or self.column.is_flag

    def z(self, segment: int) -> float:
        gap = self.means.get(segment, self.everyone) - self.everyone
        return gap / self.spread if self.spread else 0.0

    def among(self, numbers: list[int]) -> "Trait | None":
        """As if these segments were everyone."""
        if len(numbers) in (0, len(self.means)):
            return self if numbers else None
        counts, means = {n: self.counts[n] for n in numbers}, {n: self.means[n] for n in numbers}
        rows = sum(counts.values())
        everyone = sum(means[n] * counts[n] for n in numbers) / rows
        squares = sum(
            (counts[n] - 1) * self.variances.get(n, 0) + counts[n] * (means[n] - everyone) ** 2
            for n in numbers
        )
        variance = squares / max(1, rows - 1) if self.level is None else everyone * (1 - everyone)
        return replace(
            self,
            everyone=everyone,
            spread=math.sqrt(variance),
            means=means,
            counts=counts,
        )

    def text(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.is_share:
            return percent(value)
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
    in_use = now.space.scales
    columns = [each for each in study.table.columns if each.usable or each.name in in_use]
    members = {n: rows for n, rows in members_of(now.segments).items() if n not in without}
    traits: list[Trait] = []
    if not members:
        return traits
    for done, column in enumerate(sorted(columns, key=lambda each: each.name not in in_use)):
        yield Progress("Describing the segments", done, len(columns))
        traits += traits_of(column, members, column.name in in_use)
    return traits


def members_of(segments: Labels) -> dict[int, Indices]:
    numbers = np.flatnonzero(np.bincount(segments)).tolist()
    return {n: np.flatnonzero(segments == n) for n in numbers if n != UNASSIGNED}


def traits_of(
    column: Column, members: dict[int, Indices], in_use: bool, every_level: bool = False
) -> list[Trait]:
    values = {number: column.values[rows] for number, rows in members.items()}
    if column.levels:
        return _levels(column, values, in_use, every_level)
    return _number(column, values, in_use)


def _number(column: Column, values: dict[int, Floats], in_use: bool) -> list[Trait]:
    present = {n: kept for n, each in values.items() if len(kept := each[~np.isnan(each)])}
    if not present:
        return []
    everyone = np.concatenate(list(present.values()))
    means = {number: float(each.mean()) for number, each in present.items()}
    quartiles = {n: tuple(np.percentile(each, [25, 75]).tolist()) for n, each in present.items()}
    spread = float(everyone.std(ddof=1)) if len(everyone) > 1 else 0.0
    return [
        Trait(
            column,
            None,
            in_use,
            float(everyone.mean()),
            spread,
            means,
            quartiles,
            {n: len(each) for n, each in present.items()},
            float(np.median(np.abs(everyone[:: 1 + len(everyone) // TYPICAL_OF]))),
            {n: float(each.var(ddof=1)) if len(each) > 1 else 0.0 for n, each in present.items()},
        )
    ]


def _levels(column: Column, values: dict[int, Floats], in_use: bool, every: bool) -> list[Trait]:
    names = [*column.levels, GAP_LABEL]
    counts = {
        number: np.bincount(
            np.nan_to_num(each, nan=len(names) - 1).astype(np.intp), None, len(names)
        )
        for number, each in values.items()
    }
    totals = np.sum(list(counts.values()), axis=0)
    commonest = np.argsort(-totals, kind="stable")[:MOST_LEVELS].tolist()
    # A rare level can still be all that a segment is.
    defining = [int(each.argmax()) for each in counts.values()]
    sizes, traits = {number: len(each) for number, each in values.items()}, []
    for at in (
        range(len(names)) if every else sorted(at for at in {*commonest, *defining} if totals[at])
    ):
        share = float(totals[at] / totals.sum())
        shares = {number: float(each[at] / each.sum()) for number, each in counts.items()}
        traits.append(
            Trait(column, names[at], in_use, share, (share * (1 - share)) ** 0.5, shares, {}, sizes)
        )
    return traits
