"""Runs a reading's formulas over a table, and makes a column of each result."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import MOST_LEVELS
from commensura.clustering.base.notes import Note
from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.answers.multi_select import option_columns
from commensura.clustering.tables.coding import Coding
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.evaluating import Values, evaluated
from commensura.clustering.tables.formulas.terms import Term
from commensura.clustering.tables.missing import spelt
from commensura.clustering.tables.reading.levels import has_own_order, parse_levels
from commensura.clustering.tables.reading.options import ColumnReading, Kind
from commensura.clustering.tables.sheet import number_column
from commensura.clustering.tables.table import Table

SECONDS_A_DAY = 86_400


class Workings(Mapping[str, Values]):
    """The values of a table's columns, and of the formulas worked out so far."""

    def __init__(self, table: Table) -> None:
        self._table, self._known = table, dict[str, Values]()

    def __getitem__(self, name: str) -> Values:
        if name not in self._known:
            column = self._table[name]
            is_text = column.kind not in ("numeric", "date")
            self._known[name] = Values(*spelt(column)) if is_text else Values(column.values)
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)

    def values_of(self, term: Term) -> Values:
        return evaluated(term, self, self._table.rows)

    def derive(self, term: Term, asked: ColumnReading) -> Column:
        """Later formulas can then use it."""
        name = asked.column
        if asked.missing:
            raise InputError(f"{name} is a formula. Give it gaps with NULLIF, not with codes.")
        self._known[name] = values = self.values_of(term)
        column = _column(name, term, values, self._table)
        kind = asked.kind or ("ordinal" if asked.order or term.is_ordered else None)
        if kind in ("nominal", "ordinal", "hierarchy") or (not kind and term.type == "text"):
            column = _with_levels(column, kind, asked, term)
        elif kind not in (None, column.kind):
            raise InputError(
                f"The formula for {name} cannot be read as {kind}. Change the formula."
            )
        column = replace(column, title=name, unit=term.unit, reason=Reason.FORMULA)
        if term.operation == "ticked":
            return _as_option(column, self._table, term, asked)
        return replace(
            column, role=asked.role or ("ignore" if column.kind == "text" else "profile")
        )


def _as_option(column: Column, table: Table, term: Term, asked: ColumnReading) -> Column:
    """Labelled by the option alone, where that says what it is."""
    question, option = table[str(term.parts[0].value)], term.sought[1]
    options = [own for _, _, own in option_columns(table.columns).values()]
    is_clear = options.count(option) == 1 and option not in table and not option.isdecimal()
    role = asked.role or question.coding.options_role
    return replace(
        column,
        role=role,
        reason=Reason.NONE if role == "cluster" else Reason.FLAG,
        label=option if is_clear else f"{option} ({question.shown})",
        coding=Coding(ends=(0, 1), battery=question.name),
    )


def _column(name: str, term: Term, values: Values, table: Table) -> Column:
    numbers = values.numbers
    if term.type in ("number", "condition"):
        return number_column(name, numbers, table)
    if term.type == "text":
        positions = np.fmin(numbers, len(values.spellings)).astype(np.int32)
        cells = pa.array([*values.spellings, ""], pa.string()).take(positions)
        return Column(name, cells, "text", numbers * 0)
    gaps, filled = np.isnan(numbers), np.nan_to_num(numbers)
    if (filled % 1).any():
        seconds = np.rint(filled * SECONDS_A_DAY).astype(np.int64)
        return Column(name, pa.array(seconds, pa.timestamp("s"), mask=gaps), "date", numbers)
    return Column(name, pa.array(filled.astype(np.int32), pa.date32(), mask=gaps), "date", numbers)


def with_points(column: Column) -> Column:
    """So that a number names the same level whatever the file's decimal mark."""
    return replace(column, written="point") if column.written == "comma" else column


def _with_levels(column: Column, kind: Kind | None, asked: ColumnReading, term: Term) -> Column:
    column = with_points(column)
    levels = parse_levels(column.cells, merge=asked.spellings == "merge")
    if levels is None and kind:
        raise InputError(f"{column.name} has over {MOST_LEVELS} levels, too many for a category.")
    if levels is None or not levels.names:
        return column
    is_given = asked.order is not None or term.is_ordered
    if kind == "ordinal" and not (is_given or has_own_order(levels.names)):
        note = Note.of(Code.ORDER_UNKNOWN, column.name, doubtful=True, levels=levels.names)
        column, kind = replace(column, coding=Coding(lacks_order=True), notes=(note,)), None
    if kind == "ordinal":
        levels = levels.in_order(asked.order or (term.levels if term.is_ordered else None))
    return replace(column, kind=kind or "nominal", values=levels.values, levels=levels.names)
