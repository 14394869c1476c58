"""Finds the table inside a grid: its header, and the rows and columns that are not data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.wording import quoted
from commensura.clustering.tables.reading.cells import blanks_in
from commensura.clustering.tables.reading.declared import Declared
from commensura.clustering.tables.reading.extra_rows import (
    KEEP,
    Extent,
    question_about,
    skipped,
    without_extra_rows,
)
from commensura.clustering.tables.reading.form_exports import Heading, heading_of, ticks_among
from commensura.clustering.tables.reading.grid import Grid, glimpse
from commensura.clustering.tables.reading.header import (
    Head,
    header_and_first_row,
    may_be_units,
    names_units,
)
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.stored import CellType, Stored
from commensura.clustering.tables.table import Form

HEAD_ROWS = 60
NO_ROWS = "This file has no rows of data. It needs a header, then one row per customer."


@dataclass(frozen=True)
class Layout:
    names: list[str]  # unique, and without padding
    titles: list[str]  # as typed
    units: list[str]
    columns: list[pa.Array]  # text, unless Arrow or Parquet gave a type
    stored: list[Stored] | None
    form: Form
    notes: list[Note]
    declared: Mapping[str, Declared] = field(default_factory=dict)  # by name

    def as_asked(self, reading: Reading) -> "Layout":
        """With each labelled column in the form that the kind asked of it needs."""
        columns = [
            self.declared[name].as_asked(cells, reading.of(name))
            if name in self.declared
            else cells
            for name, cells in zip(self.names, self.columns, strict=True)
        ]
        return replace(self, columns=columns)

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
        return Layout(names, titles, units, columns, stored, self.form, self.notes, self.declared)


def find_table(grid: Grid, reading: Reading, limits: Limits, extent: Extent = "whole") -> Layout:
    rows = np.flatnonzero(~grid.rows_where_all(lambda cells, _: blanks_in(cells)))
    if not len(rows):
        raise InputError(NO_ROWS)
    notes = list(grid.notes)
    if empty := grid.rows - len(rows):
        notes.append(Note.of(Code.EMPTY_ROWS, count=empty))
    head = Head.of(grid.columns, rows[:HEAD_ROWS])
    export = _export(head, reading)
    header, start = (
        (export.rows.start, export.rows.stop)
        if export
        else header_and_first_row(head, reading.header_row)
    )
    titles = units = [""] * len(grid.columns)
    if above := head.cells[: start if header is None else header]:
        notes.append(Note.of(Code.TITLE_ROWS, count=len(above), example=glimpse(above[0])))
    if header is None:
        choice = Choice("header_row", str(start + 1))
        notes.append(Note(Code.NO_HEADER, doubtful=reading.header_row is None, choice=choice))
    else:
        titles = export.titles if export else head.cells[header]
    rows = rows[start:]
    if export:
        notes.append(
            Note.of(Code.QUESTION_ROWS, count=len(export.rows) - 1, program=export.program)
        )
    if reading.extra_rows != "keep":
        heading, doubtful = [] if header is None else [*head.cells[header:start], *above], rows[:0]
        if export:
            is_trial = export.trials(grid.columns, rows)
            # A survey that is still being tested has nothing else to show.
            if is_trial.any() and not is_trial.all():
                notes.append(skipped(grid, rows[is_trial], Code.TRIAL_RESPONSES))
                rows = rows[~is_trial]
        elif heading and may_be_units(head, start):
            if names_units(head, start):
                units, rows = [cell.strip(" ()[]") for cell in head.cells[start]], rows[1:]
                heading.append(head.cells[start])
                notes.append(Note.of(Code.UNITS_ROW, choice=KEEP, example=glimpse(units)))
            else:
                doubtful = rows[:1]
        rows, said, suspects = without_extra_rows(grid, rows, heading, head.measured, extent)
        notes += said
        doubtful = np.union1d(doubtful, suspects)
        if len(doubtful) and len(doubtful := doubtful[np.isin(doubtful, rows)]):
            if reading.extra_rows == "skip-doubtful":
                notes.append(skipped(grid, doubtful, Code.DOUBTFUL_SKIPPED))
                rows = rows[~np.isin(rows, doubtful)]
            else:
                notes.append(question_about(grid, doubtful))
    if not len(rows):
        raise InputError(NO_ROWS)
    limits.check(rows=len(rows))
    columns = [_take(cells, rows) for cells in grid.columns]
    # A column that is empty in one part of a file may not be in the next.
    kept = [
        at
        for at, cells in enumerate(columns)
        if extent != "whole" or titles[at].strip() or not blanks_in(cells).all()
    ]
    if len(kept) < len(columns):
        notes.append(Note.of(Code.EMPTY_COLUMNS, count=len(columns) - len(kept)))
    names, renamed = unique_names([titles[at] for at in kept])
    notes += renamed
    layout = Layout(
        names,
        names if header is None else [titles[at] for at in kept],
        [units[at] for at in kept],
        [columns[at] for at in kept],
        grid.stored and [grid.stored[at][rows] for at in kept],
        replace(
            grid.form,
            first_rows=tuple(quoted(glimpse(row)) for row in head.cells[: max(10, start)]),
            header_row=0 if header is None else header + 1,
        ),
        notes,
    )
    return _as_exported(layout, [export.questions[at] for at in kept]) if export else layout


def _export(head: Head, reading: Reading) -> Heading | None:
    export = None if reading.answers == "as-typed" else heading_of(head)
    return export if export and reading.header_row in (None, export.rows.start + 1) else None


def _as_exported(layout: Layout, questions: list[str]) -> Layout:
    texts = [question or name for question, name in zip(questions, layout.names, strict=True)]
    columns, stored, notes = list(layout.columns), list(layout.stored or ()), list(layout.notes)
    if ticks := ticks_among(texts, columns):
        notes.append(Note.of(Code.TICKED_OPTIONS, columns=tuple(layout.names[at] for at in ticks)))
    for at, answers in ticks.items():
        columns[at] = answers
        if stored:
            stored[at] = replace(stored[at], types=np.full(len(answers), CellType.TEXT, np.uint8))
    declared = dict(zip(layout.names, map(Declared, questions), strict=True))
    return replace(layout, columns=columns, stored=stored or None, notes=notes, declared=declared)


def _take(cells: pa.Array, rows: Indices) -> pa.Array:
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    return cells.slice(int(rows[0]), len(rows)) if unbroken else cells.take(rows)


def unique_names(titles: list[str]) -> tuple[list[str], list[Note]]:
    wanted = [" ".join(title.split()) or f"Column {at}" for at, title in enumerate(titles, 1)]
    names: list[str] = []
    for title in wanted:
        names.append(unused_name(title, {*names, *wanted}) if title in names else title)
    renamed = [name for name, title in zip(names, wanted, strict=True) if name != title]
    if not renamed:
        return names, []
    return names, [Note.of(Code.REPEATED_NAMES, names=tuple(renamed))]


def unused_name(name: str, taken: set[str]) -> str:
    folded = {each.casefold() for each in taken}
    candidates = (name if n == 1 else f"{name}_{n}" for n in range(1, len(taken) + 2))
    return next(each for each in candidates if each.casefold() not in folded)
