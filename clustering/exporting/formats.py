"""The formats that rows can be exported in, by file ending."""

from collections.abc import Callable, Iterable, Iterator

from commensura.clustering.exporting.delimited import csv_chunks, tsv_chunks
from commensura.clustering.exporting.workbook import xlsx_chunks
from commensura.clustering.tables.sheet import Sheet

FORMATS: dict[str, Callable[[Iterable[Sheet]], Iterator[bytes]]] = {
    "csv": csv_chunks,
    "tsv": tsv_chunks,
    "xlsx": xlsx_chunks,
}
