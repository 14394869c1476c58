"""One sheet of an Excel or OpenDocument workbook, read as a grid of text."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import islice
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.reading.as_shown import as_shown
from commensura.clustering.tables.reading.cells import matches
from commensura.clustering.tables.reading.grid import Grid
from commensura.clustering.tables.reading.ods_survey import survey_ods
from commensura.clustering.tables.reading.stored import CellType, Stored, elapsed_text
from commensura.clustering.tables.reading.survey import Survey
from commensura.clustering.tables.reading.xlsx_survey import XlsxSurveyor
from commensura.clustering.tables.table import Form

CELLS_A_STEP = 200_000
TYPES: dict[type, CellType] = {
    str: CellType.TEXT,
    CellError: CellType.TEXT,
    float: CellType.NUMBER,
    int: CellType.NUMBER,
    bool: CellType.BOOLEAN,
    date: CellType.DATE,
    datetime: CellType.DATE,
    time: CellType.TIME,
    timedelta: CellType.TIME,
}
ISO_ELAPSED = r"^PT(\d+)H(\d\d)M(\d\d(?:\.\d+)?)S$"
# What follows the rows in our own export.
SUMMARY_SHEETS = ("By segment", "Profile", "Choices")
DAMAGED = "This file is not a table of data, or is a damaged workbook. Save it as xlsx or CSV."


def read_workbook(data: bytes, wanted: str | None, limits: Limits) -> Grid:
    try:
        book = _Book(data, limits)
        if wanted is not None and wanted not in book.names:
            raise InputError(
                f"There is no sheet {quoted(wanted)}. The sheets are {listed(book.names, 20)}."
            )
        tables = book.names[:1] if book.names[1:] == SUMMARY_SHEETS else book.names
        sheet, survey = _first_table(book, tables if wanted is None else (wanted,))
        columns, stored = _columns(sheet, limits)
        if book.is_ods:
            for at, pair in enumerate(zip(columns, stored, strict=True)):
                columns[at], stored[at] = _with_elapsed_times(*pair)
    except PasswordError:
        raise InputError("This workbook has a password. Save a copy without one.") from None
    except CalamineError:
        raise InputError(DAMAGED) from None
    note = Note.of(Code.SHEET, sheet=sheet.name)
    if wanted is None and (others := tuple(name for name in tables if name != sheet.name)):
        choice = Choice("sheet", others[0])
        note = Note.of(
            Code.SHEET_OF_SEVERAL, doubtful=True, choice=choice, sheet=sheet.name, others=others
        )
    grid = Grid(columns, Form("workbook", sheets=book.names, sheet=sheet.name), (note,), stored)
    return as_shown(grid, survey, sheet.start[1] if sheet.start else 0, limits)


class _Book:
    """Loads a sheet only after it has been measured against the limits."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        self._xlsx, self._surveys = None, dict[str, Survey]()
        with _surveying():
            archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
            members = {each.filename.lower(): each for each in archive.filelist} if archive else {}
            limits.check(size=sum(each.file_size for each in members.values()))
            self.is_ods = "content.xml" in members
            if archive and self.is_ods:
                self._surveys, closed_up = survey_ods(archive, limits)
                data = closed_up or data
            elif archive and "xl/workbook.bin" not in members:
                self._xlsx = XlsxSurveyor(archive, limits)
            elif limits.is_shared:
                raise InputError(
                    "A room cannot open an xls or xlsb workbook, or one with a password. "
                    "Save it as xlsx or CSV."
                )
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = sorted(
            self._book.sheets_metadata, key=lambda each: each.visible != SheetVisibleEnum.Visible
        )
        self.names = tuple(each.name for each in sheets)

    def load(self, name: str) -> tuple[CalamineSheet, Survey]:
        book, survey = self._book, self._surveys.get(name, Survey())
        if self._xlsx:
            with _surveying():
                survey, closed_up = self._xlsx.survey(name)
            book = CalamineWorkbook.from_filelike(io.BytesIO(closed_up)) if closed_up else book
        sheet = book.get_sheet_by_name(name, load_merged_cells=survey.merged is None)
        if survey.merged is None:
            survey.merged = sheet.merged_cell_ranges
        return sheet, survey


@contextmanager
def _surveying() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        *(BadZipFile, zlib.error, EOFError, RuntimeError),  # of the archive
        *(ParseError, ExpatError, LookupError, ValueError, OverflowError),  # of its XML
    ):
        raise InputError(DAMAGED) from None


def _first_table(book: _Book, names: tuple[str, ...]) -> tuple[CalamineSheet, Survey]:
    """Passes over cover sheets, which are narrow or have hardly any numbers."""
    best: tuple[CalamineSheet, Survey] | None = None
    for name in names:
        sheet, survey = book.load(name)
        head = sheet.to_python(nrows=30)
        numeric_rows = sum(any(isinstance(cell, int | float) for cell in row) for row in head)
        if sheet.width > 1 and numeric_rows > 3:
            return sheet, survey
        if best is None or sheet.height * sheet.width > best[0].height * best[0].width:
            best = sheet, survey
    if best is None:
        raise InputError("This workbook has no sheets. Choose another file.")
    return best


def _columns(sheet: CalamineSheet, limits: Limits) -> tuple[list[pa.Array], list[Stored]]:
    """From the sheet's first row, and from its first column that holds anything."""
    if not sheet.height:
        raise InputError(f"The sheet {quoted(sheet.name)} is empty. Choose another.")
    limits.check(columns=sheet.width, packed_cells=sheet.height * sheet.width)
    rows, texts, types, size = sheet.iter_rows(preserve_errors=True), [], [], 0
    while step := list(zip(*islice(rows, CELLS_A_STEP // sheet.width), strict=True)):
        texts.append([pa.array(map(_as_text, cells), pa.string()) for cells in step])
        types.append([bytes(map(TYPES.__getitem__, map(type, cells))) for cells in step])
        size += sum(cells.buffers()[2].size for cells in texts[-1])
        limits.check(size=size)
    return (
        [pa.concat_arrays(each) for each in zip(*texts, strict=True)],
        [Stored(np.frombuffer(b"".join(each), np.uint8)) for each in zip(*types, strict=True)],
    )


def _with_elapsed_times(cells: pa.Array, stored: Stored) -> tuple[pa.Array, Stored]:
    """The library leaves an OpenDocument time of over a day as text, such as PT26H00M00S."""
    types = np.where(matches(cells, ISO_ELAPSED), np.uint8(CellType.TIME), stored.types)
    return pc.replace_substring_regex(cells, ISO_ELAPSED, r"\1:\2:\3"), Stored(types)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(" 00:00:00")
    if isinstance(cell, time):
        return cell.isoformat("milliseconds").removesuffix(".000")
    if isinstance(cell, timedelta):
        return elapsed_text(cell)
    return cell.value if isinstance(cell, CellError) else str(cell)
