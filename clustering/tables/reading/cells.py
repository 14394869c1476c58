"""What the parsers share about cells of text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from commensura.clustering.base.arrays import Flags, Indices

# What people and programs write where a number or a date is missing, in lower case.
GAP_WORDS = {""} | set(
    "na n/a n.a. n.a nan nat null none nil missing unknown tbd k.a. n/d - -- – — ? . \\n <na> "
    "inf -inf +inf infinity -infinity ∞ #n/a #na #div/0! #value! #ref! #name? #num! #null! "
    "#nv #wert! #zahl! #bezug!".split()
)
PROBES = 300
# A column is of a kind when this share of its filled cells are.
MOSTLY = 0.8


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in GAP_WORDS


def gaps_in(cells: pa.Array) -> Flags:
    folded = pc.utf8_lower(pc.utf8_trim_whitespace(cells))
    return flags(pc.is_in(folded, pa.array(sorted(GAP_WORDS))))


def blanks_in(cells: pa.Array) -> Flags:
    return empty_in(cells) | flags(pc.utf8_is_space(cells))


def bytes_in(cells: pa.Array) -> NDArray[np.uint8]:
    """All the cells' text end to end, uncopied: a quick way to rule a character out."""
    start, stop = _offsets(cells)[[0, -1]]
    return np.frombuffer(cells.buffers()[2] or b"", np.uint8)[start:stop]


def first_bytes(cells: pa.Array) -> NDArray[np.uint8]:
    """0 for an empty cell."""
    offsets, text = _offsets(cells), np.frombuffer(cells.buffers()[2] or bytes(1), np.uint8)
    return np.asarray(text.take(offsets[:-1], mode="clip") * (offsets[1:] > offsets[:-1]))


def end_to_end(cells: pa.Array) -> pa.Array:
    """All the cells' text as one cell, uncopied."""
    ends = pa.py_buffer(_offsets(cells)[[0, -1]])
    return pa.StringArray.from_buffers(1, ends, cells.buffers()[2] or pa.py_buffer(b""))


def _offsets(cells: pa.Array) -> NDArray[np.int32]:
    return np.frombuffer(cells.buffers()[1], np.int32)[cells.offset :][: len(cells) + 1]


def flags(answers: pa.Array) -> Flags:
    return np.asarray(answers.to_numpy(zero_copy_only=False), bool)


def matches(cells: pa.Array, pattern: str) -> Flags:
    return flags(pc.match_substring_regex(cells, pattern))


def empty_in(cells: pa.Array) -> Flags:
    offsets = _offsets(cells)
    return np.asarray(offsets[1:] == offsets[:-1])


def without(cells: pa.Array, gaps: Flags) -> pa.Array:
    """The same cells, uncopied, with those flagged made null."""
    if not gaps.any():
        return cells
    valid = pa.array(np.pad(~gaps, (cells.offset, 0))).buffers()[1]
    return pa.StringArray.from_buffers(len(cells), *cells.buffers()[1:], valid, offset=cells.offset)


def probe(cells: pa.Array) -> pa.Array:
    """A few filled cells from all over the column, to rule a kind out cheaply."""
    empty = empty_in(cells)
    rows: Indices = np.arange(0, len(cells), len(cells) // PROBES + 1)
    if empty[rows].mean() > 0.5:
        rows = np.flatnonzero(~empty)
        rows = rows[:: len(rows) // PROBES + 1]
    some = cells.take(rows)
    return some.filter(~gaps_in(some))


def distinct(cells: pa.Array) -> tuple[pa.Array, Indices]:
    """The different spellings, and each cell's position among them."""
    encoded = cells.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()
