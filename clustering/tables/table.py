"""A file as it was read: the cells as typed, beside their parsed columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import USUAL_LIMITS, Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.base.row_order import content_order
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.names import names_a_postcode
from commensura.clustering.tables.reading.options import Filter, Reading

Value = TypeVar("Value", bound=np.generic)


@dataclass(frozen=True)
class Form:
    """How the file was saved, as far as reading could tell."""

    kind: Literal["text", "workbook", "parquet", "statistical", "frame"] = "text"
    encoding: str = "utf-8"
    separator: str = ","
    declares_separator: bool = False  # by a first line such as sep=;
    is_spaced: bool = False  # spaces part its columns, and `separator` is only for exports
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    first_rows: tuple[str, ...] = ()  # a glimpse of each, to choose a header from
    header_row: int = 1

    @property
    def chosen_sheet(self) -> str | None:
        """Where there was a choice."""
        return self.sheet if len(self.sheets) > 1 else None


@dataclass(frozen=True, eq=False)
class Counts:
    """How many rows are left out for each cause. A row counts once, for its first."""

    chosen: int
    repeats: int
    failing: Mapping[Filter, int]
    for_a_gap: Mapping[Filter, int]  # the filter could not say, and nothing else was against them


@dataclass(frozen=True, eq=False)
class Whole:
    """Every row of the file that a table was prepared from."""

    file: "Table"  # as it was read
    derived: tuple[Column, ...]
    made_from: Mapping[str, frozenset[str]]  # for each derived column, at any remove
    rows: Indices  # those in use
    reasons: Mapping[str, Flags]  # why each of the others is left out
    counts: Counts

    @property
    def bytes_held(self) -> int:
        """Beyond the prepared table's own, whose arrays it shares if no row is left out."""
        columns = (*self.file.columns, *self.derived) if self.reasons else ()
        masks = len(self.reasons) * self.file.rows
        return self.rows.nbytes + masks + sum(each.bytes_held for each in columns)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    reading: Reading
    form: Form
    file_notes: tuple[Note, ...]
    limits: Limits = USUAL_LIMITS
    whole: Whole | None = None  # if it was prepared
    case_weights: Floats | None = None  # of the rows in use: positive, with a mean of 1

    @property
    def as_read(self) -> "Table":
        return self.whole.file if self.whole else self

    @property
    def file_rows(self) -> int:
        """With those that are left out."""
        return self.as_read.rows

    def file_row(self, row: int) -> int:
        """Where one of the rows in use is in the file, counted from 0."""
        return int(self.whole.rows[row]) if self.whole else row

    def spread(self, values: NDArray[Value], fill: float = 0) -> NDArray[Value]:
        """From a value for each row in use to one for each row of the file."""
        if not (self.whole and self.whole.reasons):
            return values
        every = np.full(self.file_rows, fill, values.dtype)
        every[self.whole.rows] = values
        return every

    def sources_of(self, name: str) -> frozenset[str]:
        """Every column that a derived one depends on. Empty for one of the file's."""
        return self.whole.made_from.get(name, frozenset()) if self.whole else frozenset()

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @cached_property
    def order(self) -> Indices:
        """The rows by their content, for samples that must not depend on the variables in use."""
        lines = [column.values for column in self.columns if column.usable]
        lines += [] if self.case_weights is None else [self.case_weights]
        return content_order(lines) if lines else np.arange(self.rows)

    @cached_property
    def bytes_held(self) -> int:
        own = sum(column.bytes_held for column in self.columns)
        return own + (self.whole.bytes_held if self.whole else 0)

    @property
    def notes(self) -> list[Note]:
        return [*self.file_notes, *(note for column in self.columns for note in column.notes)]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def require(self, names: Iterable[str]) -> list[Column]:
        return [self[name] for name in names]

    def __getitem__(self, name: str) -> Column:
        if name not in self._by_name:
            names = list(self._by_name)
            near = get_close_matches(name, names, n=1)
            cure = f"Did you mean {quoted(near[0])}?" if near else f"It has {listed(names, 12)}."
            raise InputError(f"{self.name} has no column called {quoted(name)}. {cure}")
        return self._by_name[name]

    @cached_property
    def identifier(self) -> Column | None:
        """The column that best names a row."""

        def drawbacks(column: Column) -> tuple[bool, ...]:
            is_chosen = self.reading.of(column.name).role == "id"
            return (
                not is_chosen,
                self._is_passing(column),
                names_a_postcode(column.name),
                column.missing > 0,
            )

        return min(
            (each for each in self.columns if each.role == "id"), key=drawbacks, default=None
        )

    @property
    def lasting_identifier(self) -> Column | None:
        """One that will name the same customer in a later file."""
        return None if not self.identifier or self._is_passing(self.identifier) else self.identifier

    def _is_passing(self, column: Column) -> bool:
        is_chosen = self.reading.of(column.name).role == "id"
        return not is_chosen and (column.counts_rows or names_a_postcode(column.name))

    def title_of(self, row: int) -> str:
        label = self.identifier
        return f"{label.name} {label.cell(row)}" if label else f"Row {self.file_row(row) + 1:,}"
