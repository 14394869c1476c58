"""The ' that keeps a spreadsheet from running a CSV's text as a formula, put on and taken off."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Flags
from clustering.reading.cells import flags, matches
from clustering.reading.numbers import look_like_numbers


def needs_guard(cells: pa.Array) -> Flags:
    """A cell that already looks guarded needs another, so that taking one off restores it."""
    needed = np.zeros(len(cells), bool)
    starts = [flags(pc.starts_with(cells, mark)) for mark in "=@+-'"]
    rows = np.flatnonzero(np.logical_or.reduce(starts))
    rows = rows[matches(cells.take(rows), r"^'*[=@+-]") & ~_plain_negatives(cells.take(rows))]
    bare = pc.utf8_ltrim(cells.take(rows), "'")
    needed[rows] = matches(bare, "^[=@]") | ~look_like_numbers(bare)
    return needed


def _plain_negatives(cells: pa.Array) -> Flags:
    """The usual cells with a sign, which are quick to rule out."""
    return matches(cells, r"^-\d+([.,]\d+)?$")


def guarded(cells: pa.Array) -> pa.Array:
    needed = needs_guard(cells)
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
