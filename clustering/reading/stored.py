"""What a workbook or a Parquet file records about a column, beyond the text of its cells."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from clustering.arrays import Floats, Indices
from clustering.reading.cells import without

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
    floats: Floats | None = None

    @classmethod
    def of(cls, floats: Floats) -> "Stored":
        return cls((~np.isnan(floats)).astype(np.uint8), floats=floats)

    def __array__(self, *_: object, **__: object) -> Floats:
        return np.asarray(self.floats)

    def __getitem__(self, rows: slice | Indices) -> "Stored":
        return replace(self, types=self.types[rows], floats=np.asarray(self)[rows])

    def numbers(self, cells: pa.Array) -> Floats:
        """The cells that are stored as numbers, and NaN for the rest."""
        digits = without(cells, self.types != CellType.NUMBER)
        return np.asarray(digits.cast(pa.float64()).to_numpy(zero_copy_only=False))
