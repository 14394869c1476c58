"""An xlsx workbook. Every cell shows as it was typed, and none is a formula."""

import io
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow.compute as pc
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from clustering.errors import InputError
from clustering.exporting.sheet import Sheet
from clustering.reading.cells import matches
from clustering.reading.columns import parse_columns
from clustering.reading.dates import SERIAL_OF_1970
from clustering.reading.layout import Layout
from clustering.reading.options import Reading
from clustering.table import Column, Form

EXCEL_ROWS = 1_048_575
EXCEL_CHARACTERS = 32_767
EXCEL_DIGITS = 15
ROWS_A_STEP = 10_000

# A value and the number format that shows it as typed. Text has none.
Cell = tuple[str | float, str]


def xlsx_chunks(sheets: Iterable[Sheet]) -> Iterator[bytes]:
    sheet, *more = islice(sheets, 2)
    if more:
        raise InputError("A file this large is written a part at a time. Write it as CSV.")
    _check_it_fits(sheet)
    sheet = replace(sheet, columns=[_read(each, sheet.form) for each in sheet.columns])
    try:
        return iter([_workbook(sheet)])
    except FileCreateError as error:
        # Dropping the frames now lets the half-written archive close while it still can.
        traceback.clear_frames(error.args[0].__traceback__)
        raise error.args[0] from None


def _read(column: Column, form: Form) -> Column:
    """A workbook tells numbers from text, even in columns that nothing else had to read."""
    if not column.is_unread:
        return column
    alone = Layout([column.name], [column.title], [""], [column.cells], None, form, [])
    return parse_columns(alone, form, Reading())[0]


def _workbook(sheet: Sheet) -> bytes:
    output = io.BytesIO()
    # Rows pass through a folder that only this account can read, and that goes straight after.
    with (
        TemporaryDirectory() as folder,
        Workbook(output, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as book,
    ):
        page, bold = book.add_worksheet("Segments"), book.add_format({"bold": True})
        formats = cache(lambda code: book.add_format({"num_format": code}))
        page.freeze_panes(1, 0)
        for at, column in enumerate(sheet.columns):
            longest = max(len(text) for text in [column.title, *column.cells[:200].to_pylist()])
            page.set_column(at, at, min(50, longest + 3))
            _write_text(page, 0, at, column.title, bold)
        for start in range(0, sheet.rows, ROWS_A_STEP):
            step = [_cells(column, start, sheet.form.kind != "text") for column in sheet.columns]
            for row, cells in enumerate(zip(*step, strict=True), start + 1):
                _write_row(page, row, cells, formats)
    return output.getvalue()


def _check_it_fits(sheet: Sheet) -> None:
    if sheet.rows > EXCEL_ROWS:
        raise InputError(f"An Excel sheet holds only {EXCEL_ROWS:,} rows. Export a CSV file.")
    for column in sheet.columns:
        if pc.max(pc.utf8_length(column.cells)).as_py() > EXCEL_CHARACTERS:
            raise InputError(
                f"A cell of {column.name} is longer than Excel’s {EXCEL_CHARACTERS:,} characters. "
                "Export a CSV file."
            )


def _cells(column: Column, start: int, was_typed: bool) -> list[Cell]:
    """Numbers stay numbers only where Excel would keep and show every digit."""
    cells, values = column.cells.slice(start, ROWS_A_STEP), column.values[start:][:ROWS_A_STEP]
    texts: list[str] = cells.to_pylist()
    written: list[Cell] = [(text, "") for text in texts]
    if column.kind == "numeric":
        mark = "," if column.written == "comma" else "."
        for at in np.flatnonzero(matches(cells, rf"^-?(0|[1-9]\d*)([{mark}]\d+)?$")).tolist():
            text = texts[at]
            decimals = len(text.partition(mark)[2])
            if not was_typed or not decimals:
                code = "0." + "0" * decimals if decimals else "0"
                fits = len(text.lstrip("-0.,").replace(mark, "")) <= EXCEL_DIGITS
                written[at] = (float(values[at]), code) if fits else written[at]
            else:
                written[at] = (float(values[at]), "General")
    elif column.kind == "date" and was_typed:
        real = matches(cells, r"^(19[1-9]|2\d\d)\d-\d\d-\d\d( [0-2]\d:\d\d:\d\d)?$") & np.isfinite(
            values
        )
        for at in np.flatnonzero(real).tolist():
            code = "yyyy-mm-dd hh:mm:ss" if " " in texts[at] else "yyyy-mm-dd"
            written[at] = (float(values[at]) + SERIAL_OF_1970, code)
    return written


def _write_row(
    page: Worksheet, row: int, cells: tuple[Cell, ...], formats: Callable[[str], Format]
) -> None:
    for at, (value, code) in enumerate(cells):
        if not isinstance(value, str):
            page.write_number(row, at, value, formats(code))
        elif value:
            _write_text(page, row, at, value, formats("@"))


def _write_text(page: Worksheet, row: int, at: int, text: str, style: Format) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would pass this through as its own markup.
        page.write_rich_string(row, at, text[:1], style, text[1:], style)
    else:
        page.write_string(row, at, text, style)
