"""Arrow columns as a layout. Their names are known, so no row is searched for or skipped."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.layout import Layout, unique_names
from commensura.clustering.tables.reading.stored import CellType, Stored
from commensura.clustering.tables.reading.typed_text import as_text, cell_type, text_bytes
from commensura.clustering.tables.table import Form

FRAME = Form("frame")


def arrow_layout(arrow: pa.Table, form: Form, limits: Limits) -> Layout:
    """Refuses a table that is past the limits before any of its text is unpacked."""
    rows, columns = arrow.shape
    limits.check(rows=rows, columns=columns, cells=rows * columns)
    limits.check(size=sum(text_bytes(chunk) for each in arrow.columns for chunk in each.chunks))
    return typed_layout(arrow.column_names, (each.chunks for each in arrow.columns), form, [])


def typed_layout(
    titles: list[str], chunks: Iterable[list[pa.Array]], form: Form, notes: list[Note]
) -> Layout:
    """`chunks` gives the pieces of each column in turn."""
    if not titles:
        raise InputError("This table has no columns. It needs one for each variable.")
    columns = list(map(held_array, chunks))
    if not len(columns[0]):
        raise InputError("This table has no rows of data. It needs one row per customer.")
    names, renamed = unique_names(titles)
    stored = None
    if form.kind in ("parquet", "statistical"):
        stored = [Stored(np.broadcast_to(np.uint8(cell_type(c.type)), len(c))) for c in columns]
    return Layout(names, titles, [""] * len(names), columns, stored, form, [*notes, *renamed])


def held_array(chunks: list[pa.Array]) -> pa.Array:
    """Joins a column's pieces. What has no type that we measure, nor an order, becomes text."""
    pieces = [each if keeps_type(each.type) else as_text(each) for each in chunks]
    if not pieces:
        return pa.array([], pa.string())
    return pieces[0] if len(pieces) == 1 else pa.concat_arrays(pieces)


def keeps_type(kind: pa.DataType) -> bool:
    return cell_type(kind) != CellType.TEXT or (pa.types.is_dictionary(kind) and kind.ordered)
