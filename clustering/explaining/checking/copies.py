"""Rows that repeat others more often than chance would have them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.row_order import sample_along
from commensura.clustering.explaining.checking.concern import Concern, Cure
from commensura.clustering.tables.leaving_out import repeated_rows
from commensura.clustering.tables.table import Table

Hashes = NDArray[np.uint64]

FEWEST_COPIED = 3
# Rows that each come more often than this are a few kinds of customer.
MOST_COPIES_EACH = 10
BEYOND_CHANCE = 4
MOST_LOOKED_AT = 20_000


def copied_rows(file: Table) -> Flags | None:
    """What `drop_repeats` would leave out, unless chance explains it."""
    lines = [
        each.values
        for each in file.columns
        if each.varies and each is not file.identifier and not each.counts_rows
    ]
    hashes = np.zeros(file.rows, np.uint64)
    for at, line in enumerate(lines):
        hashes += _hashed(line, at)
    copies = _copies(hashes)
    if len(copies) < max(FEWEST_COPIED, copies.sum() / MOST_COPIES_EACH):
        return None
    if _chance_gives(len(copies) / BEYOND_CHANCE, lines, hashes, _pairs(copies)):
        return None
    return repeated_rows(file)


def _hashed(line: Floats, place: int) -> Hashes:
    bits = line.view(np.uint64)
    mixed = bits >> np.uint64(32)
    mixed ^= bits
    mixed *= np.random.default_rng(place).integers(2**64, dtype=np.uint64) | np.uint64(1)
    return mixed


def _copies(values: Hashes | Floats) -> Indices:
    """For each value that repeats, how many times it does."""
    ordered = np.sort(values)
    return np.unique(ordered[1:][ordered[1:] == ordered[:-1]], return_counts=True)[1]


def _pairs(copies: Indices) -> int:
    return int((copies * (copies + 1) // 2).sum())


def _chance_gives(enough: float, lines: Sequence[Floats], hashes: Hashes, equal_pairs: int) -> bool:
    """Where rows match by chance, many more just miss: they differ in one column.

    Unlike a product of each column's odds, that holds when the columns go together.
    """
    rows = sample_along(lines, MOST_LOOKED_AT)
    matches = [_pairs(_copies(line[rows])) / math.comb(len(rows), 2) for line in lines]
    expected = 0.0
    for at in np.argsort(matches)[::-1].tolist():
        near_misses = _pairs(_copies(hashes - _hashed(lines[at], at))) - equal_pairs
        expected += near_misses * matches[at] / max(matches[at], 1 - matches[at])
        if expected >= enough:
            return True
    return False


def copies_concern(table: Table, copied: Flags) -> Concern | None:
    count = int((copied[table.whole.rows] if table.whole else copied).sum())
    if not count:
        return None
    if ids := table.as_read.identifier:
        note = Note.of(Code.COPIED_BUT_FOR_ID, ids.name, count=count)
    else:
        note = Note.of(Code.COPIED_ROWS, count=count)
    # Copies pull in all directions, so together they shift an average by their number's root.
    return Concern(note, (Cure("drop-repeats", rows=count),), math.sqrt(count) / table.rows)
