"""Carries work over to another reading of its file.

A setting that a column cannot have under the new reading lies dormant, and wakes under one
that allows it. So reading the file the first way again gives the first result. Names, and
segments set aside, follow their customers.
"""

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.recipe import Analysis, Aside, Dormant, Names, Recipe, Variable
from commensura.clustering.results.comparison import counterparts
from commensura.clustering.results.study import Study
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table


def carried_over(analysis: Analysis, before: Study, after: Study) -> Analysis:
    """The two tables must have the same columns. The reading is the caller's to set."""
    recipe, baseline = (
        _carried(each, before, after) for each in (analysis.recipe, analysis.baseline)
    )
    namings = [_carried_names(each, before, after) for each in analysis.namings]
    return analysis.but(recipe=recipe, baseline=baseline).with_namings(namings)


def with_new_numbers(recipe: Recipe, before: Table, after: Table) -> Recipe:
    """A column that turns out to be a number comes in, unless it was a variable before."""
    listed = {variable.column for variable in recipe.variables}
    for column in after.columns:
        was = before[column.name]
        if column.name in listed or was.usable == column.usable:
            continue
        if column.usable and column.role == "cluster":
            recipe = recipe.with_variable(column.name, on=True)
        elif was.usable and was.role == "cluster":
            # Listed, so that it is still off when it returns.
            recipe = recipe.with_variable(column.name, on=False)
    return recipe


def _carried(recipe: Recipe, before: Study, after: Study) -> Recipe:
    aside: tuple[Aside, ...] = ()
    for at, each in enumerate(recipe.aside):
        finder = _suited(each.recipe, after.table)
        was, now = each.recipe.but(aside=recipe.aside[:at]), finder.but(aside=aside)
        aside += (each.but(recipe=finder, group=_groups(before, was, after, now)[each.group]),)
    return _suited(recipe, after.table).but(aside=aside)


def _carried_names(names: Names, before: Study, after: Study) -> Names:
    """Names whose segments cannot be found under the new reading stay as they are, hidden."""
    try:
        recipe = _carried(names.recipe, before, after)
        groups = _groups(before, names.recipe, after, recipe)
    except InputError:
        return names
    given = dict(zip(groups, names.names, strict=False))
    return Names(recipe=recipe, names=tuple(given.get(group, "") for group in range(recipe.k)))


def _groups(before: Study, was: Recipe, after: Study, now: Recipe) -> list[int]:
    """Where each segment's customers are now, counted from the largest as 0."""
    if (before.table.form.sheet, before.table.rows) != (after.table.form.sheet, after.table.rows):
        return list(range(was.k))
    return counterparts(before.segment(was).segments, after.segment(now).segments, was.k)


def _suited(recipe: Recipe, table: Table) -> Recipe:
    variables = (
        _suited_variable(each, table[each.column]) if each.column in table else each
        for each in recipe.variables
    )
    return recipe.but(variables=tuple(variables))


def _suited_variable(variable: Variable, column: Column) -> Variable:
    is_number = column.kind == "numeric"
    allowed = {
        "on": column.usable,
        "log": is_number,
        "unit": is_number,
        "outliers": column.can_have_outliers,
    }
    wanted = variable.dormant.model_dump(exclude_defaults=True) if variable.dormant else {}
    wanted |= variable.model_dump(include=set(allowed), exclude_defaults=True)
    awake = {name: value for name, value in wanted.items() if allowed[name]}
    ruled_out = {name: value for name, value in wanted.items() if not allowed[name]}
    dormant = Dormant(**ruled_out) if ruled_out else None
    return Variable(column=variable.column, weight=variable.weight, dormant=dormant, **awake)
