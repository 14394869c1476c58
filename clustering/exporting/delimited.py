"""CSV, written as the input was, so that the Excel that saved one opens the other."""

import codecs
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from clustering.exporting.sheet import Sheet
from clustering.reading.cells import bytes_in, flags
from clustering.reading.numbers import look_like_numbers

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
    yield encode(_lines(titles, form.separator))
    for start in range(0, sheet.rows, ROWS_A_STEP):
        step = [column.cells.slice(start, ROWS_A_STEP) for column in sheet.columns]
        yield encode(_lines(step, form.separator))


def _lines(columns: list[pa.Array], separator: str) -> str:
    special = f'{separator}"\r\n'.encode()
    # Arrow quotes every text cell or none, and most files need none.
    needed = any(mark in bytes_in(cells).tobytes() for cells in columns for mark in special)
    options = pyarrow.csv.WriteOptions(
        include_header=False,
        delimiter=separator,
        eol="\r\n",
        quoting_style="needed" if needed else "none",
    )
    sink = pa.BufferOutputStream()
    table = pa.table(list(map(_kept_as_text, columns)), names=list(map(str, range(len(columns)))))
    pyarrow.csv.write_csv(table, sink, options)
    return str(sink.getvalue(), "utf-8")


def _kept_as_text(cells: pa.Array) -> pa.Array:
    """Puts ' before text that a spreadsheet would run as a formula."""
    formula = flags(pc.starts_with(cells, "=")) | flags(pc.starts_with(cells, "@"))
    signed = np.flatnonzero(flags(pc.starts_with(cells, "-")) | flags(pc.starts_with(cells, "+")))
    formula[signed] = ~look_like_numbers(cells.take(signed))
    if not formula.any():
        return cells
    return pc.if_else(formula, pc.binary_join_element_wise("'", cells, ""), cells)
