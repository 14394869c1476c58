"""The formats that rows can be exported in, by file ending."""

from collections.abc import Callable, Iterable, Iterator

from commensura.clustering.exporting.delimited import csv_chunks, tsv_chunks
from commensura.clustering.tables.sheet import Sheet


def _xlsx_chunks(sheets: Iterable[Sheet]) -> Iterator[bytes]:
    # A CSV need not wait for all that a workbook imports.
    from commensura.clustering.exporting.workbook import xlsx_chunks

    return xlsx_chunks(sheets)


FORMATS: dict[str, Callable[[Iterable[Sheet]], Iterator[bytes]]] = {
    "csv": csv_chunks,
    "tsv": tsv_chunks,
    "xlsx": _xlsx_chunks,
}
