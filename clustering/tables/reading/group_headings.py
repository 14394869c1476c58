"""Rows that only name the group of customers under them, as a report prints North and South."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Indices
from commensura.clustering.tables.reading.cells import (
    blanks_in,
    distinct,
    empty_in,
    flags,
    gaps_in,
    matches,
    probe,
)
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
    cells, rest = grid.columns[first], replace(grid, columns=grid.columns[first + 1 :])
    is_lone = rest.rows_where_all(lambda each, _: blanks_in(each))[rows]
    if not len(at := _candidates(cells, rows, is_lone)):
        return rows[:0], rows[:0]
    texts, names = cells.take(rows[at]), cells.take(rows[~is_lone])
    unlike = {mark: _are_unlike(texts, names, mark) for mark in MARKS}
    is_unlike = np.any(list(unlike.values()), axis=0)
    is_proved = np.isin(rows[at] + 1, headers) | (unlike[DIGIT] & ~matches(texts, DIGIT))
    opens_groups = 1 < len(at) <= len(names) and at[0] == 0
    # Such as under a blank row or a subtotal.
    stand_apart = (rows[at[1:]] - rows[at[1:] - 1] > 1).all()
    if opens_groups and (is_unlike.all() or stand_apart or _changes(names) < len(at)):
        is_proved[:] = True
    return rows[at[is_proved]], rows[at[~is_proved & (opens_groups | is_unlike)]]


def _first_used(grid: Grid, rows: Indices) -> int:
    """A sheet's table may start in its second or third column."""
    used = (at for at, cells in enumerate(grid.columns) if not empty_in(cells)[rows].all())
    return next(used, 0)


def _candidates(cells: pa.Array, rows: Indices, is_lone: Flags) -> Indices:
    """Positions among `rows` of lone words with a customer below them.

    Words that recur are an answer, such as a refusal to take part, and no heading.
    """
    at = np.flatnonzero(is_lone)
    if len(at) in (0, len(rows)):
        return at[:0]
    at = at[at < np.flatnonzero(~is_lone)[-1]]
    texts = cells.take(rows[at])
    spellings = distinct(texts)[1]
    is_single = np.bincount(spellings)[spellings] == 1
    return np.asarray(at[matches(texts, r"\pL") & ~gaps_in(texts) & is_single])


def _are_unlike(texts: pa.Array, names: pa.Array, mark: str) -> Flags:
    has_mark = matches(texts, mark)
    # A few names mostly show that a text is like them, which spares a search of all the rest.
    is_unlike = ~np.isin(has_mark, matches(probe(names), mark))
    if not is_unlike.any():
        return is_unlike
    given = names.filter(~gaps_in(names))
    return ~np.isin(has_mark, matches(given, mark)) & (len(given) > 0)


def _changes(names: pa.Array) -> int:
    """From one row to the next. A column that is blank, or repeats each heading, names nobody."""
    return int(flags(pc.not_equal(names[1:], names[:-1])).sum())
