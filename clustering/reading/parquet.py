"""A Parquet file, read as a grid of text like any other."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from clustering.errors import InputError
from clustering.limits import check_size
from clustering.reading.grid import Grid
from clustering.table import Form, Note


def read_parquet(data: bytes) -> Grid:
    try:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
        names = file.schema_arrow.names
        check_size(rows=file.metadata.num_rows, columns=len(names))
        parts, size = [[pa.array([name]) for name in names]], 0
        for batch in file.iter_batches(16_384):
            parts.append([_as_text(column) for column in batch.columns])
            size += sum(cells.buffers()[2].size for cells in parts[-1])
            check_size(size=size)
    except (pa.ArrowException, OSError):
        raise InputError("This Parquet file is damaged or cut short. Save it again.") from None
    columns = [pa.concat_arrays(pieces) for pieces in zip(*parts, strict=True)]
    return Grid(columns or [pa.array([""])], Form("parquet"), (Note("Read as Parquet."),))


def _as_text(column: pa.Array) -> pa.Array:
    kind = column.type
    if pa.types.is_nested(kind) or "binary" in str(kind) or "extension" in str(kind):
        return pa.array(["" if cell is None else str(cell) for cell in column.to_pylist()])
    text = column.cast(pa.string())
    if pa.types.is_timestamp(kind):
        text = pc.replace_substring_regex(text, r"( 00:00:00)?(\.0+)?$", "")
    return text.fill_null("")
