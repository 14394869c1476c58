"""The ranges that a user asks for in a command or a call, over those that the recipe holds."""

from collections.abc import Mapping, Sequence

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.tables.table import Table


def asked_ranges(
    analysis: Analysis,
    table: Table,
    factors: Mapping[str, float],
    scalers: Sequence[str],
    draws: int | None,
) -> Ranges:
    """In `factors`, the empty name stands for every weight."""
    ranges = analysis.ranges.but(scalers=scalers or analysis.ranges.scalers)
    # The range for every weight comes first, so that a column's own overrules it.
    for name, factor in sorted(factors.items()):
        if name and name not in analysis.recipe.sliders:
            table.require(analysis.recipe.columns_of(name))
            if name in analysis.recipe.weights:
                raise InputError(f"{name} moves with its group. Give the group a range.")
            raise InputError(f"{name} is not in use, so it has no range. Give it a weight.")
        ranges = ranges.with_factor(name, factor)
    return ranges if draws is None else ranges.but(draws=draws)
