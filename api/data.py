"""What a caller hands over: a dataframe, an array, or the path of a file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from commensura.clustering.base.errors import InputError
from commensura.clustering.tables.dataframes import arrow_of
from commensura.clustering.tables.from_arrow import table_from_arrow
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.asked import FOR_A_COLUMN, check_orders, reading_with
from commensura.clustering.tables.reading.expected import File
from commensura.clustering.tables.reading.files import AUTOMATIC, opened, read_file
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.table import Table

FilePath = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Data:
    name: str  # for messages
    rows: pa.Table | Path
    frame: Any = None  # the caller's own, to give back in its own type
    labels: tuple[str, ...] = ()  # of its columns, without a pandas index
    is_array: bool = False

    @classmethod
    def of(cls, given: Any) -> Self:
        """A later change to what was given does not reach the result."""
        if isinstance(given, str | os.PathLike):
            return cls(Path(given).name, Path(given).expanduser())
        if isinstance(given, pd.DataFrame):
            arrow = arrow_of(given)
            labels = tuple(arrow.column_names[arrow.num_columns - given.shape[1] :])
            return cls("DataFrame", arrow, given.copy(deep=False), labels)
        if hasattr(given, "__arrow_c_stream__"):
            arrow = arrow_of(given)
            frame = given.clone() if hasattr(given, "clone") else arrow
            return cls("DataFrame", arrow, frame, tuple(arrow.column_names))
        arrow = arrow_of(given)
        if not arrow.num_columns:
            raise InputError(
                f"The array has 0 feature(s) (shape={np.shape(given)}) while a minimum of 1 is "
                "required. Give it a column."
            )
        # The fields of a structured array have names, as a dataframe's columns do.
        has_names = getattr(getattr(given, "dtype", None), "names", None)
        return cls("Array", arrow, labels=tuple(arrow.column_names), is_array=not has_names)

    def name_of(self, label: object) -> str:
        """A column's name in the table. An array's columns go by position, or as x0, x1..."""
        name = " ".join(str(label).split())
        return f"x{name}" if self.is_array and name.isdecimal() else name

    def labelled(self, labels: Sequence[str]) -> Self:
        """With its columns taken, by position, for those of the data that was fitted."""
        if isinstance(self.rows, Path):
            return self
        if len(labels) != len(self.labels):
            raise InputError(
                f"X has {len(self.labels)} features, but Segmenter is expecting {len(labels)} "
                "features as input. Give the columns that it was fitted on, in the same order."
            )
        index = self.rows.column_names[: -len(labels)]
        return replace(self, rows=self.rows.rename_columns([*index, *labels]))

    def reading(self, settings: Mapping[str, Any], over: Reading = AUTOMATIC) -> Reading:
        by_name = {
            setting: {self.name_of(label): value for label, value in given.items()}
            for setting, given in settings.items()
            if setting in FOR_A_COLUMN and isinstance(given, Mapping)
        }
        return reading_with(over, {**settings, **by_name})

    def table(self, reading: Reading = AUTOMATIC) -> Table:
        """With the reading's formulas and filters applied."""
        if isinstance(self.rows, Path):
            raw = read_file(self.rows, reading.of_the_file())
        else:
            raw = table_from_arrow(self.rows, self.name, reading.of_the_file())
        return prepared(raw, reading)

    def table_as_asked(self, settings: Mapping[str, Any], over: Reading = AUTOMATIC) -> Table:
        table = self.table(self.reading(settings, over))
        check_orders(
            table, map(self.name_of, [*settings.get("order", ()), *settings.get("kind", ())])
        )
        return table

    def file(self, reading: Reading = AUTOMATIC) -> File:
        """To be read a part at a time."""
        if isinstance(path := self.rows, Path):
            return File(self.name, lambda: opened(path), reading)
        return File(self.name, self.rows, reading)


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, content: bytes) -> None:
    try:
        Path(path).expanduser().write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
