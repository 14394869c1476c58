"""A Parquet file, read as a grid of text like any other."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import FileMetaData, ParquetFile

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.cells import bytes_in, empty_in
from commensura.clustering.tables.reading.grid import Grid
from commensura.clustering.tables.reading.stored import CellType, Stored, elapsed_text
from commensura.clustering.tables.table import Form

BATCH_ROWS = 16_384
# Texts that are stored as changes to the one before can be measured only by unpacking them.
DELTA_BATCH_ROWS = 256
PART_CELLS = 5_000_000
PART_TEXT_BYTES = 100_000_000
TYPES = {
    CellType.NUMBER: (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal),
    CellType.BOOLEAN: (pa.types.is_boolean,),
    CellType.DATE: (pa.types.is_date, pa.types.is_timestamp),
    CellType.TIME: (pa.types.is_time, pa.types.is_duration),
}


def read_parquet(data: bytes, limits: Limits) -> Grid:
    return next(parquet_grids(pa.BufferReader(data), limits))


def parquet_grids(source: BinaryIO, limits: Limits, rows: int | None = None) -> Iterator[Grid]:
    """Of at most about `rows` each, or one of them all."""
    try:
        yield from _grids(source, limits, rows)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError("This Parquet file is damaged or cut short. Save it again.") from None


def _grids(source: BinaryIO, limits: Limits, most_rows: int | None) -> Iterator[Grid]:
    file, batch_rows = _opened(source, limits, is_whole=most_rows is None)
    names, kinds = file.schema_arrow.names, file.schema_arrow.types
    if index := _named_index(file):
        names, kinds = [index[0], *names], [pa.int64(), *kinds]
    part: list[list[pa.Array]] = []
    done = rows = size = 0
    for batch in file.iter_batches(batch_rows):
        if most_rows and (
            rows >= most_rows or rows * len(names) >= PART_CELLS or size >= PART_TEXT_BYTES
        ):
            yield _grid(names, kinds, part)
            part, rows, size = [], 0, 0
        columns = batch.columns
        if index:
            columns = [pa.array(index[1][done : done + len(batch)], pa.int64()), *columns]
        done, rows = done + len(batch), rows + len(batch)
        part.append([])
        for column in columns:
            packed_size = _text_bytes(column)
            limits.check(size=size + packed_size)
            # Repeated text stays packed until all of it is known to fit.
            is_packed = pa.types.is_dictionary(column.type) and column.nbytes < packed_size
            cells = column if is_packed else _as_text(column)
            size += packed_size if is_packed else len(bytes_in(cells))
            part[-1].append(cells)
        limits.check(size=size)
    yield _grid(names, kinds, part)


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


def _text_bytes(column: pa.Array) -> int:
    """What a column's texts come to once each repeat is written out."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        if not any(word in str(kind.value_type) for word in ("string", "binary")):
            return 0
        return int(pc.sum(pc.binary_length(column.dictionary).take(column.indices)).as_py() or 0)
    if pa.types.is_struct(kind):
        return sum(map(_text_bytes, column.flatten()))
    if pa.types.is_nested(kind):
        return _text_bytes(column.values)
    return len(bytes_in(column)) if pa.types.is_string(kind) else 0


def _grid(names: list[str], kinds: list[pa.DataType], part: list[list[pa.Array]]) -> Grid:
    """Empties `part` as it goes, so that no text is held twice."""
    columns, stored = [], []
    for name, kind in zip(names, kinds, strict=True):
        cells = pa.concat_arrays([pa.array([name]), *(_as_text(each.pop(0)) for each in part)])
        types = np.full(len(cells), _cell_type(kind), np.uint8)
        types[0] = types[empty_in(cells)] = CellType.TEXT
        columns.append(cells)
        stored.append(Stored(types))
    return Grid(columns or [pa.array([""])], Form("parquet"), (Note("Read as Parquet."),), stored)


def _cell_type(kind: pa.DataType) -> CellType:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    fitting = (each for each, tests in TYPES.items() if any(test(kind) for test in tests))
    return next(fitting, CellType.TEXT)


def _as_text(column: pa.Array) -> pa.Array:
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _as_text(column.dictionary).take(column.indices).fill_null("")
    if pa.types.is_duration(kind):
        spans = column.cast(pa.duration("us"), safe=False).to_pylist()
        return pa.array(["" if each is None else elapsed_text(each) for each in spans], pa.string())
    if pa.types.is_nested(kind) or any(word in str(kind) for word in ("binary", "extension")):
        cells = ["" if cell is None else str(cell) for cell in column.to_pylist()]
        return pa.array(cells, pa.string())
    text = column.cast(pa.string())
    if pa.types.is_float64(kind):
        # An ID column with one gap is stored as floats, and must not come back as 1.2e+10.
        whole = pc.and_(pc.equal(column, pc.floor(column)), pc.less(pc.abs(column), 1e18))
        text = pc.if_else(
            whole, pc.if_else(whole, column, 0).cast(pa.int64(), safe=False).cast(pa.string()), text
        )
    if pa.types.is_decimal(kind):
        text = pc.replace_substring_regex(text, r"^0E-\d+$", "0")
    if pa.types.is_timestamp(kind) or pa.types.is_time(kind):
        text = pc.replace_substring_regex(text, r"( 00:00:00)?(\.0+)?$", "")
    return text.fill_null("")
