"""One sheet of an Excel workbook, read as a grid of text."""

import io
import re
import zlib
from datetime import datetime
from itertools import islice
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from clustering.arrays import Floats
from clustering.errors import InputError
from clustering.limits import check_size
from clustering.reading.grid import Grid
from clustering.reading.stored import Stored
from clustering.table import Choice, Form, Note
from clustering.wording import listed, quoted

ROWS_A_STEP = 20_000
SCAN_BYTES = 1 << 22
# The column and row of a cell that holds something, as against one that is only formatted.
FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>')


def read_workbook(data: bytes, wanted: str | None) -> Grid:
    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = sorted(
            book.sheets_metadata, key=lambda each: each.visible != SheetVisibleEnum.Visible
        )
        names = tuple(each.name for each in sheets)
        if wanted is not None and wanted not in names:
            raise InputError(
                f"There is no sheet {quoted(wanted)}. The sheets are {listed(names, 20)}."
            )
        sheet = _first_table(book, names if wanted is None else (wanted,))
        columns, stored = _columns(sheet)
    except PasswordError:
        raise InputError("This workbook has a password. Save a copy without one.") from None
    except (CalamineError, BadZipFile, zlib.error):
        raise InputError(
            "This file is not a table of data, or is a damaged workbook. Save it as xlsx or CSV."
        ) from None
    note = Note(f"Read the sheet {quoted(sheet.name)}.")
    if wanted is None and (others := [name for name in names if name != sheet.name]):
        text = f"{note.text} The workbook also has {listed(list(map(quoted, others)))}."
        note = Note(text, True, Choice(f"Read {quoted(others[0])}", "sheet", others[0]))
    return Grid(
        columns,
        Form("workbook", sheets=names, sheet=sheet.name),
        (note,),
        [*map(Stored.of, stored)],
    )


def _check_unpacked_size(archive: ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one far cell in a small file can fill memory."""
    if "[Content_Types].xml" not in archive.namelist():
        raise InputError("This is an archive, not an Excel workbook. Unpack it, or save as xlsx.")
    check_size(size=sum(member.file_size for member in archive.infolist()))
    for name in archive.namelist():
        rows = columns = 0
        with archive.open(name) as member:
            while "worksheets/" in name and (
                text := member.read(SCAN_BYTES) + member.readline(200)
            ):
                if cells := FILLED_CELL.findall(text):
                    rows = max(rows, int(cells[-1][1]))
                    columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
                    check_size(columns=columns, sheet_cells=rows * columns)


def _column_number(letters: bytes) -> int:
    return sum(int(26**place) * (letter - 64) for place, letter in enumerate(reversed(letters)))


def _first_table(book: CalamineWorkbook, names: tuple[str, ...]) -> CalamineSheet:
    """Passes over cover sheets, which are narrow or have hardly any numbers."""
    best: CalamineSheet | None = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        head = sheet.to_python(nrows=30)
        numeric_rows = sum(any(isinstance(cell, int | float) for cell in row) for row in head)
        if sheet.width > 1 and numeric_rows > 3:
            return sheet
        if best is None or sheet.height * sheet.width > best.height * best.width:
            best = sheet
    if best is None:
        raise InputError("This workbook has no sheets. Choose another file.")
    return best


def _columns(sheet: CalamineSheet) -> tuple[list[pa.Array], list[Floats]]:
    if not sheet.height:
        raise InputError(f"The sheet {quoted(sheet.name)} is empty. Choose another.")
    rows, texts, numbers = sheet.iter_rows(preserve_errors=True), [], []
    while step := list(zip(*islice(rows, ROWS_A_STEP), strict=True)):
        texts.append([pa.array(map(_as_text, cells), pa.string()) for cells in step])
        numbers.append(
            np.array(
                [[each if isinstance(each, float) else np.nan for each in cells] for cells in step]
            )
        )
        # A workbook stores repeated text once, so its cells can be far larger than its files.
        check_size(size=sum(cells.nbytes for part in texts for cells in part))
    return [pa.concat_arrays(each) for each in zip(*texts, strict=True)], list(np.hstack(numbers))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return cell.value if isinstance(cell, CellError) else str(cell)
