"""Measures an OpenDocument spreadsheet before it is loaded.

Every sheet is loaded at once, as a full rectangle, and one row or cell can stand for a million.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

import numpy as np

from commensura.clustering.base.limits import Limits
from commensura.clustering.tables.reading.survey import Span, Survey, repacked

CONTENT = "content.xml"
CELLS = ("table:table-cell", "table:covered-table-cell")
# A longer run of empty rows is closed up to one.
LONG_GAP = 1000
REPEATS = re.compile(rb"""table:number-rows-repeated\s*=\s*["'][^"']*["']""")


def survey_ods(archive: ZipFile, limits: Limits) -> tuple[dict[str, Survey], bytes | None]:
    """Also gives a workbook to load in place of this one, if a sheet has long gaps."""
    content, walk = archive.read(CONTENT), _Walk(limits)
    walk.parser.Parse(content, True)
    if not walk.gaps:
        return walk.surveys, None
    cuts = [0, *walk.gaps, len(content)]
    pieces = [content[start:stop] for start, stop in pairwise(cuts)]
    closed = [pieces[0], *(REPEATS.sub(b"", piece, count=1) for piece in pieces[1:])]
    return walk.surveys, repacked(archive, CONTENT, closed)


@dataclass
class _Sheet:
    survey: Survey = field(default_factory=Survey)
    merged: list[Span] = field(default_factory=list)
    columns: int = 0  # described so far
    row: int = 0
    width: int = 0
    kept: list[range] = field(default_factory=list)  # runs of rows, once gaps are closed
    height: int = 0  # of those
    # The empty runs since the last filled row, each with where its tag starts.
    empty: list[tuple[range, int]] = field(default_factory=list)
    has_gaps: bool = False


class _Walk:
    """Follows the parser through the sheets, and adds up what they would become."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.parser = ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = lambda text: self._count(len(text))
        self.surveys: dict[str, Survey] = {}
        self.gaps: list[int] = []  # where the tag of each long gap starts
        self._sheet, self._rows = _Sheet(), range(0)
        self._size = self._cells = self._column = self._copies = self._tag = 0
        self._is_filled = False

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def number(name: str) -> int:
            return max(1, int(attributes.get(name, 1)))

        sheet = self._sheet
        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        if tag in CELLS:
            repeats = number("table:number-columns-repeated")
            self._copies = repeats * len(self._rows)
            if any(name.endswith(("value", "value-type", "formula")) for name in attributes):
                self._is_filled, sheet.width = True, max(sheet.width, self._column + repeats)
                self._count(sum(map(len, attributes.values())))
            if (down := number("table:number-rows-spanned")) > 1:
                sheet.merged.append(
                    ((sheet.row, self._column), (sheet.row + down - 1, self._column))
                )
            self._column += repeats
        elif tag == "text:s":
            self._count(number("text:c"))
        elif tag == "table:table-row":
            self._rows = range(sheet.row, sheet.row + number("table:number-rows-repeated"))
            self._column, self._is_filled, self._tag = 0, False, self.parser.CurrentByteIndex
            if is_hidden:
                sheet.survey.hidden_rows.append(self._rows)
        elif tag == "table:table-column":
            columns = range(sheet.columns, sheet.columns + number("table:number-columns-repeated"))
            sheet.columns = columns.stop
            if is_hidden:
                sheet.survey.hidden_columns.append(columns)
        elif tag == "table:table":
            self._sheet = _Sheet()
            self.surveys[attributes.get("table:name", "")] = self._sheet.survey

    def _end(self, tag: str) -> None:
        sheet = self._sheet
        if tag in CELLS:
            self._copies = 0
        elif tag == "table:table-row":
            sheet.row = self._rows.stop
            if self._is_filled:
                self._keep_rows()
            else:
                sheet.empty.append((self._rows, self._tag))
        elif tag == "table:table":
            self._cells += sheet.height * sheet.width
            sheet.survey.merged = sheet.merged
            if sheet.has_gaps:
                runs = [np.arange(each.start, each.stop) for each in sheet.kept]
                sheet.survey.rows = np.concatenate(runs)

    def _keep_rows(self) -> None:
        sheet, runs = self._sheet, []
        for rows, tag in sheet.empty:
            is_long = len(rows) > LONG_GAP
            runs.append(rows[:1] if is_long else rows)
            if is_long:
                self.gaps.append(tag)
                sheet.has_gaps = True
        runs.append(self._rows)
        sheet.kept += runs
        sheet.height += sum(map(len, runs))
        sheet.empty = []
        self._limits.check(size=self._size, packed_cells=self._cells + sheet.height * sheet.width)

    def _count(self, characters: int) -> None:
        self._size += characters * self._copies
