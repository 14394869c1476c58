"""Edits that prepare the table: formulas, which rows count, labels, units and codes."""

import re
from collections.abc import Callable
from typing import Any

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import quoted
from commensura.clustering.results.new_columns import with_columns, without_column
from commensura.clustering.results.rereading import reread
from commensura.clustering.results.source import Source
from commensura.clustering.tables.leaving_out import customer_at
from commensura.clustering.tables.reading.options import (
    CustomerById,
    CustomerByRow,
    Filter,
    Reading,
)
from commensura.page_state.reading_edits import tidied
from commensura.page_state.state import Edit, PageState


def derive(source: Source, state: PageState, edit: Edit) -> PageState:
    """One column and its formula, or names and formulas by turns. The setting is their use."""
    given = edit.values or (edit.column, str(edit.value))
    formulas = dict(zip(map(one_line, given[::2]), given[1::2], strict=False))
    return state.but(
        analysis=with_columns(source, state.analysis, formulas, edit.setting or "instead")
    )


def change_formula(source: Source, state: PageState, edit: Edit) -> PageState:
    reading = state.analysis.reading
    if not any(each.name == edit.column for each in reading.derived):
        raise InputError(f"No formula makes a column called {quoted(edit.column)}.")
    return _reread(source, state, reading.with_derived(edit.column, str(edit.value)))


def underive(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(analysis=without_column(source, state.analysis, edit.column))


def add_filter(source: Source, state: PageState, edit: Edit) -> PageState:
    """The setting is the reason. `column` is the condition of a filter that this one replaces."""
    reading = filtered(state.analysis.reading, str(edit.value), edit.setting, edit.column)
    return _reread(source, state, reading)


def filtered(reading: Reading, condition: str, reason: str, replaced: str = "") -> Reading:
    added = Filter(condition=condition, reason=one_line(reason))
    filters = {each.condition: each for each in reading.filters}
    filters[replaced or condition] = added
    return reading.but(filters=tuple({each.condition: each for each in filters.values()}.values()))


def remove_filter(source: Source, state: PageState, edit: Edit) -> PageState:
    reading = state.analysis.reading
    others = tuple(each for each in reading.filters if each.condition != edit.value)
    return _reread(source, state, reading.but(filters=others))


def leave_out(source: Source, state: PageState, edit: Edit) -> PageState:
    """One row of the file, counted from 1, or several."""
    file, reading = state.study_of(source).table.as_read, state.analysis.reading
    rows = [edit.but(value=each).number for each in edit.values or (edit.value,)]
    if not all(row.is_integer() and 1 <= row <= file.rows for row in rows):
        raise InputError("There is no such customer in this table.")
    customers = dict.fromkeys([*reading.left_out, *(customer_at(file, int(r) - 1) for r in rows)])
    return _reread(source, state, reading.but(left_out=tuple(customers)))


def let_in(source: Source, state: PageState, edit: Edit) -> PageState:
    """The customer with this title, or with none, everyone who was left out one by one."""
    reading = state.analysis.reading
    others = (each for each in reading.left_out if edit.value and title_of(each) != edit.value)
    return _reread(source, state, reading.but(left_out=tuple(others)))


def title_of(customer: CustomerById | CustomerByRow) -> str:
    if isinstance(customer, CustomerByRow):
        return f"Row {customer.row:,}"
    return f"{customer.column} {customer.id}"


def drop_repeats(source: Source, state: PageState, edit: Edit) -> PageState:
    return _reread(source, state, state.analysis.reading.but(drop_repeats=edit.value))


def set_label(source: Source, state: PageState, edit: Edit) -> PageState:
    table, label = state.study_of(source).table, one_line(str(edit.value))
    column = table[edit.column]
    taken = [each.shown for each in table.columns if each is not column]
    taken += [each.name for each in state.recipe.groups]
    if (label or column.name).casefold() in map(str.casefold, taken) and label != column.shown:
        raise InputError(
            f"Another column or a group is shown as {quoted(label or column.name)}. "
            "Choose a label that tells them apart."
        )
    own = table.as_read[column.name].shown if column.name in table.as_read else column.name
    return _worded(state, column.name, label="" if label == own else label)


def set_unit(source: Source, state: PageState, edit: Edit) -> PageState:
    """Typing the unit that the file gave a column is the same as never having changed it."""
    table, unit = state.study_of(source).table, one_line(str(edit.value))
    name, whole = table[edit.column].name, table.whole
    own = next(
        c for c in (*table.as_read.columns, *(whole.derived if whole else ())) if c.name == name
    )
    return _worded(state, name, unit=None if unit == own.unit else unit)


def set_codes(source: Source, state: PageState, edit: Edit) -> PageState:
    """A list, or codes typed with commas or semicolons between them."""
    typed = edit.values or re.split("[,;]", str(edit.value))
    codes = tuple(dict.fromkeys(filter(None, map(one_line, typed))))
    name = state.study_of(source).table[edit.column].name
    return _reread(source, state, tidied(state.analysis.reading.with_column(name, missing=codes)))


def add_codes(source: Source, state: PageState, edit: Edit) -> PageState:
    codes = *state.analysis.reading.of(edit.column).missing, *(edit.values or (str(edit.value),))
    return set_codes(source, state, edit.but(value=codes))


def one_line(text: str) -> str:
    return " ".join(text.split())


def _reread(source: Source, state: PageState, reading: Reading) -> PageState:
    return state.but(analysis=reread(source, state.analysis, reading))


def _worded(state: PageState, column: str, **words: Any) -> PageState:
    """Words change no value, so there is nothing to carry over."""
    reading = tidied(state.analysis.reading.with_column(column, **words))
    return state.but(analysis=state.analysis.but(reading=reading))


EDITS: dict[str, Callable[[Source, PageState, Edit], PageState]] = {
    "derive": derive,
    "formula": change_formula,
    "underive": underive,
    "filter": add_filter,
    "unfilter": remove_filter,
    "leave-out": leave_out,
    "let-in": let_in,
    "drop-repeats": drop_repeats,
    "label": set_label,
    "measure": set_unit,
    "codes": set_codes,
    "add-codes": add_codes,
}
