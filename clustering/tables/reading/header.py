"""Which of a file's first rows is the header, and whether a row of units follows it."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Flags, Indices
from commensura.clustering.base.errors import InputError
from commensura.clustering.tables.reading.cells import gaps_in, is_gap, matches
from commensura.clustering.tables.reading.dates import parse_dates
from commensura.clustering.tables.reading.numbers import UNIT, look_like_numbers

MOST_TITLE_ROWS = 10
YEAR = r"^\s*(19|20)\d\d\s*$"
# Such as 65+ or <5, which more often stand for a number than name a column.
NEARLY_A_NUMBER = r"^\s*[<>≤≥~]?=?\s*\d"
UNIT_OF_TEXT = re.compile(
    r"[(\[].*[)\]]|units?:?|einheit|text|str|string|name|id|label|category|code|\w/\w",
    re.IGNORECASE,
)
UNIT_OF_NUMBERS = re.compile(
    rf"[(\[].*[)\]]|(in )?[km]?({UNIT})[km]?|.+(/| per ).+|°[CF]|[mk]?[glm]|s|h|min|pcs|stück|jahre"
    r"|count|units?|number|points|score|euros?|dollars?|pounds?|percent|int(eger)?|float|numeric",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Head:
    """The first rows, with each cell sorted into blank, figure or word. Shapes: (rows, columns)."""

    cells: list[list[str]]
    filled: Flags  # the first column always counts, since a header's corner is often blank
    figures: Flags
    words: Flags
    years: Flags
    nearly_numbers: Flags
    measured: Flags  # (columns,): those that hold numbers or dates

    @classmethod
    def of(cls, columns: list[pa.Array], rows: Indices) -> "Head":
        flat = pa.concat_arrays([cells.take(rows) for cells in columns])

        def by_row(found: Flags) -> Flags:
            return found.reshape(len(columns), len(rows)).T.copy()

        filled, dates = by_row(matches(flat, r"\S")), by_row(np.isfinite(parse_dates(flat).values))
        lower = slice(len(rows) // 2, None)
        # Over a column of numbers, Jan-24 is a name.
        figures = by_row(look_like_numbers(flat)) | (dates & dates[lower].any(axis=0))
        words = ~figures & ~by_row(gaps_in(flat))
        measured = figures[lower].sum(axis=0) > words[lower].sum(axis=0)
        filled[:, filled[lower].any(axis=0).argmax()] = True
        return cls(
            np.array(flat.to_pylist(), object).reshape(len(columns), -1).T.tolist(),
            filled,
            figures & measured,
            words & measured,
            by_row(matches(flat, YEAR)) & measured,
            by_row(matches(flat, NEARLY_A_NUMBER)) & words & measured,
            measured,
        )


def header_and_first_row(head: Head, asked: int | None) -> tuple[int | None, int]:
    """The header is the first row that names the columns of figures. Titles are narrower."""
    if asked is not None:
        if asked > len(head.cells):
            raise InputError(f"The header must be among the first {len(head.cells)} rows.")
        return asked - 1 if asked else None, asked
    filled, figures, words = (each.sum(axis=1) for each in (head.filled, head.figures, head.words))
    names = words + head.years.sum(axis=1)
    wide = 2 * filled > np.median(filled[len(filled) // 2 :])
    first_wide = int(wide.argmax())
    if not head.measured.any():
        first_wide = int((filled >= np.median(filled)).argmax())
    if not head.measured.any() or _is_row_of_years(head, first_wide):
        return first_wide, first_wide + 1
    is_data = wide & (figures > 0) & (words == 0)
    # A line such as "Exported, 2024-01-31" can pass for data, but a wider header then follows it.
    widest = int(filled.argmax())
    if widest < MOST_TITLE_ROWS and words[widest] and names[widest] == head.measured.sum():
        is_data[:widest] = False
    data = int(is_data.argmax()) if is_data.any() else len(filled)
    above = [row for row in range(data) if wide[row]]
    if not above:
        # With no header to part them from the table, narrow rows of figures are customers too.
        return None, min([data, *np.flatnonzero((figures > 0) & (words == 0)).tolist()])
    plain_names = names - head.nearly_numbers.sum(axis=1)
    header = max(above, key=lambda row: (names[row], plain_names[row], filled[row]))
    return header, header + 1


def may_be_units(head: Head, row: int) -> bool:
    """Words and no figures over the numbers, and no customer's name or level over the rest."""
    if row + 1 >= len(head.cells) or head.figures[row].any():
        return False
    cells = head.cells[row]
    if not head.words[row].any():
        return not any(cell.strip(" -–—") for cell in cells)
    used_below = {cell for below in head.cells[row + 1 :] for cell in below}
    return not used_below & set(np.compress(head.words[row], cells)) and all(
        is_gap(cell) or UNIT_OF_TEXT.fullmatch(cell.strip())
        for cell in np.compress(~head.measured, cells)
    )


def names_units(head: Head, row: int) -> bool:
    """Whether such a row names a known unit, where a customer's might say “withheld”."""
    words = np.compress(head.words[row], head.cells[row])
    return not len(words) or any(UNIT_OF_NUMBERS.fullmatch(word.strip()) for word in words)


def _is_row_of_years(head: Head, row: int) -> bool:
    all_years = [years.all() for years in head.years[row : row + 4, head.measured]]
    return bool(head.measured.sum() > 1 and all_years[0] and not any(all_years[1:]))
