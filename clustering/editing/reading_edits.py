"""Edits to how the file is read. They change the table, so they apply to the baseline too."""

from clustering.editing.state import Edit, PageState, first_state
from clustering.errors import InputError
from clustering.reading.options import Reading
from clustering.recipe import Recipe, Variable
from clustering.source import Source
from clustering.table import Table


def read_otherwise(source: Source, state: PageState, edit: Edit) -> PageState:
    reading, change = state.work.reading, {edit.setting: edit.value or None}
    if edit.column:
        if edit.setting == "kind":
            change["order"] = None
        return _reread(source, state, reading.with_column(edit.column, **change))
    if edit.setting == "extra_rows":
        return _reread(source, state, reading.but(**change))
    # Another sheet, header or separator gives other columns, so it opens like a new file.
    stale = {"columns": (), "header_row": None if edit.setting == "sheet" else reading.header_row}
    return first_state(source, reading.but(**stale | change))


def set_role(source: Source, state: PageState, edit: Edit) -> PageState:
    column = state.study_of(source).table[edit.column]
    as_variable = edit.value in ("cluster", "profile")
    if edit.value == "cluster" and column.kind == "text":
        raise InputError(f"{column.name} is text. Make it a category or a number to cluster on it.")
    state = state.with_variable(column.name, on=edit.value == "cluster")
    if as_variable and column.role in ("cluster", "profile"):
        return state
    role = "profile" if as_variable else edit.value
    return _reread(source, state, state.work.reading.with_column(column.name, role=role))


def lower_level(source: Source, state: PageState, edit: Edit) -> PageState:
    """Move one level of an ordinal a place towards the low end."""
    order = list(state.study_of(source).table[edit.column].levels)
    if edit.value in order[1:]:
        at = order.index(str(edit.value))
        order[at - 1 : at + 1] = order[at], order[at - 1]
    return _reread(source, state, state.work.reading.with_column(edit.column, order=tuple(order)))


def _reread(source: Source, state: PageState, reading: Reading) -> PageState:
    table, work = source.study(reading).table, state.work
    recipe, baseline = (_fitted_to(table, each) for each in (work.recipe, work.baseline))
    return state.but(work=work.but(reading=reading, recipe=recipe, baseline=baseline))


def _fitted_to(table: Table, recipe: Recipe) -> Recipe:
    """Without the settings that a column's new kind cannot have."""

    def fitted(variable: Variable) -> Variable:
        column = table[variable.column]
        if column.kind != "numeric":
            variable = variable.but(log=False, unit="")
        outliers = variable.outliers if column.can_have_outliers else "keep"
        return variable.but(on=variable.on and column.varies, outliers=outliers)

    return recipe.but(
        variables=tuple(fitted(each) for each in recipe.variables if each.column in table)
    )
