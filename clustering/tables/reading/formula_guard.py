"""The ' that keeps a spreadsheet from running a CSV's text as a formula, put on and taken off."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags
from commensura.clustering.tables.reading.cells import first_bytes, flags, matches
from commensura.clustering.tables.reading.numbers import look_like_numbers


def needs_guard(cells: pa.Array, is_number: Flags | bool = False) -> Flags:
    """A cell that already looks guarded needs another, so that taking one off restores it.

    `is_number` flags cells known to be numbers, whose minus sign then costs no check.
    """
    needed, first = np.zeros(len(cells), bool), first_bytes(cells)
    is_marked = (first == ord("-")) & np.logical_not(is_number)
    for mark in b"=@+'":
        is_marked |= first == mark
    rows = np.flatnonzero(is_marked)
    if not len(rows):
        return needed
    rows = rows[matches(cells.take(rows), r"^'*[=@+-]")]
    bare = pc.utf8_ltrim(cells.take(rows), "'")
    needed[rows] = matches(bare, "^[=@]") | ~look_like_numbers(bare)
    return needed


def guarded(cells: pa.Array, is_number: Flags | bool = False) -> pa.Array:
    needed = needs_guard(cells, is_number)
    if not needed.any():
        return cells
    return pc.if_else(needed, pc.binary_join_element_wise("'", cells, ""), cells)


def unguarded(cells: pa.Array) -> tuple[pa.Array, int]:
    """Also gives how many had a guard."""
    has_guard = flags(pc.starts_with(cells, "'")).copy()
    has_guard[has_guard] = needs_guard(cells.filter(has_guard))
    if not has_guard.any():
        return cells, 0
    return pc.if_else(has_guard, pc.utf8_slice_codeunits(cells, 1), cells), int(has_guard.sum())
