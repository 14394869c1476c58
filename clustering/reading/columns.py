"""Gives each column its kind and its values."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Floats
from clustering.parallel import in_parallel
from clustering.reading.cells import MOSTLY, flags, gaps_in
from clustering.reading.dates import mostly_dates, parse_dates
from clustering.reading.layout import Layout
from clustering.reading.levels import parse_levels
from clustering.reading.numbers import Mark, Numbers, mostly_numbers, parse_numbers
from clustering.table import Column, Note
from clustering.wording import amount, counted, listed, quoted

NAMES_A_DATE = re.compile(r"date|datum|\bdt|dob|joined|since|born|birth", re.IGNORECASE)


def parse_columns(layout: Layout, separator: str) -> list[Column]:
    numbers = in_parallel(
        lambda cells: parse_numbers(cells, separator) if mostly_numbers(cells) else None,
        layout.columns,
    )
    marks = {each.mark for each in numbers if each and each.mark}
    file_mark = marks.pop() if len(marks) == 1 else None

    def parse(at: int) -> Column:
        name, cells, found = layout.names[at], layout.columns[at], numbers[at]
        # 20240131 is a date only where the name says so.
        if (not found or NAMES_A_DATE.search(name)) and mostly_dates(cells):
            return _date_column(name, cells)
        column = _number_column(name, cells, found, file_mark) if found else None
        column = column or _category_column(name, cells) or _text_column(name, cells)
        in_brackets = re.search(r"[(\[]([^()\[\]]+)[)\]]$", name)
        return replace(
            column, unit=column.unit or layout.units[at] or (in_brackets[1] if in_brackets else "")
        )

    return in_parallel(parse, range(len(numbers)))


def _strays(cells: pa.Array, values: Floats) -> pa.Array:
    """Cells that gave no value, and are not a usual way to write a gap."""
    unread = cells.filter(np.isnan(values))
    return unread.filter(~gaps_in(unread))


def _gap_notes(name: str, cells: pa.Array, values: Floats, kind: str) -> list[Note]:
    unread = pc.utf8_trim_whitespace(cells.filter(np.isnan(values)))
    unread = unread.filter(pc.not_equal(unread, ""))
    if not len(unread):
        return []
    strays = _strays(cells, values)
    examples = listed([quoted(cell, 20) for cell in (strays or unread).unique()[:3].to_pylist()])
    text = (
        f"{name}: {counted(len(unread), 'cell')} with no {kind}, such as {examples}, read as gaps."
    )
    return [Note(text, doubtful=len(strays) > 0)]


def _number_column(
    name: str, cells: pa.Array, numbers: Numbers, file_mark: Mark | None
) -> Column | None:
    notes = []
    if example := numbers.either_way:
        if file_mark:
            numbers = parse_numbers(cells, "", file_mark)
        value = numbers.values[flags(pc.match_substring(cells, example.lstrip("-"))).argmax()]
        shown = amount(abs(value), 7).replace(",", "")
        text = f"{name}: {quoted(example.lstrip('-'))} could mark decimals or thousands. It was read as {shown}."
        notes.append(Note(text, doubtful=not file_mark))
    elif numbers.mark == ",":
        notes.append(Note(f"{name}: read with a decimal comma."))
    read = int(np.isfinite(numbers.values).sum())
    if not read or read < MOSTLY * (read + len(_strays(cells, numbers.values)) - (read > 2)):
        return None
    if len(numbers.units) > 1:
        text = f"{name} mixes {listed(numbers.units)}. The amounts were not converted."
        notes.append(Note(text, doubtful=True))
    notes += _gap_notes(name, cells, numbers.values, "number")
    unit = numbers.units[0] if len(numbers.units) == 1 else ""
    return Column(name, cells, "numeric", numbers.values, unit=unit, notes=tuple(notes))


def _date_column(name: str, cells: pa.Array) -> Column:
    dates = parse_dates(cells)
    notes = _gap_notes(name, cells, dates.values, "date")
    if dates.either_way:
        text = f"{name}: {quoted(dates.either_way)} could be day or month first. It was read day first."
        notes.append(Note(text, doubtful=True))
    return Column(name, cells, "date", dates.values, notes=tuple(notes))


def _category_column(name: str, cells: pa.Array) -> Column | None:
    levels = parse_levels(cells)
    if levels is None:
        return None
    filled, count = int(np.isfinite(levels.values).sum()), len(levels.names)
    if count == filled > 2 or (count > 10 and 2 * count > filled):
        return None
    merged = listed([quoted(level) for level in levels.merged])
    notes = (Note(f"{name}: spellings that differ in case or spaces were merged into {merged}."),)
    return Column(
        name, cells, "nominal", levels.values, levels.names, notes=notes if merged else ()
    )


def _text_column(name: str, cells: pa.Array) -> Column:
    blank = flags(pc.equal(pc.utf8_trim_whitespace(cells), ""))
    return Column(name, cells, "text", np.where(blank, np.nan, 0.0))
