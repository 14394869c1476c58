"""The formats that rows can be exported in, by file ending."""

from collections.abc import Callable, Iterable, Iterator

from clustering.exporting.delimited import csv_chunks, tsv_chunks
from clustering.exporting.sheet import Sheet
from clustering.exporting.workbook import xlsx_chunks

FORMATS: dict[str, Callable[[Iterable[Sheet]], Iterator[bytes]]] = {
    "csv": csv_chunks,
    "tsv": tsv_chunks,
    "xlsx": xlsx_chunks,
}
