"""What a file says about a column, beyond its name and its cells."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.tables.reading.options import ColumnReading
from commensura.clustering.tables.reading.typed_text import as_text


@dataclass(frozen=True)
class Declared:
    question: str = ""  # in full, from an extra header row or a variable label
    # Where the cells show the words for codes: each word with its code, lowest first.
    codes: tuple[tuple[str, float], ...] = ()

    def as_asked(self, cells: pa.Array, asked: ColumnReading) -> pa.Array:
        """Gives words their codes back for a number, and the order of the codes for an ordinal."""
        if not self.codes or asked.kind not in ("numeric", "ordinal"):
            return cells
        words, codes = map(pa.array, zip(*self.codes, strict=True))
        positions = pc.index_in(as_text(cells), words)
        if asked.kind == "numeric":
            return codes.take(positions)
        return pa.DictionaryArray.from_arrays(positions, words, ordered=True)
