"""Carries work over to another reading of its file.

A setting that a column cannot have under the new reading lies dormant, and wakes under one
that allows it. So reading the file the first way again gives the first result. Names, and
segments set aside, follow their customers.
"""

from collections.abc import Callable

import numpy as np

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis, Candidate, Names
from commensura.clustering.recipes.recipe import Aside, Dormant, Recipe, Variable
from commensura.clustering.results.comparison import counterparts
from commensura.clustering.results.source import Source
from commensura.clustering.results.study import Study
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.table import Table

Change = Callable[[Recipe], Recipe]


def _unchanged(recipe: Recipe) -> Recipe:
    return recipe


def carried_over(
    analysis: Analysis, before: Study, after: Study, change: Change = _unchanged
) -> Analysis:
    """`change` rids a recipe of any column that `after` lacks. The caller sets the reading."""
    recipe, baseline = (
        _carried(each, before, after, change) for each in (analysis.recipe, analysis.baseline)
    )
    namings = [_carried_names(each, before, after, change) for each in analysis.namings]
    shelf = tuple(_carried_candidate(each, before, after, change) for each in analysis.shelf)
    return analysis.but(recipe=recipe, baseline=baseline, shelf=shelf).with_namings(namings)


def reread(
    source: Source, analysis: Analysis, reading: Reading, change: Change = _unchanged
) -> Analysis:
    before, after = source.study(analysis.reading), source.study(reading)
    return carried_over(analysis, before, after, change).but(reading=reading)


def with_new_numbers(recipe: Recipe, before: Table, after: Table) -> Recipe:
    """A column that turns out to be a number comes in, unless it was a variable before."""
    listed = {variable.column for variable in recipe.variables}
    for column in after.columns:
        if column.name not in before:
            # An option of a question that has just been split.
            recipe = recipe.with_variable(column.name, on=column.role == "cluster")
            continue
        was = before[column.name]
        if column.name in listed or was.usable == column.usable:
            continue
        if column.usable and column.role == "cluster":
            recipe = recipe.with_variable(column.name, on=True)
        elif was.usable and was.role == "cluster":
            # Listed, so that it is still off when it returns.
            recipe = recipe.with_variable(column.name, on=False)
    return recipe


def without_lost_columns(recipe: Recipe, after: Table) -> Recipe:
    """For options that are no longer split out. If only they were on, it starts afresh."""
    kept = tuple(each for each in recipe.variables if each.column in after)
    if len(kept) == len(recipe.variables):
        return recipe
    if not any(each.on for each in kept):
        usual = (column.name for column in after.columns if column.role == "cluster")
        kept = tuple(Variable(column=name, on=True) for name in usual)
    members = ((g, tuple(name for name in g.members if name in after)) for g in recipe.groups)
    groups = tuple(group.but(members=left) for group, left in members if left)
    return recipe.but(variables=kept, groups=groups)


def _carried(recipe: Recipe, before: Study, after: Study, change: Change = _unchanged) -> Recipe:
    """A segment that was set aside, and whose customers are all left out, is no longer one."""
    aside: tuple[Aside, ...] = ()
    k = recipe.k
    for at, each in enumerate(recipe.aside):
        finder = _suited(change(each.recipe), after.table)
        was, now = each.recipe.but(aside=recipe.aside[:at]), finder.but(aside=aside)
        group = _groups(before, was, after, now).get(each.group)
        if group is None:
            k -= each.added
        else:
            aside += (each.but(recipe=finder, group=group),)
    return _suited(change(recipe), after.table).but(aside=aside, k=max(k, len(aside) + 1))


def _carried_candidate(kept: Candidate, before: Study, after: Study, change: Change) -> Candidate:
    """One that the new reading cannot give stays as it is."""
    try:
        return kept.but(text=_carried(kept.recipe, before, after, change))
    except InputError:
        return kept


def _carried_names(names: Names, before: Study, after: Study, change: Change) -> Names:
    """Names whose segments cannot be found under the new reading stay as they are, hidden."""
    try:
        # It keeps its k, so that each name has a segment to go to.
        recipe = _carried(names.recipe, before, after, change).but(k=names.recipe.k)
        groups = _groups(before, names.recipe, after, recipe)
    except InputError:
        return names
    return names.moved(recipe, groups)


def _groups(before: Study, was: Recipe, after: Study, now: Recipe) -> dict[int, int]:
    """Where each segment's customers are now, counted from the largest as 0.

    A segment whose customers are all left out has no entry.
    """
    old, new = before.table, after.table
    if (old.form.sheet, old.file_rows) != (new.form.sheet, new.file_rows):
        return {group: group for group in range(was.k)}
    earlier, later = old.spread(before.segment(was).segments), after.segment(now).segments
    staying = earlier[new.whole.rows] if new.whole else earlier
    gone = set(np.unique(earlier)) - set(np.unique(staying))
    matches = enumerate(counterparts(staying, later, was.k))
    return {group: match for group, match in matches if group + 1 not in gone}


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
    kept = variable.model_dump(include={"column", "weight", "replaces"})
    return Variable(**kept, dormant=dormant, **awake)
