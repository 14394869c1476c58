"""Measures a sheet of an xlsx file before it is loaded.

A sheet is loaded as a full rectangle, with a copy of a shared text in every cell that shows it, so
a small file can fill memory. Patterns find the cells, as an XML parser would double reading time.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from commensura.clustering.base.arrays import Indices
from commensura.clustering.base.limits import MOST_COLUMNS, Limits
from commensura.clustering.tables.reading.survey import Span, Survey, repacked

SCAN_BYTES = 1 << 22
# A smaller rectangle is loaded as it is, however empty.
SMALL_SHEET = 1_000_000
# The column and row of a cell that holds something, as against one that is only formatted.
FILLED_CELL = re.compile(rb"""r\s*=\s*["']([A-Za-z]{1,7})(\d{1,10})["']([^<>/]*>)""")
# Such a cell follows the one before it.
UNPLACED_CELL = re.compile(rb"c(?<=[<:]c)(?! r=)(?:\s(?![^<>]*\br\s*=)[^<>]*)?/?>")
ROW = re.compile(rb"""row(?<=[<:]row)\b(?:[^<>]*?\br\s*=\s*["'](\d{1,10}))?""")
SHARED_CELL = re.compile(rb"""t\s*=\s*["']s["'](?:[^<>]*>\s*<(?:\w+:)?v>(\d{1,10})<)?""")
SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s>/]")
HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\s([^<>]*\bhidden=["'](?:1|true)[^<>]*)""")
NUMBER = re.compile(rb"""(\w+)=["'](\d{1,10})["']""")
MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})""")


class XlsxSurveyor:
    def __init__(self, archive: ZipFile, limits: Limits) -> None:
        self._archive, self._limits = archive, limits
        self._members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        targets = {
            each.get("Id"): each.get("Target", "").lower().lstrip("/").removeprefix("xl/")
            for each in self._tree("xl/_rels/workbook.xml.rels")
        }
        self._paths = {
            sheet.get("name"): f"xl/{targets.get(value)}"
            for sheet in self._tree("xl/workbook.xml").iterfind(".//{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        self._lengths = self._shared_lengths()

    def survey(self, name: str) -> tuple[Survey, bytes | None]:
        """Also gives a workbook to load in place of this one, if the sheet is mostly gaps."""
        path = self._paths[name]
        survey, merged, size = Survey(), list[Span](), 0
        rows, letters, has_unplaced = [np.zeros(0, np.intp)], set[bytes](), False
        for text in self._pieces(path):
            cells = FILLED_CELL.findall(text)
            rows.append(np.fromiter(map(int, {cell[1] for cell in cells}), np.intp) - 1)
            letters |= {cell[0] for cell in cells}
            has_unplaced = has_unplaced or bool(UNPLACED_CELL.search(text))
            size += self._shared_bytes(text)
            self._limits.check(size=size, columns=len(letters))
            merged += map(_span, MERGED.findall(text))
            _add_hidden(survey, text)
        survey.merged = merged
        filled = np.unique(np.concatenate(rows))
        columns = np.unique(np.fromiter(map(_column, letters), np.intp))
        height, width = int(filled.max(initial=0)) + 1, int(columns.max(initial=0)) + 1
        if has_unplaced:
            height, width = self._reach_of_unplaced(path, height, width)
        elif width > MOST_COLUMNS or height * width > SMALL_SHEET:
            # One empty row stays for each gap, since it can part a table from its footnotes.
            kept = np.union1d(filled, filled[:-1] + 1)
            if width > MOST_COLUMNS or height * width > 2 * len(kept) * len(columns):
                self._limits.check(packed_cells=len(kept) * len(columns))
                survey.rows, survey.columns = kept, columns
                closed = self._without_gaps(path, kept, columns)
                return survey, repacked(self._archive, self._members[path], closed)
        self._limits.check(packed_cells=height * width)
        return survey, None

    def _tree(self, path: str) -> Element:
        return fromstring(self._archive.read(self._members[path]))

    def _pieces(self, path: str, end: bytes = b"row>") -> Iterator[bytes]:
        """A member's XML, cut only after `end`."""
        waiting: list[bytes] = []
        with self._archive.open(self._members[path]) as member:
            while block := member.read(SCAN_BYTES):
                before, found, after = block.rpartition(end)
                if found:
                    yield b"".join([*waiting, before, found])
                    waiting = []
                waiting.append(after)
        yield b"".join(waiting)

    def _shared_lengths(self) -> Indices:
        """Of each shared text with its markup. A last entry, the longest, is for any in doubt."""
        path, lengths = "xl/sharedstrings.xml", list[int]()
        for text in self._pieces(path, b"si>") if path in self._members else ():
            lengths += map(len, SHARED_TEXT.split(text)[1:])
        return np.array([*lengths, max(lengths, default=0)], np.intp)

    def _shared_bytes(self, text: bytes) -> int:
        shown = np.array([int(each or -1) for each in SHARED_CELL.findall(text)], np.intp)
        return int(self._lengths[np.minimum(shown, len(self._lengths) - 1)].sum())

    def _reach_of_unplaced(self, path: str, height: int, width: int) -> tuple[int, int]:
        """The most rows and columns that a sheet can span if some cells do not give their place."""
        row = widest = 0
        for text in self._pieces(path):
            _, *parts = ROW.split(text)
            for number, cells in zip(parts[::2], parts[1::2], strict=True):
                row = int(number) if number else row + 1
                height, widest = max(height, row), max(widest, len(UNPLACED_CELL.findall(cells)))
        return height, width + widest

    def _without_gaps(self, path: str, rows: Indices, columns: Indices) -> Iterator[bytes]:
        new_rows = {row + 1: at for at, row in enumerate(rows.tolist(), 1)}
        new_letters = {
            column: xl_col_to_name(at).encode() for at, column in enumerate(columns.tolist())
        }

        def moved(cell: re.Match[bytes]) -> bytes:
            return b'r="%s%d"%s' % (new_letters[_column(cell[1])], new_rows[int(cell[2])], cell[3])

        return (FILLED_CELL.sub(moved, text) for text in self._pieces(path))


def _add_hidden(survey: Survey, text: bytes) -> None:
    for tag, attributes in HIDDEN.findall(text) if b"hidden=" in text else ():
        numbers = {key: int(value) for key, value in NUMBER.findall(attributes)}
        if tag == b"col":
            survey.hidden_columns.append(range(numbers.get(b"min", 1) - 1, numbers.get(b"max", 0)))
        elif row := numbers.get(b"r"):
            survey.hidden_rows.append(range(row - 1, row))


def _span(corners: tuple[bytes, ...]) -> Span:
    left, top, right, bottom = corners
    return (int(top) - 1, _column(left)), (int(bottom) - 1, _column(right))


@lru_cache(2 * MOST_COLUMNS)
def _column(letters: bytes) -> int:
    places = enumerate(reversed(letters.upper()))
    return sum(int(26**place) * (letter - 64) for place, letter in places) - 1
