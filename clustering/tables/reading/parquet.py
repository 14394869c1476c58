"""A Parquet file, whole or in parts, with the types that it stores."""

from collections.abc import Iterator
from typing import BinaryIO

import pyarrow as pa
from pyarrow.parquet import FileMetaData, ParquetFile

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.layout import Layout
from commensura.clustering.tables.reading.typed_layout import held_array, typed_layout
from commensura.clustering.tables.reading.typed_text import text_bytes
from commensura.clustering.tables.table import Form

BATCH_ROWS = 16_384
# Texts that are stored as changes to the one before can be measured only by unpacking them.
DELTA_BATCH_ROWS = 256
PART_CELLS = 5_000_000
PART_TEXT_BYTES = 100_000_000


def read_parquet(data: bytes, limits: Limits) -> Layout:
    return next(parquet_layouts(pa.BufferReader(data), limits))


def parquet_layouts(source: BinaryIO, limits: Limits, rows: int | None = None) -> Iterator[Layout]:
    """Of at most about `rows` each, or one of them all."""
    try:
        yield from _layouts(source, limits, rows)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError("This Parquet file is damaged or cut short. Save it again.") from None


def _layouts(source: BinaryIO, limits: Limits, most_rows: int | None) -> Iterator[Layout]:
    file, batch_rows = _opened(source, limits, is_whole=most_rows is None)
    names = file.schema_arrow.names
    if index := _named_index(file):
        names = [index[0], *names]
    part: list[list[pa.Array]] = []
    done = rows = size = 0
    for batch in file.iter_batches(batch_rows):
        if most_rows and (
            rows >= most_rows or rows * len(names) >= PART_CELLS or size >= PART_TEXT_BYTES
        ):
            yield _layout(names, part)
            part, rows, size = [], 0, 0
        columns = batch.columns
        if index:
            columns = [pa.array(index[1][done : done + len(batch)], pa.int64()), *columns]
        done, rows = done + len(batch), rows + len(batch)
        part.append([])
        for column in columns:
            packed_size = text_bytes(column)
            limits.check(size=size + packed_size)
            # Repeated text stays packed until all of it is known to fit.
            is_packed = pa.types.is_dictionary(column.type) and column.nbytes < packed_size
            held = column if is_packed else held_array([column])
            size += packed_size if is_packed else text_bytes(held)
            part[-1].append(held)
        limits.check(size=size)
    yield _layout(names, part)


def _opened(source: BinaryIO, limits: Limits, is_whole: bool) -> tuple[ParquetFile, int]:
    """Refuses from the file's own totals what is too large. Also gives the rows for a batch."""
    totals: FileMetaData = ParquetFile(source).metadata
    limits.check(columns=len(totals.schema.to_arrow_schema()))
    size, cells, repeated, has_deltas = 0, 0, set(), False
    for group in map(totals.row_group, range(totals.num_row_groups)):
        for at in range(group.num_columns):
            chunk = group.column(at)
            cells += chunk.num_values
            if chunk.physical_type == "FIXED_LEN_BYTE_ARRAY":
                size += chunk.num_values * max(0, totals.schema.column(at).length - 32)
            elif chunk.physical_type == "BYTE_ARRAY":
                # Each text is stored with four bytes for its length.
                size += max(0, chunk.total_uncompressed_size - 4 * chunk.num_values)
                if any(each.startswith("DELTA") for each in chunk.encodings):
                    has_deltas = has_deltas or "DELTA_BYTE_ARRAY" in chunk.encodings
                elif chunk.has_dictionary_page:
                    repeated.add(chunk.path_in_schema)
    if is_whole:
        limits.check(size=size, rows=totals.num_rows, packed_cells=cells)
    # A column that was saved as a dictionary is read as one anyway, and asking loses its order.
    saved = totals.schema.to_arrow_schema()
    repeated -= {each.name for each in saved if pa.types.is_dictionary(each.type)}
    # Nanoseconds, the default, cannot reach the year 9999 that warehouses use for "no end".
    file = ParquetFile(source, read_dictionary=list(repeated), coerce_int96_timestamp_unit="us")
    return file, DELTA_BATCH_ROWS if has_deltas else BATCH_ROWS


def _named_index(file: ParquetFile) -> tuple[str, range] | None:
    """pandas stores an index of evenly spaced numbers as a description, and not as a column."""
    try:
        (index,) = file.schema_arrow.pandas_metadata["index_columns"]
        name, numbers = index["name"], range(index["start"], index["stop"], index["step"])
        fits = len(numbers) == file.metadata.num_rows
    except (TypeError, LookupError, ValueError, OverflowError):
        return None
    return (str(name), numbers) if name is not None and fits else None


def _layout(names: list[str], part: list[list[pa.Array]]) -> Layout:
    """Empties `part` as it goes, so that no column is held twice."""
    chunks = ([batch.pop(0) for batch in part] for _ in names)
    return typed_layout(names, chunks, Form("parquet"), [Note(Code.PARQUET)])
