from dataclasses import dataclass

import pyarrow as pa

from clustering.table import Form, Note


@dataclass(frozen=True)
class Grid:
    """Every cell of a file as text, before any row is known to be the header."""

    columns: list[pa.Array]
    form: Form
    notes: tuple[Note, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.columns[0])
