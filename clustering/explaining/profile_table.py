"""The profile as it is shown: a row for each number, yes/no item and level."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from commensura.clustering.base.wording import amount, quoted
from commensura.clustering.explaining.differences import beyond_chance
from commensura.clustering.explaining.plain_names import answer_of, is_time, yes_level
from commensura.clustering.explaining.profiles import Trait
from commensura.clustering.tables.column import GAP_LABEL

Shows = Literal["means", "index", "totals"]
# Stands where a segment's number would.
EVERYONE = 0
# With more ratings than this, a row for each of their levels would bury the rest.
MOST_RATINGS_IN_FULL = 3


@dataclass(frozen=True)
class Row:
    column: str
    variable: str  # the column's label
    level: str | None
    title: str
    in_use: bool
    is_share: bool
    is_tested: bool
    # These are by segment number. One with no value is missing.
    means: Mapping[int, float]  # with EVERYONE's
    counts: Mapping[int, float]  # by case weight, with EVERYONE's
    texts: Mapping[int, str]  # of the means
    z: Mapping[int, float]
    marks: Mapping[int, int]  # 1 or −1, where it differs from the rest beyond chance
    adds_up: bool  # a date, a year or a rating does not
    has_index: bool  # it adds up or is a rating, and no mean is below zero
    currency: str
    scale: tuple[str, ...] = ()  # for a rating: its levels, from 1 up

    def figure(self, shows: Shows, number: int = EVERYONE) -> float | None:
        """The index has everyone at 100. A share's total is its count of customers."""
        mean = self.means.get(number)
        if mean is None or shows == "means":
            return mean
        if shows == "index":
            return 100 * mean / self.means[EVERYONE] if self.has_index else None
        total = mean * self.counts[number]
        if self.is_share:
            return round(total)
        return total if self.adds_up else None

    def text(self, shows: Shows, number: int = EVERYONE) -> str:
        figure = self.figure(shows, number)
        if figure is None:
            return "–"
        if shows == "means":
            return self.texts[number]
        if shows == "index" or self.is_share:
            return f"{figure:,.0f}"
        return ("−" if figure < 0 else "") + self.currency + amount(abs(figure))


def title_of(trait: Trait) -> str:
    """A yes/no item goes by its label alone, and a rating gives its range."""
    if trait.is_rating:
        return f"{trait.column.shown} (1–{len(trait.column.levels)})"
    is_alone = trait.level is None or answer_of(trait.column, trait.level)
    return trait.column.shown if is_alone else f"{trait.column.shown}: {trait.level}"


def one_side(traits: Iterable[Trait]) -> list[Trait]:
    """Of a column's two levels one is enough, as the other is what remains."""
    return [
        each
        for each in traits
        if len(each.column.levels) != 2 or each.level in (yes_level(each.column), GAP_LABEL)
    ]


def profile_rows(traits: list[Trait], untested: set[str]) -> tuple[Row, ...]:
    """The variables in use first, each part from the variable that differs most."""
    traits, differs = one_side(traits), dict[str, float]()
    for trait in traits:
        between = sum(trait.bases[n].mass * trait.z(n) ** 2 for n in trait.means)
        differs[trait.column.name] = max(round(between, 6), differs.get(trait.column.name, 0))
    traits.sort(key=lambda each: (not each.in_use, -differs[each.column.name], each.column.name))
    marks = iter(beyond_chance([each for each in traits if each.column.name not in untested]))
    return tuple(
        _row(each, None if each.column.name in untested else next(marks)) for each in traits
    )


def condensed(rows: Sequence[Row]) -> list[Row]:
    """For reading. In a battery of ratings, each has just its mean."""
    rated = {row.column for row in rows if row.scale}
    if len(rated) <= MOST_RATINGS_IN_FULL:
        return list(rows)
    return [row for row in rows if row.scale or row.column not in rated]


def key_to_ratings(rows: Sequence[Row]) -> str:
    """What their numbers mean. Empty if there are none."""
    ends = {(len(row.scale), row.scale[0], row.scale[-1]) for row in rows if row.scale}
    if len(ends) != 1:
        return "Ordered answers are averaged by their place, from 1 for the lowest." if ends else ""
    [(count, low, high)] = ends
    return f"Ordered answers are averaged from 1, {quoted(low)}, to {count}, {quoted(high)}."


def _row(trait: Trait, marks: dict[int, int] | None) -> Row:
    column, means = trait.column, {EVERYONE: trait.everyone} | trait.means
    counts = {number: trait.bases[number].mass for number in trait.means}
    adds_up = trait.is_share or not (trait.is_rating or is_time(column))
    return Row(
        column=column.name,
        variable=column.shown,
        level=trait.level,
        title=title_of(trait),
        in_use=trait.in_use,
        is_share=trait.is_share,
        is_tested=marks is not None,
        means=means,
        counts={EVERYONE: sum(counts.values())} | counts,
        texts={number: trait.text(mean) for number, mean in means.items()},
        z={number: trait.z(number) for number in trait.means},
        marks=marks or {},
        adds_up=adds_up,
        has_index=(adds_up or trait.is_rating)
        and min(means.values()) >= 0
        and trait.everyone > 1e-9 * trait.spread,
        currency=column.currency,
        scale=column.levels if trait.is_rating else (),
    )
