"""An xlsx workbook. Every cell keeps its type or shows as it was typed, and none is a formula."""

import io
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Waiter
from commensura.clustering.exporting.excel_cells import Cell, cells_of
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.exporting.summary_sheets import Summaries, summaries_of, write_listings
from commensura.clustering.exporting.worksheets import Exact, write_text
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study
from commensura.clustering.tables.sheet import Sheet

EXCEL_ROWS = 1_048_575
EXCEL_CHARACTERS = 32_767
ROWS_A_STEP = 10_000


def xlsx_chunks(sheets: Iterable[Sheet]) -> Iterator[bytes]:
    sheet, *more = islice(sheets, 2)
    if more:
        raise InputError("A file this large is written a part at a time. Write it as CSV.")
    _check_it_fits(sheet)
    return _chunks(sheet, {})


def segments_xlsx(
    study: Study, analysis: Analysis, wait_for: Waiter, in_full: bool = True
) -> Iterator[bytes]:
    """The rows, and then the segments, the profile and the choices."""
    sheet = sheet_of(study, analysis, in_full)
    _check_it_fits(sheet)
    return _chunks(sheet, summaries_of(study, analysis, wait_for))


def _chunks(sheet: Sheet, summaries: Summaries) -> Iterator[bytes]:
    try:
        return iter([_workbook(sheet, summaries)])
    except FileCreateError as error:
        # Dropping the frames now lets the half-written archive close while it still can.
        traceback.clear_frames(error.args[0].__traceback__)
        raise error.args[0] from None


def _workbook(sheet: Sheet, summaries: Summaries) -> bytes:
    output = io.BytesIO()
    # Rows pass through a folder that only this account can read, and that goes however this ends.
    with TemporaryDirectory() as folder:
        book = Workbook(output, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            _write_sheet(book, book.add_worksheet("Segments"), sheet)
            for name, listings in summaries.items():
                write_listings(book, book.add_worksheet(name), listings)
            book.close()
        finally:
            # Windows cannot delete a file that is open.
            for page in book.worksheets():
                page.row_data_fh.close()
                page.fh.close()
    return output.getvalue()


def _write_sheet(book: Workbook, page: Worksheet, sheet: Sheet) -> None:
    bold = book.add_format({"bold": True})
    formats = cache(lambda code: book.add_format({"num_format": code}))
    page.freeze_panes(1, 0)
    for at, column in enumerate(sheet.columns):
        longest = max(
            len(text) for text in [column.title, *column.cells_at(slice(200)).to_pylist()]
        )
        page.set_column(at, at, min(50, longest + 3))
        write_text(page, 0, at, column.title, bold)
    columns = [cells_of(column, sheet.form) for column in sheet.columns]
    for start in range(0, sheet.rows, ROWS_A_STEP):
        step = [cells_in(slice(start, start + ROWS_A_STEP)) for cells_in in columns]
        for row, cells in enumerate(zip(*step, strict=True), start + 1):
            _write_row(page, row, cells, formats)


def _check_it_fits(sheet: Sheet) -> None:
    if sheet.rows > EXCEL_ROWS:
        raise InputError(f"An Excel sheet holds only {EXCEL_ROWS:,} rows. Export a CSV file.")
    for column in sheet.columns:
        if pa.types.is_primitive(column.array.type):
            continue
        if pc.max(pc.utf8_length(column.cells)).as_py() > EXCEL_CHARACTERS:
            raise InputError(
                f"A cell of {column.name} is longer than Excel’s {EXCEL_CHARACTERS:,} characters. "
                "Export a CSV file."
            )


def _write_row(
    page: Worksheet, row: int, cells: tuple[Cell, ...], formats: Callable[[str], Format]
) -> None:
    for at, (value, code) in enumerate(cells):
        if isinstance(value, bool):
            page.write_boolean(row, at, value)
        elif not isinstance(value, str):
            page.write_number(row, at, Exact(value), formats(code))
        elif value:
            write_text(page, row, at, value, formats(code))
