"""CSV, written as the input was, so that the Excel that saved one opens the other."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.csv

from commensura.clustering.base.arrays import Flags
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.wording import listed
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import bytes_in
from commensura.clustering.tables.reading.formula_guard import guarded, needs_guard
from commensura.clustering.tables.sheet import Sheet

# Few enough that a step reuses the memory of the last, where a larger one would ask for more.
ROWS_A_STEP = 25_000
STEPS_AT_ONCE = 4
EVERY_ROW = slice(None)


def csv_chunks(sheets: Iterable[Sheet]) -> Iterator[bytes]:
    """The sheets are parts of one table."""
    encoder, is_utf8 = None, False
    for sheet in sheets:
        form = sheet.form
        if not encoder:
            encoding = _encoding(sheet)
            encoder = codecs.getincrementalencoder(encoding)("replace")
            is_utf8 = encoding.startswith("utf-8")
            declaration = f"sep={form.separator}\r\n" if form.declares_separator else ""
            titles = [guarded(pa.array([each.title])) for each in sheet.columns]
            yield encoder.encode(declaration + _lines(titles, form.separator).decode())
        starts = range(0, sheet.rows, ROWS_A_STEP)
        for at in range(0, len(starts), STEPS_AT_ONCE):
            for lines in in_parallel(partial(_step, sheet), starts[at : at + STEPS_AT_ONCE]):
                yield lines if is_utf8 else encoder.encode(lines.decode())


def _step(sheet: Sheet, start: int) -> bytes:
    return _lines([_guarded_cells(each, start) for each in sheet.columns], sheet.form.separator)


def tsv_chunks(sheets: Iterable[Sheet]) -> Iterator[bytes]:
    return csv_chunks(
        replace(each, form=replace(each.form, separator="\t", declares_separator=False))
        for each in sheets
    )


def _encoding(sheet: Sheet) -> str:
    """The input's, unless that lacks a letter of a segment's name. Excel needs UTF-8 marked."""
    encoding = codecs.lookup(sheet.form.encoding).name
    texts = chain(
        (each.title for each in sheet.columns),
        (str(bytes_in(each.cells).data, "utf-8") for each in _with_free_text(sheet)),
    )
    try:
        for text in texts:
            text.encode("ascii" if encoding == "utf-8" else encoding)
    except UnicodeEncodeError:
        return "utf-8-sig"
    return encoding


def guard_note(sheet: Sheet) -> str | None:
    """What to tell the user if a CSV of this sheet differs from the cells as typed."""
    changed = [
        each.name
        for each in _with_free_text(sheet)
        if needs_guard(each.cells, _is_number(each)).any()
    ]
    if not changed:
        return None
    return (
        f"In {listed(changed)}, text that starts with =, +, - or @ has a ' in front, so that a "
        "spreadsheet does not run it. Commensura takes it off again, and an xlsx file needs none."
    )


def _with_free_text(sheet: Sheet) -> list[Column]:
    """Leaves out typed numbers, whose text costs time to write."""
    return [each for each in sheet.columns if not _is_plain(each)]


def _is_plain(column: Column) -> bool:
    return column.kind == "numeric" and pa.types.is_primitive(column.array.type)


def _guarded_cells(column: Column, start: int) -> pa.Array:
    rows = slice(start, start + ROWS_A_STEP)
    cells, is_number = column.cells_at(rows), _is_number(column, rows)
    return cells if _is_plain(column) and is_number.all() else guarded(cells, is_number)


def _is_number(column: Column, rows: slice = EVERY_ROW) -> Flags:
    values = column.values[rows]
    return np.isfinite(values) if column.kind == "numeric" else np.zeros(len(values), bool)


def _lines(columns: list[pa.Array], separator: str) -> bytes:
    """In UTF-8. Arrow quotes every text cell or none, and refuses none if a cell needs quotes."""
    table = pa.table(columns, names=list(map(str, range(len(columns)))))

    def written(quoting: str) -> bytes:
        sink = pa.BufferOutputStream()
        options = pyarrow.csv.WriteOptions(
            include_header=False, delimiter=separator, eol="\r\n", quoting_style=quoting
        )
        pyarrow.csv.write_csv(table, sink, options)
        return bytes(sink.getvalue().to_pybytes())

    try:
        return written("none")
    except pa.ArrowInvalid:
        return written("needed")
