"""Naming an outcome or a value, and keeping the outcome out of the distance."""

from collections.abc import Mapping

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import switched
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.levels import NO, YES, folded
from commensura.clustering.tables.table import Table


def can_be_outcome(column: Column) -> bool:
    return column.usable and (column.kind == "numeric" or len(column.levels) == 2)


def can_be_value(column: Column) -> bool:
    return column.usable and column.kind == "numeric" and column.present.sum() > 0


def outcome_of(analysis: Analysis) -> str:
    """A tree's target is the outcome, unless another is named."""
    return analysis.outcome or analysis.recipe.outcome


def yes_among(counts: Mapping[str, float]) -> str:
    """Of two levels, the one that a single figure stands for: yes by its word, or the rarer."""
    first, second = counts
    if folded(first) in YES or folded(second) in NO:
        return first
    is_second = folded(second) in YES or folded(first) in NO or counts[second] <= counts[first]
    return second if is_second else first


def outcome_values(column: Column) -> tuple[Floats, str]:
    """Numbers, or 1 for yes and 0 for no, with the level that is yes."""
    if not column.levels:
        return column.values, ""
    (first, second), seconds = column.levels, float(column.present.sum())
    yes = yes_among({first: len(column.present) - seconds, second: seconds})
    return (column.values if yes == second else 1 - column.values), yes


def outcome_heading(column: Column) -> str:
    """For each segment's mean, or its share of the level that counts as yes."""
    if not column.is_two_valued:
        return f"Mean {column.shown}"
    _, yes = outcome_values(column)
    return f"{column.shown}: {yes}" if yes and folded(yes) not in YES else column.shown


def tied_to(table: Table, *names: str) -> set[str]:
    """These columns, what they are made from, and whatever is made from any of those."""
    made_from = set(names).union(*map(table.sources_of, names))
    return {
        column.name
        for column in table.columns
        if made_from & {column.name, *table.sources_of(column.name)}
    }


def with_outcome(table: Table, analysis: Analysis, outcome: str) -> Analysis:
    """With no name there is none. Whatever gave way to the last outcome comes back."""
    if outcome and not can_be_outcome(table[outcome]):
        raise InputError(
            f"{outcome} cannot be the outcome. Choose a number or a yes/no column, or make one "
            "with a formula."
        )
    barred = tied_to(table, outcome) if outcome else set()

    def changed(recipe: Recipe, displaced: tuple[str, ...]) -> tuple[Recipe, tuple[str, ...]]:
        if recipe.outcome in barred and recipe.displaced and recipe.displaced.on:
            # It gave way to a tree, and must now stay out when the tree goes.
            recipe = recipe.but(displaced=recipe.displaced.but(on=False))
            displaced = (*displaced, recipe.outcome)
        usable = [name for name in displaced if name in table and table[name].usable]
        back = [name for name in usable if name in barred or name != recipe.outcome]
        wanted = dict.fromkeys([*recipe.weights, *back])
        if barred >= wanted.keys():
            raise InputError(f"Segments need a variable besides the outcome, {outcome}.")
        ticks = {name: name not in barred for name in wanted}
        return switched(recipe, ticks), tuple(name for name in wanted if name in barred)

    recipe, from_recipe = changed(analysis.recipe, analysis.displaced[0])
    baseline, from_baseline = changed(analysis.baseline, analysis.displaced[1])
    return analysis.but(
        outcome=outcome, recipe=recipe, baseline=baseline, displaced=(from_recipe, from_baseline)
    )


def with_value(table: Table, analysis: Analysis, value: str) -> Analysis:
    if value and not can_be_value(table[value]):
        raise InputError(f"{value} cannot be the value. Choose a number that adds up, like spend.")
    return analysis.but(value=value)


def check_aims(table: Table, analysis: Analysis) -> None:
    """After any change: the outcome and the value are still there, and nothing gives them away."""
    for what, name, suits in (
        ("outcome", analysis.outcome, can_be_outcome),
        ("value", analysis.value, can_be_value),
    ):
        if name and not (name in table and suits(table[name])):
            raise InputError(f"{name} is the {what}, and would no longer do. Choose another first.")
    if not analysis.outcome:
        return
    for name in tied_to(table, analysis.outcome).intersection(analysis.recipe.weights):
        tie = "is" if name == analysis.outcome else f"is tied by a formula to {analysis.outcome},"
        raise InputError(f"{name} {tie} the outcome, so it cannot be in the distance.")
