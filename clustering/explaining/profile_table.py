"""The profile as it is shown: a row for each number, yes/no item and level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from commensura.clustering.base.wording import amount
from commensura.clustering.explaining.differences import beyond_chance
from commensura.clustering.explaining.plain_names import answer_of, is_time, yes_level
from commensura.clustering.explaining.profiles import Trait
from commensura.clustering.tables.column import GAP_LABEL

Shows = Literal["means", "index", "totals"]
# Stands where a segment's number would.
EVERYONE = 0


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
    counts: Mapping[int, int]  # with EVERYONE's
    texts: Mapping[int, str]  # of the means
    z: Mapping[int, float]
    marks: Mapping[int, int]  # 1 or −1, where it differs from the rest beyond chance
    adds_up: bool  # a date or a year does not
    has_index: bool  # it adds up, and no mean is below zero
    currency: str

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
    """A yes/no item goes by its label alone."""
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
        between = sum(trait.counts[n] * trait.z(n) ** 2 for n in trait.means)
        differs[trait.column.name] = max(round(between, 6), differs.get(trait.column.name, 0))
    traits.sort(key=lambda each: (not each.in_use, -differs[each.column.name], each.column.name))
    marks = iter(beyond_chance([each for each in traits if each.column.name not in untested]))
    return tuple(
        _row(each, None if each.column.name in untested else next(marks)) for each in traits
    )


def _row(trait: Trait, marks: dict[int, int] | None) -> Row:
    column, means = trait.column, {EVERYONE: trait.everyone} | trait.means
    counts = {number: trait.counts[number] for number in trait.means}
    adds_up = trait.is_share or not is_time(column)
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
        has_index=adds_up and min(means.values()) >= 0 and trait.everyone > 1e-9 * trait.spread,
        currency=column.currency,
    )
