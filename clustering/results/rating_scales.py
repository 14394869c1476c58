"""A questionnaire's scales: the mean of some items, with those that run the other way flipped."""

from collections.abc import Sequence
from dataclasses import dataclass

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import quoted
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import ungrouped
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.new_columns import with_columns
from commensura.clustering.results.source import Source
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.writing import literal, name_of
from commensura.clustering.tables.preparing import with_gaps_for_codes
from commensura.clustering.tables.table import Table

MINUS = ("-", "−")


@dataclass(frozen=True)
class RatingScale:
    name: str
    items: tuple[str, ...]
    reversed: tuple[str, ...] = ()

    @classmethod
    def keyed(cls, table: Table, name: str, keys: Sequence[str]) -> "RatingScale":
        """From its items' names, with a minus before each that is reversed."""
        is_reversed = {
            table[key[1:] if flips else key].name: flips
            for key in keys
            for flips in [key not in table and key.startswith(MINUS)]
        }
        if len(is_reversed) < len(keys):
            raise InputError(f"The scale {quoted(name)} lists a question twice.")
        return cls(name, tuple(is_reversed), tuple(filter(is_reversed.get, is_reversed)))

    @property
    def keys(self) -> list[str]:
        return [f"-{item}" if item in self.reversed else item for item in self.items]


def scale_formulas(table: Table, scales: Sequence[RatingScale]) -> dict[str, str]:
    # Formulas see every row, so a filter must not shorten a scale.
    answered = with_gaps_for_codes(table.as_read, table.reading)
    formulas: dict[str, str] = {}
    for scale in scales:
        if not scale.items:
            raise InputError(f"The scale {quoted(scale.name)} needs at least one question.")
        if scale.name in formulas:
            raise InputError(f"Two scales are called {quoted(scale.name)}. Rename one.")
        items = [(answered if name in answered else table)[name] for name in scale.items]
        parts = [
            f"{literal(sum(_ends(each, items)))} - {_number(each)}"
            if each.name in scale.reversed
            else _number(each)
            for each in items
        ]
        formulas[scale.name] = f"MEAN({', '.join(parts)})" if len(parts) > 1 else parts[0]
    return formulas


def with_scales(source: Source, analysis: Analysis, scales: Sequence[RatingScale]) -> Analysis:
    """Each takes the place of its items."""
    table = source.study(analysis.reading).table
    items = {item for each in scales for item in each.items}

    def uncentred(recipe: Recipe) -> Recipe:
        """A scale would inherit its items' group, and be centred on the other scales."""
        for group in recipe.groups:
            if group.centred and items.intersection(group.members):
                recipe = ungrouped(recipe, group.name)
        return recipe

    analysis = analysis.but(
        recipe=uncentred(analysis.recipe), baseline=uncentred(analysis.baseline)
    )
    return with_columns(source, analysis, scale_formulas(table, scales), "instead")


def _number(item: Column) -> str:
    is_in_words = item.kind == "ordinal" and item.coding.ends != (0, 1)
    return f"SCORE({name_of(item.name)})" if is_in_words else name_of(item.name)


def _ends(item: Column, fellows: Sequence[Column]) -> tuple[float, float]:
    """Those of its whole answer scale, or failing one, the furthest that the scale's items go."""
    if item.kind == "ordinal" and item.coding.ends != (0, 1):
        return 1, len(item.levels)
    if item.coding.ends:
        return item.coding.ends
    if item.is_two_valued:
        return 0, 1
    if item.kind != "numeric" or not len(item.present):
        raise InputError(f"{item.shown} has no order, so it cannot be reversed. Make it ordinal.")
    numbers = [each.present for each in fellows if each.kind == "numeric" and len(each.present)]
    return min(each.min() for each in numbers), max(each.max() for each in numbers)
