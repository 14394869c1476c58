"""Gives each column its kind and its values."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import MOST_LEVELS
from commensura.clustering.base.notes import Choice, Note, Value
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.tables.coding import Coding
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import MOSTLY, blanks_in, gaps_in, matches
from commensura.clustering.tables.reading.dates import mostly_dates, parse_dates, serial_dates
from commensura.clustering.tables.reading.durations import (
    MINUTES,
    are_times_of_day,
    holds_durations,
    parse_durations,
)
from commensura.clustering.tables.reading.layout import Layout
from commensura.clustering.tables.reading.levels import are_paths, has_own_order, parse_levels
from commensura.clustering.tables.reading.marks import Numbers, in_per_cent, other_mark
from commensura.clustering.tables.reading.names import names_a_date, names_a_numbering
from commensura.clustering.tables.reading.numbers import may_be_numbers, parse_numbers, with_stored
from commensura.clustering.tables.reading.options import ColumnReading, Decimal, Kind, Reading
from commensura.clustering.tables.reading.stored import Stored
from commensura.clustering.tables.table import Form

UNIT_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")


@dataclass(frozen=True)
class _Unread:
    name: str
    cells: pa.Array
    asked: ColumnReading
    stored: Stored | None

    def numbers(self, form: Form, decimal: Decimal | None) -> Numbers:
        if self.stored is None:
            return parse_numbers(self.cells, form, decimal)
        return with_stored(self.cells, self.stored.numbers(self.cells), form, decimal)

    def column(self, kind: Kind, values: Floats, notes: list[Note]) -> Column:
        return Column(self.name, self.cells, kind, values, notes=tuple(notes))

    def note(
        self,
        code: Code,
        doubtful: bool = False,
        other_way: tuple[str, str] | None = None,
        **values: Value,
    ) -> Note:
        """`other_way` is the setting and value of a one-click choice."""
        choice = Choice(*other_way, self.name) if other_way else None
        return Note(code, self.name, values, doubtful, choice)


@dataclass(frozen=True)
class _FileMark:
    """The decimal mark that a file's columns agree on, for those that leave it open."""

    decimal: Decimal | None
    proved: bool


def parse_columns(layout: Layout, form: Form, reading: Reading) -> list[Column]:
    unread = [
        _Unread(
            name, layout.columns[at], reading.of(name), layout.stored[at] if layout.stored else None
        )
        for at, name in enumerate(layout.names)
    ]
    numbers = in_parallel(lambda each: _try_numbers(each, form), unread)
    proved = {each.decimal for each in numbers if each and each.proved}
    likely = proved or {each.decimal for each in numbers if each and each.hinted}
    file_mark = _FileMark(next(iter(likely)) if len(likely) == 1 else None, len(proved) == 1)

    def parse(at: int) -> Column:
        column = _column(unread[at], numbers[at], file_mark)
        in_name = UNIT_IN_BRACKETS.search(column.name)
        unit = column.unit or layout.units[at] or (in_name[1] if in_name else "")
        return replace(column, unit=unit, title=layout.titles[at], stored=unread[at].stored)

    return in_parallel(parse, range(len(unread)))


def _try_numbers(unread: _Unread, form: Form) -> Numbers | None:
    kind = unread.asked.kind
    if kind != "numeric" and (kind not in (None, "date") or not may_be_numbers(unread.cells)):
        return None
    return unread.numbers(form, unread.asked.decimal)


def _column(unread: _Unread, numbers: Numbers | None, file_mark: _FileMark) -> Column:
    kind = unread.asked.kind or ("ordinal" if unread.asked.order else None)
    if kind in (None, "numeric") and holds_durations(unread.cells):
        minutes = parse_durations(unread.cells)
        if kind or not are_times_of_day(unread.name, unread.cells, minutes):
            return _duration_column(unread, minutes)
    # 45322 is a date only where the name or the user says so.
    may_be_date = kind == "date" or (not kind and (not numbers or names_a_date(unread.name)))
    if (
        may_be_date
        and numbers
        and not numbers.units
        and (days := serial_dates(numbers.values)) is not None
    ):
        note = unread.note(Code.SERIAL_DATES, not kind, ("kind", "numeric"))
        return unread.column("date", days, [note, *_gap_notes(unread, days, "date")])
    if kind == "date" or (not kind and _holds_dates(unread, numbers)):
        return _date_column(unread)
    if numbers and (kind == "numeric" or (not kind and _is_numeric(unread, numbers.values))):
        return _number_column(unread, numbers, file_mark)
    category = None if kind == "text" else _category_column(unread, kind)
    return category or unread.column("text", np.where(blanks_in(unread.cells), np.nan, 0.0), [])


def _holds_dates(unread: _Unread, numbers: Numbers | None) -> bool:
    """Numbers such as 20240131 count too, unless they are named as a numbering."""
    if numbers and (names_a_numbering(unread.name) or (numbers.values < 19e6).any()):
        return False
    return mostly_dates(unread.cells)


def _without_value(cells: pa.Array, values: Floats) -> pa.Array:
    left = cells.take(np.flatnonzero(np.isnan(values)))
    return left.filter(~blanks_in(left))


def _strays(cells: pa.Array, values: Floats) -> pa.Array:
    """Cells that gave no value, and are not a usual way to write a gap."""
    left = _without_value(cells, values)
    return left.filter(~gaps_in(left))


def _is_numeric(unread: _Unread, values: Floats) -> bool:
    read, strays = np.count_nonzero(~np.isnan(values)), _strays(unread.cells, values)
    if not read or not len(strays):
        return bool(read)
    if names_a_numbering(unread.name) and matches(strays, r"\d").any():
        return False
    # One phrase, such as “not given”, can stand in for any share of a measurement.
    one_phrase = len(strays.unique()) <= 2 and len(pd.unique(values)) > 20
    return one_phrase or bool(read >= MOSTLY * (read + len(strays) - (read > 2)))


def _gap_notes(unread: _Unread, values: Floats, what: str) -> list[Note]:
    if np.isnan(values).all():
        raise InputError(f"No cell of {unread.name} holds a {what}, so it stays as it was read.")
    return gap_notes(unread.name, unread.cells, values, what)


def may_hold_words(column: Column) -> bool:
    """A category or a text, or numbers among which some cells could not be read."""
    has_strays = any(note.code is Code.GAPS and note.doubtful for note in column.notes)
    return column.kind in ("nominal", "text") or (column.kind == "numeric" and has_strays)


def gap_notes(name: str, cells: pa.Array, values: Floats, what: str) -> list[Note]:
    """On the cells that hold something, and gave no value."""
    left = _without_value(cells, values)
    if not len(left):
        return []
    strays = _strays(cells, values)
    examples = tuple((strays or left).unique()[:3].to_pylist())
    doubtful = len(strays) > 0
    return [Note.of(Code.GAPS, name, doubtful=doubtful, count=len(left), what=what, cells=examples)]


def _mark_note(unread: _Unread, cell: str, decimal: Decimal, doubtful: bool) -> Note:
    other = other_mark(decimal)
    taken, rival = (
        float(parse_numbers(pa.array([cell]), decimal=each).values[0]) for each in (decimal, other)
    )
    return unread.note(
        Code.EITHER_MARK, doubtful, ("decimal", other), cell=cell, taken=taken, rival=rival
    )


def _number_column(unread: _Unread, numbers: Numbers, file_mark: _FileMark) -> Column:
    notes, proved = [], numbers.proved
    if example := numbers.either_way:
        if file_mark.decimal:
            numbers = unread.numbers(Form(), file_mark.decimal)
        notes.append(_mark_note(unread, example, numbers.decimal, not file_mark.proved))
    elif numbers.suspect:
        notes.append(_mark_note(unread, numbers.suspect, numbers.decimal, True))
    elif numbers.decimal == "comma" and not numbers.mixed:
        notes.append(unread.note(Code.DECIMAL_COMMA))
    if numbers.mixed:
        point, comma = numbers.mixed
        notes.append(unread.note(Code.MIXED_MARKS, True, point=point, comma=comma))
    if numbers.units == ("%",):
        values, row = in_per_cent(unread.cells, numbers.values)
        numbers = replace(numbers, values=values)
        if row is not None:
            cell, taken = unread.cells[row].as_py(), float(values[row])
            notes.append(unread.note(Code.MIXED_PER_CENT, True, cell=cell, taken=taken))
    if len(numbers.units) > 1:
        notes.append(unread.note(Code.MIXED_UNITS, True, units=numbers.units))
    column = unread.column(
        "numeric", numbers.values, notes + _gap_notes(unread, numbers.values, "number")
    )
    unit = numbers.units[0] if len(numbers.units) == 1 else ""
    return replace(column, unit=unit, written=numbers.decimal, proved=proved)


def _duration_column(unread: _Unread, minutes: Floats) -> Column:
    row = int(np.nanargmax(minutes))
    note = unread.note(Code.DURATIONS, cell=unread.cells[row].as_py(), minutes=float(minutes[row]))
    column = unread.column("numeric", minutes, [note, *_gap_notes(unread, minutes, "duration")])
    return replace(column, unit=MINUTES)


def _date_column(unread: _Unread) -> Column:
    dates = parse_dates(unread.cells, unread.asked.date_order)
    notes = _gap_notes(unread, dates.values, "date")
    if dates.either_way:
        other_way = ("date_order", "mdy")
        notes.append(unread.note(Code.EITHER_DATE_ORDER, True, other_way, cell=dates.either_way))
    if dates.mixed:
        day, month = dates.mixed
        notes.append(unread.note(Code.MIXED_DATE_ORDERS, True, day=day, month=month))
    return replace(
        unread.column("date", dates.values, notes), written=dates.order, proved=dates.proved
    )


def _category_column(unread: _Unread, kind: Kind | None) -> Column | None:
    levels = parse_levels(unread.cells, merge=unread.asked.spellings == "merge")
    if levels is None:
        if kind:
            raise InputError(
                f"{unread.name} has over {MOST_LEVELS} levels, too many for a category."
            )
        return None
    filled, count = int(np.isfinite(levels.values).sum()), len(levels.names)
    if not kind and (not count or count == filled > 2 or (count > 10 and 2 * count > filled)):
        return None
    kind = kind or ("hierarchy" if are_paths(levels.names) else "nominal")
    is_given = unread.asked.order is not None
    lacks_order = kind == "ordinal" and not (is_given or has_own_order(levels.names))
    if lacks_order:
        kind = "nominal"
    if kind == "ordinal":
        levels = levels.in_order(unread.asked.order)
    notes = []
    if levels.unlisted:
        notes.append(
            unread.note(Code.UNLISTED_LEVELS, True, unlisted=levels.unlisted, levels=levels.names)
        )
    if levels.merged:
        other_way = ("spellings", "keep")
        notes.append(unread.note(Code.MERGED_SPELLINGS, False, other_way, levels=levels.merged))
    column = unread.column(kind, levels.values, notes)
    return replace(column, levels=levels.names, coding=Coding(lacks_order=lacks_order))
