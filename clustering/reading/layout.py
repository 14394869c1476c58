"""Finds the table inside a grid: its header, and the rows and columns that are not data."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from clustering.arrays import Flags, Floats, Indices
from clustering.errors import InputError
from clustering.limits import check_size
from clustering.reading.cells import blanks_in, gaps_in, is_gap, matches
from clustering.reading.dates import parse_dates
from clustering.reading.extra_rows import Extent, without_extra_rows
from clustering.reading.grid import Grid, glimpse
from clustering.reading.numbers import look_like_numbers
from clustering.reading.options import Reading
from clustering.table import Choice, Form, Note
from clustering.wording import counted, listed

HEAD_ROWS = 60
UNIT_OF_TEXT = re.compile(
    r"[(\[].*[)\]]|units?:?|einheit|text|str|string|name|id|label|category|code|\w/\w",
    re.IGNORECASE,
)
KEEP = Choice("Keep such rows as customers", "extra_rows", "keep")
NO_ROWS = "This file has no rows of data. It needs a header, then one row per customer."


@dataclass(frozen=True)
class Layout:
    names: list[str]  # unique, and without padding
    titles: list[str]  # as typed
    units: list[str]
    columns: list[pa.Array]
    stored: list[Floats] | None
    form: Form
    notes: list[Note]

    def from_row(self, row: int) -> "Layout":
        stored = self.stored and [each[row:] for each in self.stored]
        return replace(self, columns=[cells[row:] for cells in self.columns], stored=stored)

    def only(self, names: list[str]) -> "Layout":
        kept = list(map(self.names.index, names))
        titles, units = ([each[at] for at in kept] for each in (self.titles, self.units))
        columns, stored = (
            [self.columns[at] for at in kept],
            self.stored and [self.stored[at] for at in kept],
        )
        return Layout(names, titles, units, columns, stored, self.form, self.notes)


@dataclass(frozen=True)
class _Head:
    """The first rows, with each cell sorted into blank, figure or word. Shapes: (rows, columns)."""

    cells: list[list[str]]
    filled: Flags
    figures: Flags
    words: Flags
    measured: Flags  # (columns,): those that hold numbers or dates

    @classmethod
    def of(cls, columns: list[pa.Array], rows: Indices) -> "_Head":
        flat = pa.concat_arrays([cells.take(rows) for cells in columns])
        shape = (len(columns), len(rows))
        filled = matches(flat, r"\S").reshape(shape).T
        numbers = look_like_numbers(flat).reshape(shape).T
        dates = np.isfinite(parse_dates(flat).values).reshape(shape).T
        lower = slice(len(rows) // 2, None)
        # Over a column of numbers, Jan-24 is a name.
        figures = numbers | (dates & dates[lower].any(axis=0))
        words = ~figures & ~gaps_in(flat).reshape(shape).T
        measured = figures[lower].sum(axis=0) > words[lower].sum(axis=0)
        cells = np.array(flat.to_pylist(), object).reshape(shape).T.tolist()
        return cls(cells, filled, figures & measured, words & measured, measured)


def find_table(grid: Grid, reading: Reading, extent: Extent = "whole") -> Layout:
    rows = np.flatnonzero(~grid.rows_where_all(lambda cells, _: blanks_in(cells)))
    if not len(rows):
        raise InputError(NO_ROWS)
    notes = list(grid.notes)
    if empty := grid.rows - len(rows):
        notes.append(Note(f"{counted(empty, 'empty row')} skipped."))
    head = _Head.of(grid.columns, rows[:HEAD_ROWS])
    is_bare = grid.form.kind == "parquet"
    header, start = _header_and_first_row(head, 1 if is_bare else reading.header_row)
    titles = units = [""] * len(grid.columns)
    if above := head.cells[: start if header is None else header]:
        notes.append(Note(f"{counted(len(above), 'title row')} skipped: {glimpse(above[0])}."))
    if header is None:
        choice = Choice("Use it as the header", "header_row", str(start + 1))
        text = "The first row was read as data, so the columns are numbered."
        notes.append(Note(text, reading.header_row is None, choice))
    else:
        titles = head.cells[header]
    rows = rows[start:]
    if reading.extra_rows == "skip" and not is_bare:
        if header is not None and _is_row_of_units(head, start):
            units, rows = [cell.strip(" ()[]") for cell in head.cells[start]], rows[1:]
            notes.append(
                Note(f"The row under the header was read as units: {glimpse(units)}.", choice=KEEP)
            )
        rows, skipped = without_extra_rows(grid, rows, titles, head.measured, extent)
        notes += [Note(text, choice=KEEP) for text in skipped]
    if not len(rows):
        raise InputError(NO_ROWS)
    check_size(rows=len(rows))
    columns = [_take(cells, rows) for cells in grid.columns]
    # A column that is empty in one part of a file may not be in the next.
    kept = [
        at
        for at, cells in enumerate(columns)
        if extent != "whole" or titles[at].strip() or not blanks_in(cells).all()
    ]
    if len(kept) < len(columns):
        notes.append(Note(f"{counted(len(columns) - len(kept), 'empty column')} skipped."))
    names, renamed = _unique_names([titles[at] for at in kept])
    if renamed:
        notes.append(Note(f"Repeated column names were numbered: {listed(renamed)}."))
    return Layout(
        names,
        names if header is None else [titles[at] for at in kept],
        [units[at] for at in kept],
        [columns[at] for at in kept],
        grid.stored and [grid.stored[at][rows] for at in kept],
        replace(
            grid.form,
            first_rows=tuple(map(glimpse, head.cells[: max(10, start)])),
            header_row=0 if header is None else header + 1,
        ),
        notes,
    )


def _take(cells: pa.Array, rows: Indices) -> pa.Array:
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    return cells.slice(int(rows[0]), len(rows)) if unbroken else cells.take(rows)


def _header_and_first_row(head: _Head, asked: int | None) -> tuple[int | None, int]:
    """The header is the row with words above the columns of figures."""
    if asked is not None:
        if asked > len(head.cells):
            raise InputError(f"The header must be among the first {len(head.cells)} rows.")
        return asked - 1 if asked else None, asked
    filled, figures, words = (each.sum(axis=1) for each in (head.filled, head.figures, head.words))
    wide = 2 * filled > np.median(filled[len(filled) // 2 :])
    first_wide = int(wide.argmax())
    if not head.measured.any():
        first_wide = int((filled >= np.median(filled)).argmax())
    if not head.measured.any() or _is_row_of_years(head, first_wide):
        return first_wide, first_wide + 1
    is_data = wide & (figures > 0) & (words == 0)
    # A line such as "Exported, 2024-01-31" can pass for data, but a header then follows it.
    is_header = wide & (words == head.measured.sum()) & (filled == filled.max())
    if is_header[:10].any():
        is_data[: is_header.argmax()] = False
    data = int(is_data.argmax()) if is_data.any() else len(filled)
    above = [row for row in range(data) if wide[row]]
    if not above:
        return None, data
    header = max(above, key=lambda row: (words[row], filled[row]))
    return header, header + 1


def _is_row_of_units(head: _Head, row: int) -> bool:
    """Words and no figures over the numbers, and no customer's name or level over the rest."""
    if row + 1 >= len(head.cells) or head.figures[row].any():
        return False
    cells = head.cells[row]
    if not head.words[row].any():
        return not any(cell.strip(" -–—") for cell in cells)
    used_below = {cell for below in head.cells[row + 1 :] for cell in below}
    return not used_below & set(np.compress(head.words[row], cells)) and all(
        is_gap(cell) or UNIT_OF_TEXT.fullmatch(cell.strip())
        for cell in np.compress(~head.measured, cells)
    )


def _is_row_of_years(head: _Head, row: int) -> bool:
    years = [
        [
            bool(re.fullmatch(r"(19|20)\d\d", cell.strip()))
            for cell in np.compress(head.measured, cells)
        ]
        for cells in head.cells[row : row + 4]
    ]
    return len(years[0]) > 1 and all(years[0]) and not any(map(all, years[1:]))


def _unique_names(titles: list[str]) -> tuple[list[str], list[str]]:
    wanted = [" ".join(title.split()) or f"Column {at}" for at, title in enumerate(titles, 1)]
    names: list[str] = []
    for title in wanted:
        names.append(unused_name(title, {*names, *wanted}) if title in names else title)
    return names, [name for name, title in zip(names, wanted, strict=True) if name != title]


def unused_name(name: str, taken: set[str]) -> str:
    folded = {each.casefold() for each in taken}
    candidates = (name if n == 1 else f"{name}_{n}" for n in range(1, len(taken) + 2))
    return next(each for each in candidates if each.casefold() not in folded)
