"""Reads a file for columns whose kinds are known beforehand. The rest stay as typed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import BinaryIO

import numpy as np
import pyarrow as pa

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import USUAL_LIMITS, Limits
from commensura.clustering.base.notes import Choice, Note, merged
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import gaps_in, matches
from commensura.clustering.tables.reading.columns import gap_notes
from commensura.clustering.tables.reading.files import read_table, table_from
from commensura.clustering.tables.reading.layout import Layout
from commensura.clustering.tables.reading.levels import NO, YES
from commensura.clustering.tables.reading.options import Kind, Reading
from commensura.clustering.tables.reading.parts import layouts_of
from commensura.clustering.tables.reading.typed_columns import columns_of
from commensura.clustering.tables.reading.typed_layout import FRAME, arrow_layout
from commensura.clustering.tables.table import Form, Table

# For each kind that is parsed: the setting that can be in doubt, and its values.
DOUBTS = {"numeric": ("decimal", ("point", "comma")), "date": ("date_order", ("dmy", "mdy"))}


@dataclass(frozen=True)
class File:
    name: str
    content: Callable[[], AbstractContextManager[BinaryIO]] | pa.Table
    reading: Reading = field(default_factory=Reading)
    origin: tuple[Note, ...] = ()  # how it was made from another file
    limits: Limits = USUAL_LIMITS
    form: Form = FRAME  # of an Arrow table, which cannot say how to export it

    def open(self) -> AbstractContextManager[BinaryIO]:
        """Opens its bytes, which an Arrow table does not have."""
        return self.content()

    def layouts(self) -> Iterator[Layout]:
        if isinstance(self.content, pa.Table):
            yield arrow_layout(self.content, self.form, self.limits)
            return
        with (
            self.open() as opened,
            closing(layouts_of(opened, self.reading, self.limits)) as layouts,
        ):
            yield from layouts

    def whole(self, reading: Reading) -> Table:
        if isinstance(self.content, pa.Table):
            return table_from(next(self.layouts()), self.name, reading, self.limits)
        with self.open() as opened:
            return read_table(opened.read(), self.name, reading, self.limits)

    def first_part(self) -> Table:
        return table_from(next(self.layouts()), self.name, self.reading, self.limits)


@dataclass
class Doubts:
    """What reading wants the user to see, gathered over a file's parts."""

    _merged: list[Note] = field(default_factory=list)

    def add(self, table: Table) -> None:
        self._merged = merged([*self._merged, *table.notes])

    @property
    def notes(self) -> list[Note]:
        return [note for note in self._merged if note.doubtful or note.choice]


@dataclass(frozen=True)
class Expected:
    file: File
    kinds: Mapping[str, Kind]
    # Where the whole file could be read two ways: the likelier, or None if it cannot say.
    likelier: Callable[[list[Column]], Column | None] = lambda ways: None
    cure: str = "Add it, or use another file."  # for a missing column

    def tables(self) -> Iterator[Table]:
        """A part that leaves its decimal mark or date order open follows the rest of the file."""
        choices, latest = dict[str, str](), dict[str, str]()
        unread, read = dict[str, str](), set[str]()
        for layout in self._layouts():
            columns = []
            for at, name in enumerate(layout.names):
                column = _as_typed(layout, at)
                if self.kinds.get(name) in DOUBTS:
                    column = self._settled(layout, self._parsed(layout, name), choices, latest)
                    column = _with_any_change(column, latest)
                    if len(column.present):
                        read.add(name)
                    elif column.notes:
                        cells = column.cells
                        unread.setdefault(name, cells.filter(~gaps_in(cells))[0].as_py())
                columns.append(column)
            yield Table(
                self.file.name,
                tuple(columns),
                self.file.reading,
                layout.form,
                tuple(layout.notes),
                self.file.limits,
            )
        for name in sorted(unread.keys() - read):
            what = "date" if self.kinds[name] == "date" else "number"
            raise InputError(
                f"{name} must hold {what}s, and has only cells such as {quoted(unread[name])}."
            )

    def _layouts(self) -> Iterator[Layout]:
        for layout in self.file.layouts():
            self._check_names(layout.names)
            yield layout

    def _check_names(self, names: list[str]) -> None:
        wanted = dict.fromkeys([*self.kinds, *(each.column for each in self.file.reading.columns)])
        if missing := [name for name in wanted if name not in names]:
            spare = {name.lower(): name for name in names if name not in self.kinds}
            near = get_close_matches(missing[0].lower(), spare, n=1)
            cure = f"If it is {quoted(spare[near[0]])}, rename that." if near else self.cure
            absent = listed(list(map(quoted, missing)), 20, "or")
            raise InputError(f"{self.file.name} has no column called {absent}. {cure}")

    def _parsed(self, layout: Layout, name: str, way: str = "") -> Column:
        kind, alone = self.kinds[name], layout.only([name])
        settings = {DOUBTS[kind][0]: way} if way else {}
        try:
            return columns_of(alone, self.file.reading.with_column(name, kind=kind, **settings))[0]
        except InputError:
            # This part has no value at all, though another may.
            cells = _as_typed(alone, 0).cells
            is_yes, is_no = (
                matches(cells, rf"(?i)^\s*({'|'.join(words)})\s*$") & (kind == "numeric")
                for words in (YES, NO)
            )
            strays = ~(is_yes | is_no | gaps_in(cells))
            if strays.any():
                # Beside M, an F is not false.
                is_yes = is_no = np.zeros(len(cells), bool)
            values = np.select([is_yes, is_no], [1.0, 0.0], np.nan)
            what = "date" if kind == "date" else "number"
            notes = tuple(gap_notes(name, cells, values, what)) if strays.any() else ()
            return replace(_as_typed(alone, 0), kind=kind, values=values, notes=notes)

    def _settled(
        self, layout: Layout, column: Column, choices: dict[str, str], latest: dict[str, str]
    ) -> Column:
        name, (setting, ways) = column.name, DOUBTS[column.kind]
        is_open = any(each.choice and each.choice.setting == setting for each in column.notes)
        if column.proved or not is_open:
            return column
        if proof := latest.get(name) or self._proofs.get(name):
            settled = self._parsed(layout, name, proof)
            likelier = self.likelier([self._parsed(layout, name, way) for way in ways])
            # A part full of cells such as 47.125 may come from a source with another mark.
            if column.kind == "numeric" and likelier and _is_smaller(likelier, settled):
                settled = likelier
            return replace(settled, proved=True)
        if name not in choices:
            likelier = self.likelier([self._parsed(layout, name, way) for way in ways])
            choices[name] = str((likelier or self._first_part[name]).written or column.written)
        if choices[name] == column.written:
            return column
        settled = self._parsed(layout, name, choices[name])
        choice = Choice(setting, str(column.written), name)
        note = Note.of(Code.SETTLED_WAY, name, doubtful=True, choice=choice, taken=choices[name])
        return replace(settled, notes=(*settled.notes, note))

    @cached_property
    def _first_part(self) -> Table:
        """As it would be read unprepared, with the other columns as evidence."""
        return self.file.first_part()

    @cached_property
    def _proofs(self) -> dict[str, str]:
        """A pass over the file, made only if some part leaves a doubt."""
        proofs: dict[str, str] = {}
        for layout in self._layouts():
            for name in [
                name for name, kind in self.kinds.items() if kind in DOUBTS and name not in proofs
            ]:
                if (column := self._parsed(layout, name)).proved and column.written:
                    proofs[name] = column.written
        return proofs


def _as_typed(layout: Layout, at: int) -> Column:
    cells, stored = layout.columns[at], layout.stored[at] if layout.stored else None
    return Column(
        layout.names[at],
        cells,
        "text",
        np.zeros(len(cells)),
        title=layout.titles[at],
        stored=stored,
    )


def _is_smaller(column: Column, other: Column) -> bool:
    return bool(np.abs(column.present).sum() < np.abs(other.present).sum())


def _with_any_change(column: Column, latest: dict[str, str]) -> Column:
    """Says so if this part is written another way than the last, and keeps its way in `latest`."""
    if not (column.proved and column.written):
        return column
    before, latest[column.name] = latest.get(column.name, column.written), column.written
    if before == column.written:
        return column
    note = Note.of(
        Code.CHANGED_WAY, column.name, doubtful=True, before=before, after=column.written
    )
    return replace(column, notes=(*column.notes, note))
