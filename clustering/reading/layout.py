"""Finds the table inside a grid: its header, and the rows and columns that are not data."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Flags, Indices
from clustering.errors import InputError
from clustering.limits import check_size
from clustering.reading.cells import flags, gaps_in, is_gap, matches
from clustering.reading.dates import parse_dates
from clustering.reading.grid import Grid
from clustering.reading.numbers import look_like_numbers, parse_numbers
from clustering.table import Note
from clustering.wording import counted, listed, quoted

HEAD_ROWS = 60
MOST_FOOTER_ROWS = 6
TOTAL = re.compile(
    r"\W*(grand |sub)?"
    r"(totals?|totale|totaal|sum|summe|gesamt\w*|suma|somme|итого|合計|average|mean)\b",
    re.IGNORECASE,
)
NO_ROWS = "This file has no rows of data. It needs a header, then one row per customer."


@dataclass(frozen=True)
class Layout:
    names: list[str]  # unique, and without padding
    units: list[str]
    columns: list[pa.Array]
    notes: list[Note]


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
        figures = (look_like_numbers(flat) | np.isfinite(parse_dates(flat).values)).reshape(shape).T
        words = ~figures & ~gaps_in(flat).reshape(shape).T
        lower = slice(len(rows) // 2, None)
        measured = figures[lower].sum(axis=0) > words[lower].sum(axis=0)
        cells = np.array(flat.to_pylist(), object).reshape(shape).T.tolist()
        return cls(cells, filled, figures & measured, words & measured, measured)


def find_table(grid: Grid) -> Layout:
    rows = np.flatnonzero(~_rows_where_all(grid.columns, lambda cells, _: _blank(cells)))
    if not len(rows):
        raise InputError(NO_ROWS)
    head = _Head.of(grid.columns, rows[:HEAD_ROWS])
    header, start = _header_and_first_row(head)
    notes = [Note(f"{counted(grid.rows - len(rows), 'empty row')} skipped.")] * (
        len(rows) < grid.rows
    )
    blank = [""] * len(grid.columns)
    titles, units = blank, blank
    if above := head.cells[: start if header is None else header]:
        notes.append(Note(f"{counted(len(above), 'title row')} skipped: {_shown(above[0])}."))
    if header is None:
        notes.append(Note("The first row is data, so the columns are numbered.", doubtful=True))
    else:
        titles = head.cells[header]
        if start > header + 1:
            units = [cell.strip(" ()[]") for cell in head.cells[header + 1]]
            notes.append(Note(f"The row under the header was read as units: {_shown(units)}."))
    rows = rows[start:]
    if header is not None:
        again = _rows_where_all(grid.columns, lambda cells, at: flags(pc.equal(cells, titles[at])))
        if repeats := int(again[rows].sum()):
            notes.append(Note(f"{counted(repeats, 'repeat')} of the header skipped."))
            rows = rows[~again[rows]]
    for _ in range(MOST_FOOTER_ROWS):
        if len(rows) < 3 or not (what := _footer(grid, rows, head.measured)):
            break
        notes.append(Note(what))
        rows = rows[:-1]
    if not len(rows):
        raise InputError(NO_ROWS)
    check_size(rows=len(rows))
    columns = [_take(cells, rows) for cells in grid.columns]
    kept = [at for at, cells in enumerate(columns) if titles[at].strip() or not _blank(cells).all()]
    if len(kept) < len(columns):
        notes.append(Note(f"{counted(len(columns) - len(kept), 'empty column')} skipped."))
    names, renamed = _unique_names([titles[at] for at in kept])
    if renamed:
        notes.append(Note(f"Repeated column names were numbered: {listed(renamed)}."))
    return Layout(names, [units[at] for at in kept], [columns[at] for at in kept], notes)


def _blank(cells: pa.Array) -> Flags:
    return flags(pc.equal(pc.utf8_trim_whitespace(cells), ""))


def _take(cells: pa.Array, rows: Indices) -> pa.Array:
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    return cells.slice(int(rows[0]), len(rows)) if unbroken else cells.take(rows)


def _rows_where_all(columns: list[pa.Array], test: Callable[[pa.Array, int], Flags]) -> Flags:
    passing = test(columns[0], 0).copy()
    for at, cells in enumerate(columns[1:], 1):
        rows = np.flatnonzero(passing)
        passing[rows] = test(cells.take(rows), at)
    return passing


def _shown(cells: list[str]) -> str:
    return quoted(", ".join(cell.strip() for cell in cells if cell.strip()))


def _header_and_first_row(head: _Head) -> tuple[int | None, int]:
    """The header has words above the columns of figures. So has a row of units under it."""
    filled, figures, words = (each.sum(axis=1) for each in (head.filled, head.figures, head.words))
    wide = 2 * filled > np.median(filled[len(filled) // 2 :])
    first_wide = int(wide.argmax())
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
    below = header + 1
    has_units = below < data and words[below] > 0 and figures[below] == 0
    return header, below + int(has_units)


def _is_row_of_years(head: _Head, row: int) -> bool:
    years = [
        [
            bool(re.fullmatch(r"(19|20)\d\d", cell.strip()))
            for cell in np.compress(head.measured, cells)
        ]
        for cells in head.cells[row : row + 4]
    ]
    return len(years[0]) > 1 and all(years[0]) and not any(map(all, years[1:]))


def _footer(grid: Grid, rows: Indices, measured: Flags) -> str:
    """Why the last row is not a customer, if it is not."""
    cells = [column[int(rows[-1])].as_py().strip() for column in grid.columns]
    filled = [at for at, cell in enumerate(cells) if cell]
    label = cells[filled[0]]
    figures = [at for at in filled if measured[at] and re.search(r"\d", cells[at])]
    label_is_misplaced = bool(measured[filled[0]]) and not look_like_numbers(pa.array([label]))[0]
    is_lone_phrase = len(filled) == 1 < len(cells) and not is_gap(label) and " " in label
    if is_lone_phrase and (label_is_misplaced or ":" in label or rows[-1] > rows[-2] + 1):
        return f"A footnote was skipped: {quoted(label)}."
    sums_up = (_sums_up(grid, rows, at) for at in figures)
    if TOTAL.match(label):
        # Total can be a customer's name, so the word alone is not enough.
        is_total = label_is_misplaced or len(filled) < len(cells) or any(sums_up)
    else:
        is_total = len(figures) > 1 and len(rows) > 5 and len(filled) < len(cells) and all(sums_up)
    return f"A totals row was skipped: {_shown(cells)}." if is_total else ""


def _sums_up(grid: Grid, rows: Indices, column: int) -> bool:
    values = parse_numbers(_take(grid.columns[column], rows), grid.separator).values
    above, last = values[:-1][np.isfinite(values[:-1])], values[-1]
    return len(above) > 1 and last != 0 and bool(np.isclose(above.sum(), last, rtol=1e-3, atol=0))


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
