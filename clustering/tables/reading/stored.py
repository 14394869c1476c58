"""What a workbook or a Parquet file records about a column, beyond the text of its cells."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import IntEnum

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.tables.reading.cells import without

CellTypes = NDArray[np.uint8]


class CellType(IntEnum):
    TEXT = 0
    NUMBER = 1
    BOOLEAN = 2
    DATE = 3  # with or without a time of day
    TIME = 4  # of day, or elapsed


@dataclass(frozen=True, eq=False)
class Stored:
    types: CellTypes
    is_hidden: bool = False

    def __getitem__(self, rows: slice | Indices | Flags) -> "Stored":
        return replace(self, types=self.types[rows])

    def numbers(self, cells: pa.Array) -> Floats:
        """The cells that are stored as numbers, and NaN for the rest."""
        digits = without(cells, self.types != CellType.NUMBER)
        return np.asarray(digits.cast(pa.float64()).to_numpy(zero_copy_only=False))


def elapsed_text(span: timedelta) -> str:
    """As a spreadsheet shows it, such as 26:05:00."""
    minutes, milliseconds = divmod(round(abs(span) / timedelta(milliseconds=1)), 60_000)
    text = f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".removesuffix(".000")
    return f"-{text}" if span < timedelta() else text
