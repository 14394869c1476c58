"""Reads a file for columns whose kinds are known beforehand. The rest stay as typed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import BinaryIO

import numpy as np

from clustering.errors import InputError
from clustering.reading.cells import gaps_in
from clustering.reading.columns import parse_columns
from clustering.reading.files import table_from
from clustering.reading.layout import Layout
from clustering.reading.options import Kind, Reading
from clustering.reading.parts import layouts_of
from clustering.table import Column, Note, Table
from clustering.wording import listed, quoted

# What can be in doubt, for each kind that is parsed.
SETTING_OF = {"numeric": "decimal", "date": "date_order"}


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], AbstractContextManager[BinaryIO]]
    reading: Reading = field(default_factory=Reading)

    def first_part(self) -> Table:
        with self.open() as opened, closing(layouts_of(opened, self.reading)) as layouts:
            return table_from(next(layouts), self.name, self.reading)


@dataclass(frozen=True)
class Expected:
    file: File
    kinds: Mapping[str, Kind]
    # The decimal mark or date order to assume where the whole file leaves it open.
    usually: Mapping[str, str] = field(default_factory=dict)
    whole: bool = False  # in one part

    def tables(self) -> Iterator[Table]:
        """A decimal mark or date order is decided for the whole file, never for a part."""
        for layout in self._layouts():
            parsed = self._parsed(layout, self.file.reading)
            for name in [name for name, column in parsed.items() if _is_in_doubt(column)]:
                parsed[name] = self._settled(layout, parsed[name])
            columns = (
                parsed.get(name) or Column(name, cells, "text", np.zeros(len(cells)), title=title)
                for name, title, cells in zip(
                    layout.names, layout.titles, layout.columns, strict=True
                )
            )
            yield Table(
                self.file.name, tuple(columns), self.file.reading, layout.form, tuple(layout.notes)
            )

    def _layouts(self) -> Iterator[Layout]:
        with (
            self.file.open() as opened,
            closing(layouts_of(opened, self.file.reading, self.whole)) as layouts,
        ):
            for layout in layouts:
                self._check_names(layout.names)
                yield layout

    def _check_names(self, names: list[str]) -> None:
        if missing := [name for name in self.kinds if name not in names]:
            spare = {name.lower(): name for name in names if name not in self.kinds}
            near = get_close_matches(missing[0].lower(), spare, n=1)
            cure = (
                f"If it is {quoted(spare[near[0]])}, rename that."
                if near
                else "Add it, or use another file."
            )
            absent = listed(list(map(quoted, missing)), 20, "or")
            raise InputError(f"{self.file.name} has no column called {absent}. {cure}")

    def _parsed(self, layout: Layout, reading: Reading) -> dict[str, Column]:
        kinds = {name: kind for name, kind in self.kinds.items() if kind in SETTING_OF}
        parsed = {}
        for name, kind in kinds.items():
            at = layout.names.index(name)
            cells = layout.columns[at]
            reading = reading.with_column(name, kind=kind)
            if gaps_in(cells[:100]).all() and gaps_in(cells).all():
                parsed[name] = Column(
                    name, cells, kind, np.full(len(cells), np.nan), title=layout.titles[at]
                )
        filled = layout.only([name for name in kinds if name not in parsed])
        return parsed | {each.name: each for each in parse_columns(filled, layout.form, reading)}

    def _settled(self, layout: Layout, column: Column) -> Column:
        name = column.name
        if not (way := self._proofs.get(name) or self.usually.get(name)):
            return column
        reading = self.file.reading.with_column(name, **{SETTING_OF[column.kind]: way})
        settled = replace(self, kinds={name: column.kind})._parsed(layout, reading)[name]
        if name in self._proofs:
            return settled
        note = Note(f"{name} could be read two ways. It was read as in the model’s own file.", True)
        return replace(settled, notes=(*settled.notes, note))

    @cached_property
    def _proofs(self) -> dict[str, str]:
        """A pass over the file, made only if some part leaves a doubt."""
        proofs: dict[str, str] = {}
        for layout in self._layouts():
            columns = self._parsed(layout, self.file.reading).values()
            proofs = {
                each.name: each.written for each in columns if each.proved and each.written
            } | proofs
        return proofs


def _is_in_doubt(column: Column) -> bool:
    return any(note.choice and note.choice.setting in SETTING_OF.values() for note in column.notes)
