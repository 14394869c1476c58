"""Changes to a recipe that need no table. The page, the command line and the API all use these.

A slider is a group, or a variable: wherever a name is taken, either will do.
"""

import math
from collections.abc import Iterable, Sequence

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.recipe import Group, Recipe
from commensura.clustering.tables.reading.numbers import typed_number


def typed_weight(typed: str | float) -> float:
    """Such as 2, ×2, ÷2 or 50%."""
    if not isinstance(typed, str):
        return typed
    return typed_number(typed) / (100 if "%" in typed else 1)


def switched(recipe: Recipe, ticks: dict[str, bool]) -> Recipe:
    """All at once, so that no step on the way is left with nothing on."""
    on = {column: tick for name, tick in ticks.items() for column in recipe.columns_of(name)}
    variables = {each.column: each for each in recipe.variables}
    variables |= {column: recipe.variable(column).but(on=tick) for column, tick in on.items()}
    return recipe.but(variables=tuple(variables.values()))


def using_only(recipe: Recipe, names: Iterable[str]) -> Recipe:
    off = {each.column: False for each in recipe.in_use}
    wanted = (column for name in names for column in recipe.columns_of(name))
    return switched(recipe, off | dict.fromkeys(wanted, True))


def weighted(recipe: Recipe, name: str, weight: float) -> Recipe:
    """0 switches it off and keeps its weight. Any other weight switches it on."""
    if weight == 0:
        return switched(recipe, {name: False})
    if not recipe.group(name):
        return recipe.with_variable(name, weight=weight, on=True)
    if name not in recipe.sliders:
        recipe = switched(recipe, {name: True})
    groups = (each.but(weight=weight) if each.name == name else each for each in recipe.groups)
    return recipe.but(groups=tuple(groups))


def reweighted(recipe: Recipe, weights: dict[str, float]) -> Recipe:
    """Many weights at once. Nothing is switched on or off."""
    variables = (v.but(weight=weights.get(v.column, v.weight)) for v in recipe.variables)
    groups = (g.but(weight=weights.get(g.name, g.weight)) for g in recipe.groups)
    return recipe.but(variables=tuple(variables), groups=tuple(groups))


def levelled(recipe: Recipe) -> Recipe:
    """Every weight at ×1."""
    return recipe.but(
        variables=tuple(each.but(weight=1.0) for each in recipe.variables),
        groups=tuple(each.but(weight=1.0) for each in recipe.groups),
    )


def treated(recipe: Recipe, name: str, **settings: object) -> Recipe:
    """With a `log`, `outliers` or `unit`."""
    for column in recipe.columns_of(name):
        recipe = recipe.with_variable(column, **settings)
    return recipe


def grouped(recipe: Recipe, name: str, members: Sequence[str]) -> Recipe:
    """Makes a group, or changes its members. New ones leave any other group, and come on."""
    name, members = " ".join(name.split()), tuple(dict.fromkeys(members))
    if not name or not members:
        raise InputError("A group needs a name and at least one variable.")
    before = recipe.group(name)
    groups = {
        each.name: each.but(members=left)
        for each in recipe.groups
        if (left := members if each is before else _without(each.members, members))
    }
    groups.setdefault(name, Group(name=name, members=members))
    joining = _without(members, before.members if before else ())
    return switched(recipe.but(groups=tuple(groups.values())), dict.fromkeys(joining, True))


def centred(recipe: Recipe, name: str, is_centred: bool = True) -> Recipe:
    """Each answer in the group is then taken less the respondent's own mean."""
    groups = (g.but(centred=is_centred) if g.name == name else g for g in recipe.groups)
    return recipe.but(groups=tuple(groups))


def grouped_as_they_are(recipe: Recipe, name: str, members: Sequence[str]) -> Recipe:
    """A group of variables in use that keeps their share of the distance, so nobody moves."""
    before = recipe.weights
    typical = math.sqrt(sum(before[each] ** 2 for each in members) / len(members))
    weights = {each: float(f"{before[each] / typical:.12g}") for each in members}
    # With nothing else in the distance, its own weight makes no difference.
    weights[name] = typical * math.sqrt(len(members)) if len(members) < len(before) else 1.0
    return reweighted(grouped(recipe, name, members), weights)


def renamed_group(recipe: Recipe, name: str, new_name: str) -> Recipe:
    groups = (each.but(name=new_name) if each.name == name else each for each in recipe.groups)
    return recipe.but(groups=tuple(groups))


def ungrouped(recipe: Recipe, name: str) -> Recipe:
    """Its members stay, each with its own weight."""
    return recipe.but(groups=tuple(each for each in recipe.groups if each.name != name))


def _without(names: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in others)
