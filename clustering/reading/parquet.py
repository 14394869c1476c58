"""A Parquet file, read as a grid of text like any other."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from clustering.arrays import Floats
from clustering.errors import InputError
from clustering.limits import check_size
from clustering.reading.cells import empty_in, without
from clustering.reading.grid import Grid
from clustering.reading.stored import Stored
from clustering.table import Form, Note

BATCH_ROWS = 16_384


def read_parquet(data: bytes) -> Grid:
    return next(parquet_grids(pa.BufferReader(data)))


def parquet_grids(source: BinaryIO, rows: int | None = None) -> Iterator[Grid]:
    """Of about `rows` each, or one of them all."""
    try:
        file = pyarrow.parquet.ParquetFile(source)
        names, batches = file.schema_arrow.names, file.iter_batches(BATCH_ROWS)
        check_size(rows=0 if rows else file.metadata.num_rows, columns=len(names))
        most = rows and rows // BATCH_ROWS + 1
        yield _grid(names, islice(batches, most))
        for batch in batches:
            yield _grid(names, chain([batch], islice(batches, most)))
    except (pa.ArrowException, OSError):
        raise InputError("This Parquet file is damaged or cut short. Save it again.") from None


def _grid(names: list[str], batches: Iterable[pa.RecordBatch]) -> Grid:
    parts, size = [[pa.array([name]) for name in names]], 0
    numbers = [np.full((len(names), 1), np.nan)]
    for batch in batches:
        parts.append([_as_text(column) for column in batch.columns])
        numbers.append(np.array(list(map(_stored_numbers, batch.columns, parts[-1]))))
        size += sum(cells.buffers()[2].size for cells in parts[-1])
        check_size(size=size)
    columns = [pa.concat_arrays(pieces) for pieces in zip(*parts, strict=True)]
    notes = (Note("Read as Parquet."),)
    return Grid(
        columns or [pa.array([""])], Form("parquet"), notes, [*map(Stored.of, np.hstack(numbers))]
    )


def _stored_numbers(column: pa.Array, text: pa.Array) -> Floats:
    """By way of the text, so that a float32 0.1 is 0.1."""
    if not (pa.types.is_floating(column.type) or pa.types.is_decimal(column.type)):
        return np.full(len(column), np.nan)
    return np.asarray(
        without(text, empty_in(text)).cast(pa.float64()).to_numpy(zero_copy_only=False)
    )


def _as_text(column: pa.Array) -> pa.Array:
    kind = column.type
    if pa.types.is_nested(kind) or any(
        word in str(kind) for word in ("binary", "extension", "duration")
    ):
        return pa.array(["" if cell is None else str(cell) for cell in column.to_pylist()])
    text = column.cast(pa.string())
    if pa.types.is_float64(kind):
        # An ID column with one gap is stored as floats, and must not come back as 1.2e+10.
        whole = pc.and_(pc.equal(column, pc.floor(column)), pc.less(pc.abs(column), 1e18))
        text = pc.if_else(
            whole, pc.if_else(whole, column, 0).cast(pa.int64(), safe=False).cast(pa.string()), text
        )
    if pa.types.is_decimal(kind):
        text = pc.replace_substring_regex(text, r"^0E-\d+$", "0")
    if pa.types.is_timestamp(kind):
        text = pc.replace_substring_regex(text, r"( 00:00:00)?(\.0+)?$", "")
    return text.fill_null("")
