"""Edits to how the file is read. They change the table, so they apply to the baseline too."""

from clustering.editing.state import Edit, PageState, first_state
from clustering.errors import InputError
from clustering.reading.options import Reading
from clustering.recipe import Recipe
from clustering.source import Source
from clustering.table import Table


def read_otherwise(source: Source, state: PageState, edit: Edit) -> PageState:
    reading, change = state.work.reading, {edit.setting: edit.value or None}
    if edit.column:
        if edit.setting == "kind":
            change["order"] = None
        return _reread(source, state, reading.with_column(edit.column, **change))
    if edit.setting == "sheet":
        change["header_row"] = None
    tables = state.study_of(source).table, source.study(reading.but(columns=(), **change)).table
    before, after = ([column.name for column in table.columns] for table in tables)
    if before == after:
        return _reread(source, state, reading.but(**change))
    # With other columns it opens like a new file.
    return first_state(source, tables[1].reading)


def set_role(source: Source, state: PageState, edit: Edit) -> PageState:
    column = state.study_of(source).table[edit.column]
    as_variable = edit.value in ("cluster", "profile")
    if edit.value == "cluster" and column.kind == "text":
        raise InputError(f"{column.name} is text. Make it a category or a number to cluster on it.")
    if not (as_variable and column.role in ("cluster", "profile")):
        role = "profile" if as_variable else edit.value
        state = _reread(source, state, state.work.reading.with_column(column.name, role=role))
    return state.with_variable(column.name, on=edit.value == "cluster")


def lower_level(source: Source, state: PageState, edit: Edit) -> PageState:
    """Move one level of an ordinal a place towards the low end."""
    order = list(state.study_of(source).table[edit.column].levels)
    if edit.value in order[1:]:
        at = order.index(str(edit.value))
        order[at - 1 : at + 1] = order[at], order[at - 1]
    return _reread(source, state, state.work.reading.with_column(edit.column, order=tuple(order)))


def _reread(source: Source, state: PageState, reading: Reading) -> PageState:
    before, after, work = state.study_of(source).table, source.study(reading).table, state.work
    recipe, baseline = (_carried_over(each, before, after) for each in (work.recipe, work.baseline))
    naming = work.naming and work.naming.but(
        recipe=_carried_over(work.naming.recipe, before, after)
    )
    return state.but(
        work=work.but(reading=reading, recipe=recipe, baseline=baseline, naming=naming)
    )


def _carried_over(recipe: Recipe, before: Table, after: Table) -> Recipe:
    """Without what a column can no longer have. One that turns out to be a number comes in."""
    variables = []
    for column in after.columns:
        variable = recipe.variable(column.name)
        if column.kind != "numeric":
            variable = variable.but(log=False, unit="")
        outliers = variable.outliers if column.can_have_outliers else "keep"
        joins = column.role == "cluster" and not before[column.name].usable
        variables.append(
            variable.but(on=(variable.on or joins) and column.usable, outliers=outliers)
        )
    aside = (each.but(recipe=_carried_over(each.recipe, after, after)) for each in recipe.aside)
    return recipe.but(variables=tuple(variables), aside=tuple(aside))
