"""Gives each column its kind and its values."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import MOST_LEVELS
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.wording import amount, counted, listed, quoted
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
from commensura.clustering.tables.reading.levels import are_paths, parse_levels
from commensura.clustering.tables.reading.marks import Numbers, in_per_cent, other_mark
from commensura.clustering.tables.reading.names import names_a_date, names_a_numbering
from commensura.clustering.tables.reading.numbers import may_be_numbers, parse_numbers, with_stored
from commensura.clustering.tables.reading.options import ColumnReading, Decimal, Kind, Reading
from commensura.clustering.tables.reading.stored import Stored
from commensura.clustering.tables.table import Form

UNIT_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")
READ_BOTH_WAYS = "A cell that allows both follows those around it, so check it or correct the file."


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
        self, text: str, doubtful: bool = False, other_way: tuple[str, str, str] | None = None
    ) -> Note:
        """`other_way` is the label, setting and value of a one-click choice."""
        choice = Choice(*other_way, self.name) if other_way else None
        return Note(f"{self.name}: {text}", doubtful, choice)


def parse_columns(layout: Layout, form: Form, reading: Reading) -> list[Column]:
    unread = [
        _Unread(
            name, layout.columns[at], reading.of(name), layout.stored[at] if layout.stored else None
        )
        for at, name in enumerate(layout.names)
    ]
    numbers = in_parallel(lambda each: _try_numbers(each, form), unread)
    proved = {each.decimal for each in numbers if each and each.proved}
    file_decimal = proved.pop() if len(proved) == 1 else None

    def parse(at: int) -> Column:
        column = _column(unread[at], numbers[at], file_decimal)
        in_name = UNIT_IN_BRACKETS.search(column.name)
        unit = column.unit or layout.units[at] or (in_name[1] if in_name else "")
        return replace(column, unit=unit, title=layout.titles[at], stored=unread[at].stored)

    return in_parallel(parse, range(len(unread)))


def _try_numbers(unread: _Unread, form: Form) -> Numbers | None:
    kind = unread.asked.kind
    if kind != "numeric" and (kind not in (None, "date") or not may_be_numbers(unread.cells)):
        return None
    return unread.numbers(form, unread.asked.decimal)


def _column(unread: _Unread, numbers: Numbers | None, file_decimal: Decimal | None) -> Column:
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
        other_way = ("Read as numbers", "kind", "numeric")
        note = unread.note("the numbers were read as a spreadsheet’s dates.", not kind, other_way)
        return unread.column("date", days, [note, *_gap_notes(unread, days, "date")])
    if kind == "date" or (not kind and _holds_dates(unread, numbers)):
        return _date_column(unread)
    if numbers and (kind == "numeric" or (not kind and _is_numeric(unread, numbers.values))):
        return _number_column(unread, numbers, file_decimal)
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
    left = _without_value(unread.cells, values)
    if not len(left):
        return []
    strays = _strays(unread.cells, values)
    examples = listed([quoted(cell, 20) for cell in (strays or left).unique()[:3].to_pylist()])
    text = f"a gap stands for {counted(len(left), 'cell')} with no {what}, such as {examples}."
    return [unread.note(text, len(strays) > 0)]


def _mark_note(unread: _Unread, example: str, decimal: Decimal, doubtful: bool) -> Note:
    other = other_mark(decimal)
    taken, rival = (
        amount(parse_numbers(pa.array([example]), decimal=each).values[0], 7).replace(",", "")
        for each in (decimal, other)
    )
    text = f"the mark in {quoted(example)} could be for thousands or decimals. Read as {taken}."
    return unread.note(text, doubtful, (f"Read as {rival}", "decimal", other))


def _number_column(unread: _Unread, numbers: Numbers, file_decimal: Decimal | None) -> Column:
    notes, proved = [], numbers.proved
    if example := numbers.either_way:
        if file_decimal:
            numbers = unread.numbers(Form(), file_decimal)
        notes.append(_mark_note(unread, example, numbers.decimal, not file_decimal))
    elif numbers.suspect:
        notes.append(_mark_note(unread, numbers.suspect, numbers.decimal, True))
    elif numbers.decimal == "comma" and not numbers.mixed:
        notes.append(unread.note("read with a decimal comma."))
    if numbers.mixed:
        point, comma = map(quoted, numbers.mixed)
        text = f"the decimal mark changes: it is a point in {point}, and a comma in {comma}."
        notes.append(unread.note(f"{text} {READ_BOTH_WAYS}", True))
    if numbers.units == ("%",):
        values, row = in_per_cent(unread.cells, numbers.values)
        numbers = replace(numbers, values=values)
        if row is not None:
            cell, taken = quoted(unread.cells[row].as_py()), amount(values[row], 7)
            text = f"some cells have a per cent sign and some do not. {cell} was read as {taken}%."
            notes.append(unread.note(f"{text} If that is wrong, give each cell its sign.", True))
    if len(numbers.units) > 1:
        notes.append(unread.note(f"{listed(numbers.units)} are mixed, and not converted.", True))
    column = unread.column(
        "numeric", numbers.values, notes + _gap_notes(unread, numbers.values, "number")
    )
    unit = numbers.units[0] if len(numbers.units) == 1 else ""
    return replace(column, unit=unit, written=numbers.decimal, proved=proved)


def _duration_column(unread: _Unread, minutes: Floats) -> Column:
    row = int(np.nanargmax(minutes))
    cell, taken = quoted(unread.cells[row].as_py()), amount(minutes[row])
    note = unread.note(f"read as lengths of time, so {cell} is {taken} minutes.")
    column = unread.column("numeric", minutes, [note, *_gap_notes(unread, minutes, "duration")])
    return replace(column, unit=MINUTES)


def _date_column(unread: _Unread) -> Column:
    dates = parse_dates(unread.cells, unread.asked.date_order)
    notes = _gap_notes(unread, dates.values, "date")
    if dates.either_way:
        text = f"{quoted(dates.either_way)} could be day or month first. It was read day first."
        notes.append(unread.note(text, True, ("Read month first", "date_order", "mdy")))
    if dates.mixed:
        day, month = map(quoted, dates.mixed)
        text = f"the date order changes: the day is first in {day}, and the month in {month}."
        notes.append(unread.note(f"{text} {READ_BOTH_WAYS}", True))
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
    if kind == "ordinal":
        levels = levels.in_order(unread.asked.order)
    notes = []
    if levels.unlisted:
        text = (
            f"its order leaves out {listed(list(map(quoted, levels.unlisted)))}. "
            f"From lowest to highest it is now {listed(levels.names, 12)}."
        )
        notes.append(unread.note(text, True))
    if levels.merged:
        merged = listed(list(map(quoted, levels.merged)))
        text = f"spellings that differ in case or spaces count as {merged}."
        notes.append(unread.note(text, False, ("Keep them apart", "spellings", "keep")))
    return replace(unread.column(kind, levels.values, notes), levels=levels.names)
