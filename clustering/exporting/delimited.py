"""CSV, written as the input was, so that the Excel that saved one opens the other."""

import codecs
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from clustering.arrays import Flags
from clustering.exporting.sheet import Sheet
from clustering.parallel import in_parallel
from clustering.reading.cells import bytes_in, flags
from clustering.reading.numbers import look_like_numbers
from clustering.table import Column

ROWS_A_STEP = 100_000


def csv_chunks(sheet: Sheet) -> Iterator[bytes]:
    form, titles = sheet.form, [pa.array([column.title]) for column in sheet.columns]
    encoding = codecs.lookup(form.encoding).name
    texts = [*titles, *(column.cells for column in sheet.columns)]
    # Excel needs the byte order mark to read accents.
    if encoding == "utf-8" and any((bytes_in(cells) > 127).any() for cells in texts):
        encoding = "utf-8-sig"
    encode = codecs.getincrementalencoder(encoding)("replace").encode
    if form.declares_separator:
        yield encode(f"sep={form.separator}\r\n")
    yield encode(
        _lines([_kept_as_text(title, np.array([False])) for title in titles], form.separator)
    )
    for start in range(0, sheet.rows, ROWS_A_STEP):
        step = in_parallel(partial(_guarded_cells, start=start), sheet.columns)
        yield encode(_lines(step, form.separator))


def _guarded_cells(column: Column, start: int) -> pa.Array:
    was_number = np.isfinite(column.values[start:][:ROWS_A_STEP]) & (column.kind == "numeric")
    return _kept_as_text(column.cells.slice(start, ROWS_A_STEP), was_number)


def _lines(columns: list[pa.Array], separator: str) -> str:
    special = f'{separator}"\r\n'.encode()
    # Arrow quotes every text cell or none, and most files need none.
    texts = (bytes_in(cells).tobytes() for cells in columns)
    needed = any(mark in text for text in texts for mark in special)
    options = pyarrow.csv.WriteOptions(
        include_header=False,
        delimiter=separator,
        eol="\r\n",
        quoting_style="needed" if needed else "none",
    )
    sink = pa.BufferOutputStream()
    table = pa.table(columns, names=list(map(str, range(len(columns)))))
    pyarrow.csv.write_csv(table, sink, options)
    return str(sink.getvalue(), "utf-8")


def _kept_as_text(cells: pa.Array, was_number: Flags) -> pa.Array:
    """Puts ' before text that a spreadsheet would run as a formula."""
    formula = flags(pc.starts_with(cells, "=")) | flags(pc.starts_with(cells, "@"))
    has_sign = flags(pc.starts_with(cells, "-")) | flags(pc.starts_with(cells, "+"))
    signed = np.flatnonzero(has_sign & ~was_number)
    formula[signed] = ~look_like_numbers(cells.take(signed))
    if not formula.any():
        return cells
    return pc.if_else(formula, pc.binary_join_element_wise("'", cells, ""), cells)
