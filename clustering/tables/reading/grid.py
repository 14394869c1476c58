from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Flags
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.stored import Stored
from commensura.clustering.tables.table import Form


@dataclass(frozen=True)
class Grid:
    """Every cell of a file as text, before any row is known to be the header."""

    columns: list[pa.Array]
    form: Form
    notes: tuple[Note, ...] = ()
    stored: list[Stored] | None = None  # for each column, if the file gives each cell a type
    # The rows near the end of a text file that follow a blank line, which is not itself a row.
    after_blank_lines: tuple[int, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.columns[0])

    def row(self, at: int) -> list[str]:
        return [cells[int(at)].as_py().strip() for cells in self.columns]

    def rows_where_all(self, test: Callable[[pa.Array, int], Flags]) -> Flags:
        """`test` gets cells and their column's position. Only rows still passing are tried."""
        passing = test(self.columns[0], 0).copy()
        for at, cells in enumerate(self.columns[1:], 1):
            if not len(rows := np.flatnonzero(passing)):
                break
            passing[rows] = test(cells.take(rows), at)
        return passing


def glimpse(cells: list[str]) -> str:
    return ", ".join(cell.strip() for cell in cells if cell.strip())
