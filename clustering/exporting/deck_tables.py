"""A listing as PowerPoint tables, cut into as many slides as it needs."""

import math
from collections.abc import Sequence
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.shapes.base import BaseShape
from pptx.shapes.placeholder import TablePlaceholder
from pptx.util import Pt

from commensura.clustering.exporting.deck_frame import Place
from commensura.clustering.exporting.deck_text import LINE, lines_of, width_of, writable
from commensura.clustering.exporting.listings import Cell, Figure, Listing, text_of

# A table has the largest of these that fits it on one slide, or else the last.
SIZES = (16, 14, 12)
SIDE, ABOVE = 4, 2  # a cell's margins, in points
# A longer cell, such as a long formula, goes on in the row below.
LONGEST_CELL = 600
WIDEST = 420
LIGHTENED = {1: 0.86, 2: 0.72, 3: 0.55}
LIGHT_STYLE = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"


class SlideTables:
    """The columns' widths, which are the same on every slide, and the rows that each slide has."""

    def __init__(self, listing: Listing, place: Place, size: int) -> None:
        self.listing, self.place, self.size = listing, place, size
        self.rows = [part for row in listing.rows for part in _in_parts(row)]
        self.figures = listing.figure_columns
        wanted = [self._wanted(at) for at in range(len(listing.headings))]
        if len(self.figures) == len(wanted) - 1:
            # Segments stand side by side as equals.
            first = max(place.width / 6, min(wanted[0], place.width / 4))
            wanted = [first, *[(place.width - first) / len(self.figures)] * len(self.figures)]
        self.widths = [place.width * each / sum(wanted) for each in wanted]

    @classmethod
    def fitted(cls, listing: Listing, place: Place) -> "SlideTables":
        *larger, smallest = (cls(listing, place, size) for size in SIZES)
        return next((each for each in larger if each._fits_one_slide()), smallest)

    def _fits_one_slide(self) -> bool:
        figures = ((text_of(row[at]), self.widths[at]) for row in self.rows for at in self.figures)
        are_whole = all(width_of(text, self.size) <= width - 2 * SIDE for text, width in figures)
        return are_whole and len(self.slides()) == 1

    def _wanted(self, at: int) -> float:
        texts = [self.listing.headings[at], *(text_of(row[at]) for row in self.rows)]
        return min(WIDEST, max(width_of(each, self.size) for each in texts)) + 6 * SIDE

    def height_of(self, row: Sequence[Cell], size: int) -> float:
        pairs = zip(row, self.widths, strict=True)
        lines = max(lines_of(text_of(cell), size, width - 2 * SIDE) for cell, width in pairs)
        return lines * size * LINE + 2 * ABOVE + 1

    def slides(self) -> list[list[Sequence[Cell]]]:
        """As evenly filled as the fewest slides can be."""
        room = self.place.height - self.height_of(self.listing.headings, self.size - 1)
        heights = [self.height_of(row, self.size) for row in self.rows]
        fewest = len(self._filled(heights, room))
        limits = range(math.ceil(sum(heights) / fewest), math.ceil(room), self.size)
        even = (each for limit in limits if len(each := self._filled(heights, limit)) == fewest)
        return next(even, None) or self._filled(heights, room)

    def _filled(self, heights: list[float], room: float) -> list[list[Sequence[Cell]]]:
        slides: list[list[Sequence[Cell]]] = []
        used = math.inf
        for row, height in zip(self.rows, heights, strict=True):
            if used + height > room:
                slides.append([])
                used = 0
            slides[-1].append(row)
            used += height
        return slides

    def draw(self, place: BaseShape, rows: Sequence[Sequence[Cell]]) -> None:
        """Fills a placeholder."""
        holder: Any = TablePlaceholder(place.element, place._parent)
        frame = holder.insert_table(1 + len(rows), len(self.widths))
        frame.element.xpath(".//a:tableStyleId")[0].text = LIGHT_STYLE
        table = frame.table
        table.horz_banding = len(self.figures) < len(self.widths) - 1
        for column, width in zip(table.columns, self.widths, strict=True):
            column.width = Pt(width)
        lines = [(self.listing.headings, self.size - 1), *((row, self.size) for row in rows)]
        for line, (cells, size) in zip(table.rows, lines, strict=True):
            line.height = Pt(self.height_of(cells, size))
            for at, (box, cell) in enumerate(zip(line.cells, cells, strict=True)):
                _write(box, cell, size, is_figure=at in self.figures)


def _in_parts(row: Sequence[Cell]) -> list[Sequence[Cell]]:
    if all(len(text_of(cell)) <= LONGEST_CELL for cell in row):
        return [row]
    rest = [cell[LONGEST_CELL:] if isinstance(cell, str) else "" for cell in row]
    first = [cell[:LONGEST_CELL] if isinstance(cell, str) else cell for cell in row]
    return [first, *_in_parts(rest)]


def _write(box: Any, cell: Cell, size: int, is_figure: bool) -> None:
    box.margin_left = box.margin_right = Pt(SIDE)
    box.margin_top = box.margin_bottom = Pt(ABOVE)
    box.vertical_anchor = MSO_ANCHOR.MIDDLE
    paragraph = box.text_frame.paragraphs[0]
    run = paragraph.add_run()
    # An empty cell would have the default size, and make its row taller.
    run.text, run.font.size = writable(text_of(cell)).replace("\n", " ") or " ", Pt(size)
    if is_figure:
        paragraph.alignment = PP_ALIGN.CENTER
    if isinstance(cell, Figure) and cell.shade:
        box.fill.solid()
        colour = box.fill.fore_color
        colour.theme_color = (
            MSO_THEME_COLOR.ACCENT_1 if cell.shade > 0 else MSO_THEME_COLOR.ACCENT_2
        )
        colour.brightness = LIGHTENED[abs(cell.shade)]
