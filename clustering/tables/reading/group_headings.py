"""Rows that only name the group of customers under them, as a report prints North and South."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Flags, Indices
from commensura.clustering.tables.reading.cells import blanks_in, empty_in, gaps_in, matches
from commensura.clustering.tables.reading.grid import Grid

# In two columns, a name beside a gap is too common to tell anything.
FEWEST_COLUMNS = 3
DIGIT = r"\d"
# A heading shows itself by having one of these where no customer does, or the reverse.
MARKS = (DIGIT, r"\S\s+\S", r"\p{Ll}", "[:：]", "@")


def group_headings(grid: Grid, rows: Indices, headers: Indices) -> tuple[Indices, Indices]:
    """The rows that are proved to be headings, and those that may be.

    `headers` are the rows where the header was repeated.
    """
    first = _first_used(grid, rows)
    if len(grid.columns) - first < FEWEST_COLUMNS:
        return rows[:0], rows[:0]
    rest = replace(grid, columns=grid.columns[first + 1 :])
    is_lone = rest.rows_where_all(lambda cells, _: blanks_in(cells))[rows]
    # A heading has customers under it.
    at = np.flatnonzero(is_lone[:-1] & ~np.flip(np.logical_and.accumulate(np.flip(is_lone)))[:-1])
    texts = grid.columns[first].take(rows[at])
    is_worded = matches(texts, r"\pL") & ~gaps_in(texts)
    at, texts = at[is_worded], texts.filter(is_worded)
    if not len(at):
        return rows[:0], rows[:0]
    names = grid.columns[first].take(rows[~is_lone])
    names = names.filter(~gaps_in(names))
    opens_groups = len(at) > 1 and at[0] == 0 and len(at) <= np.count_nonzero(~is_lone)
    is_unlike = _unlike(texts, names)
    # Such as under a blank row or a subtotal.
    stand_apart = (rows[at[1:]] - rows[at[1:] - 1] > 1).all()
    names_nobody = 2 * len(names.unique()) <= len(names) or not len(names)
    is_proved = np.isin(rows[at] + 1, headers)
    if len(names) and matches(names, DIGIT).all():
        is_proved |= ~matches(texts, DIGIT)
    if opens_groups and (is_unlike.all() or stand_apart or names_nobody):
        is_proved[:] = True
    return rows[at[is_proved]], rows[at[~is_proved & (opens_groups | is_unlike)]]


def _first_used(grid: Grid, rows: Indices) -> int:
    """A sheet's table may start in its second or third column."""
    used = (at for at, cells in enumerate(grid.columns) if not empty_in(cells)[rows].all())
    return next(used, 0)


def _unlike(texts: pa.Array, names: pa.Array) -> Flags:
    is_unlike = np.zeros(len(texts), bool)
    for mark in MARKS:
        has_mark = matches(names, mark)
        if has_mark.all() or not has_mark.any():
            is_unlike |= matches(texts, mark) != has_mark.any()
    return is_unlike
