"""Rows under the header that are not customers: totals, footnotes and repeats of the header."""

import re
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Flags, Floats, Indices
from clustering.reading.cells import flags, is_gap, matches
from clustering.reading.grid import Grid, glimpse
from clustering.reading.numbers import look_like_numbers, parse_numbers
from clustering.wording import counted

# How much of a file a grid is. In a part, only the end of the file is searched for totals.
Extent = Literal["whole", "middle", "last"]

MOST_FOOTER_ROWS = 6
_TOTAL = r"(sub-?)?(total[ste]?|totaal|sum|summe|gesamt\w*|ergebnis|suma|somme|razem|итого|合計)"
ONLY_TOTAL = re.compile(rf"\W*((grand )?{_TOTAL}( général| general| all)?|average|mean)\W*", re.I)
OPENS_WITH_TOTAL = re.compile(rf"\W*(grand )?{_TOTAL}\b", re.IGNORECASE)
ENDS_WITH_TOTAL = rf"(?i)(^|\s){_TOTAL}\W*$"


def without_extra_rows(
    grid: Grid, rows: Indices, titles: list[str], measured: Flags, extent: Extent
) -> tuple[Indices, list[str]]:
    """The rows that remain, and a sentence on each kind that went."""
    again = grid.rows_where_all(lambda cells, at: flags(pc.equal(cells, titles[at])))[rows]
    skipped = [f"{counted(int(again.sum()), 'repeat')} of the header skipped."] * bool(again.any())
    rows, has_totals = rows[~again], False
    for _ in range(0 if extent == "middle" else MOST_FOOTER_ROWS):
        if len(rows) < 3:
            break
        if _is_footnote(grid, rows, measured):
            skipped.append(f"A footnote was skipped: {glimpse(grid.row(rows[-1]))}.")
            rows = rows[:-1]
        elif ends := [
            at
            for at in ((-1, 0) if extent == "whole" else (-1,))
            if _is_total(grid, rows[at], np.delete(rows, at), measured)
        ]:
            skipped.append(f"A totals row was skipped: {glimpse(grid.row(rows[ends[0]]))}.")
            rows, has_totals = np.delete(rows, ends[0]), True
        else:
            break
    if has_totals and extent == "whole" and len(subtotals := _subtotals(grid, rows)):
        example = glimpse(grid.row(subtotals[0]))
        skipped.append(f"{counted(len(subtotals), 'subtotal')} skipped, such as {example}.")
        rows = np.setdiff1d(rows, subtotals)
    return rows, skipped


def _is_footnote(grid: Grid, rows: Indices, measured: Flags) -> bool:
    cells = grid.row(rows[-1])
    filled = [at for at, cell in enumerate(cells) if cell]
    if len(filled) > 1 or len(cells) == 1:
        return False
    text = cells[filled[0]]
    stands_apart = _is_misplaced(text, measured[filled[0]]) or rows[-1] > rows[-2] + 1
    is_ruled_line = bool(re.fullmatch(r"[`=_*-]{3,}", text))
    return is_ruled_line or (" " in text and (stands_apart or ":" in text))


def _is_misplaced(text: str, among_numbers: bool) -> bool:
    return among_numbers and not is_gap(text) and not look_like_numbers(pa.array([text]))[0]


def _is_total(grid: Grid, row: int, others: Indices, measured: Flags) -> bool:
    """Total can be a customer's name, so the word alone is not enough. Sums alone are."""
    cells = grid.row(row)
    filled = [at for at, cell in enumerate(cells) if cell]
    label = cells[filled[0]]
    figures = [at for at in filled if measured[at] and re.search(r"\d", cells[at])]
    sums_up = (_sums_up(grid, row, others, at) for at in figures)
    if OPENS_WITH_TOTAL.match(label) and _is_misplaced(label, measured[filled[0]]):
        return True
    if ONLY_TOTAL.fullmatch(label):
        return len(filled) < len(cells) or any(sums_up)
    if OPENS_WITH_TOTAL.match(label):
        return bool(figures) and all(sums_up)
    return len(figures) > 1 and len(others) > 4 and all(sums_up)


def _sums_up(grid: Grid, row: int, others: Indices, column: int) -> bool:
    def total_and_rest(rows: Indices) -> tuple[float, Floats]:
        values = parse_numbers(grid.columns[column].take(np.append(rows, row)), grid.form).values
        return float(values[-1]), values[:-1][np.isfinite(values[:-1])]

    total, some = total_and_rest(others[:2000])
    # This spares a large file the parsing of a whole column.
    if len(others) > 2000 and abs(total) < abs(some.sum()):
        return False
    total, rest = total_and_rest(others)
    return bool(np.count_nonzero(rest) > 1 and total and np.isclose(rest.sum(), total, 1e-3, 0))


def _subtotals(grid: Grid, rows: Indices) -> Indices:
    """As Excel writes them above a grand total: “North Total”, with the other labels blank."""
    labelled = np.zeros(len(rows), bool)
    for cells in grid.columns[:3]:
        labelled |= matches(cells.take(rows), ENDS_WITH_TOTAL)
    found = rows[labelled]
    blanks = [matches(cells.take(found), r"^\s*$") for cells in grid.columns]
    return found[np.any(blanks, axis=0)]
