"""Brings a sheet's grid into line with what a spreadsheet shows: merged and hidden cells."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc
from xlsxwriter.utility import xl_col_to_name

from commensura.clustering.base.arrays import Flags, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.cells import blanks_in, bytes_in
from commensura.clustering.tables.reading.grid import Grid
from commensura.clustering.tables.reading.survey import Span, Survey


def as_shown(grid: Grid, survey: Survey, first_column: int, limits: Limits) -> Grid:
    rows = np.arange(grid.rows) if survey.rows is None else survey.rows[: grid.rows]
    columns = first_column + np.arange(len(grid.columns))
    if survey.columns is not None:
        columns = survey.columns[columns]
    if survey.rows is not None:
        letter = xl_col_to_name(int(columns[-1]))
        grid = _noted(grid, Note.of(Code.GAPS_CLOSED, row=int(rows[-1]) + 1, letter=letter))
    if not (survey.merged or survey.hidden_rows or survey.hidden_columns):
        return grid
    is_filled = ~grid.rows_where_all(lambda cells, _: blanks_in(cells))
    grid = _with_merged_filled(grid, survey.merged or [], rows, columns, is_filled, limits)
    if len(hidden := rows[_within(rows, survey.hidden_rows) & is_filled] + 1):
        note = Note.of(Code.HIDDEN_ROWS, doubtful=True, count=len(hidden), runs=_runs(hidden))
        grid = _noted(grid, note)
    return _with_hidden_columns(grid, columns, _within(columns, survey.hidden_columns))


def _with_merged_filled(
    grid: Grid,
    merged: list[Span],
    rows: Indices,
    columns: Indices,
    is_filled: Flags,
    limits: Limits,
) -> Grid:
    """A merged value fills its rows. It makes no new row, and a title stays one cell wide."""
    positions = {column: at for at, column in enumerate(columns.tolist())}
    sources: dict[int, Indices] = {}
    for (top, left), (bottom, _) in merged:
        start, stop = np.searchsorted(rows, [top, bottom + 1])
        if left in positions and stop - start > 1 and rows[start] == top:
            if positions[left] not in sources:
                sources[positions[left]] = np.arange(grid.rows)
            sources[positions[left]][start:stop][is_filled[start:stop]] = start
    cells, stored, changed = list(grid.columns), list(grid.stored or []), []
    size = sum(len(bytes_in(each)) for each in cells)
    for at, source in sorted(sources.items()):
        lengths = pc.binary_length(cells[at]).to_numpy()
        if added := int(lengths[source].sum() - lengths.sum()):
            limits.check(size=(size := size + added))
            cells[at], stored[at] = cells[at].take(source), stored[at][source]
            changed.append(xl_col_to_name(int(columns[at])))
    if not changed:
        return grid
    note = Note.of(Code.MERGED_CELLS, letters=tuple(changed))
    return _noted(replace(grid, columns=cells, stored=stored), note)


def _with_hidden_columns(grid: Grid, columns: Indices, is_hidden: Flags) -> Grid:
    stored, names = list(grid.stored or []), []
    for at in np.flatnonzero(is_hidden):
        if len(filled := np.flatnonzero(~blanks_in(grid.columns[at]))):
            stored[at] = replace(stored[at], is_hidden=True)
            first = str(grid.columns[at][int(filled[0])])[:40]
            names.append((xl_col_to_name(int(columns[at])), first))
    if not names:
        return grid
    note = Note.of(Code.HIDDEN_COLUMNS, doubtful=True, headed=tuple(names))
    return _noted(replace(grid, stored=stored), note)


def _within(places: Indices, runs: list[range]) -> Flags:
    within = np.zeros(len(places), bool)
    for start, stop in np.searchsorted(places, [(each.start, each.stop) for each in runs]):
        within[start:stop] = True
    return within


def _runs(numbers: Indices) -> tuple[tuple[int, int], ...]:
    """The first and last of each unbroken run."""
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1)
    return tuple((int(run[0]), int(run[-1])) for run in runs)


def _noted(grid: Grid, note: Note) -> Grid:
    return replace(grid, notes=(*grid.notes, note))
