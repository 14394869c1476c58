"""Rows under the header that are not customers.

A row goes only on proof: it repeats the heading, its figures add up, or nothing in it could be a
customer's name. A row that only looks like one of these stays, with a question.
"""

import re
from dataclasses import replace
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.tables.reading.cells import bytes_in, flags, is_gap, matches
from commensura.clustering.tables.reading.grid import Grid, glimpse
from commensura.clustering.tables.reading.group_headings import group_headings
from commensura.clustering.tables.reading.numbers import look_like_numbers
from commensura.clustering.tables.reading.totals import (
    END_ROWS,
    HAS_TOTAL_WORD,
    Totals,
    is_total_word,
)

# How much of a file a grid is. In a part, only the end of the file is searched for totals.
Extent = Literal["whole", "middle", "last"]

MOST_FOOTER_ROWS = 30
KEEP = Choice("extra_rows", "keep")
SKIP_DOUBTFUL = Choice("extra_rows", "skip-doubtful")
# Where files were joined, a byte order mark hides the quotes that follow it from the parser.
AROUND_A_TITLE = ' \t"\ufeff'
# What a remark has and a name lacks: a colon, a copyright, an opening mark, a date or many words.
REMARK = re.compile(r"[:：©]|(?i:\(c\))|^[*#(]|\d+[-/.]\d+[-/.]\d+|(\S+\s+){7}")


def without_extra_rows(
    grid: Grid, rows: Indices, heading: list[list[str]], measured: Flags, extent: Extent
) -> tuple[Indices, list[Note], Indices]:
    """The rows that remain, a note on each kind that went, and any that were in doubt.

    `heading` is the header, followed by any rows of titles and units.
    """
    notes: list[Note] = []
    again = _repeats(grid, rows, heading)
    if len(headers := rows[again]):
        notes.append(Note.of(Code.REPEATED_HEADER, choice=KEEP, count=len(again)))
        rows = np.delete(rows, again)
    if extent == "middle" or len(rows) < 3:
        return rows, notes, rows[:0]
    footer, loose = _footer(grid, rows, measured)
    if len(footer):
        notes.append(skipped(grid, footer, Code.FOOTNOTES))
    rows = rows[: len(rows) - len(footer)]
    remarks = sum(_is_one_text(grid.row(row), measured) for row in loose)
    sums, suspects = _totals(grid, rows[: len(rows) - remarks], measured, extent)
    if len(sums):
        notes.append(skipped(grid, sums, Code.TOTALS))
        rows = rows[~np.isin(rows, sums)]
    doubtful = np.union1d(suspects, loose)
    if extent == "whole":
        headings, may_be_headings = group_headings(grid, rows, headers)
        doubtful = np.union1d(doubtful, may_be_headings)
        if len(headings):
            notes.append(skipped(grid, headings, Code.GROUP_HEADINGS))
            rows = rows[~np.isin(rows, headings)]
    return rows, notes, doubtful


def skipped(grid: Grid, rows: Indices, code: Code) -> Note:
    return Note.of(code, choice=KEEP, count=len(rows), example=glimpse(grid.row(rows[0])))


def question_about(grid: Grid, rows: Indices) -> Note:
    return replace(skipped(grid, rows, Code.DOUBTFUL_KEPT), doubtful=True, choice=SKIP_DOUBTFUL)


def _repeats(grid: Grid, rows: Indices, heading: list[list[str]]) -> Indices:
    """Positions among `rows`. Titles count only in a file that repeats its header too."""

    def copies_of(line: list[str]) -> Flags:
        def is_same(cells: pa.Array, at: int) -> Flags:
            bare = pc.utf8_trim(cells, AROUND_A_TITLE)
            return flags(pc.equal(bare, line[at].strip(AROUND_A_TITLE)))

        return grid.rows_where_all(is_same)[rows]

    if not (heading and len(rows)):
        return rows[:0]
    # Most files are cleared by one search of their first column's text.
    first_title = heading[0][0].strip(AROUND_A_TITLE).encode()
    if first_title not in bytes_in(grid.columns[0][rows[0] :]).tobytes():
        return rows[:0]
    if not (again := copies_of(heading[0])).any():
        return rows[:0]
    for line in heading[1:]:
        again |= copies_of(line)
    return np.flatnonzero(again)


def _footer(grid: Grid, rows: Indices, measured: Flags) -> tuple[Indices, Indices]:
    """The last rows that are proved to be a footer, and those above them that may be one."""
    tail = rows[-MOST_FOOTER_ROWS - 2 :]
    lines = [grid.row(row) for row in tail]
    is_text = [_is_one_text(line, measured) for line in lines]
    start = _start_of_last_run(is_text)
    if len(grid.columns) == 1 or is_text[start - 1]:
        return rows[:0], rows[:0]
    follows_a_gap = np.isin(tail, grid.after_blank_lines) | (np.diff(tail, prepend=tail[0]) > 1)
    # Where every row follows a gap, a gap sets nothing apart.
    stands_apart = follows_a_gap & ~follows_a_gap[1:start].all()
    # A customer may have a name and nothing else, even under a blank line.
    is_remark = {
        at: _is_no_name(lines[at], lines[:start], measured) for at in range(start, len(tail))
    }
    proved = len(tail)
    for at in reversed(range(start, len(tail))):
        opens_remarks = stands_apart[at] and any(is_remark[each] for each in range(at, proved))
        if opens_remarks or (proved == at + 1 and _holds_no_value(lines[at], measured)):
            proved = at
    longest = max(len(cell) for line in lines[:start] for cell in line)
    texts = ["".join(line) for line in lines]
    unlike = (
        at
        for at in range(start, proved)
        if stands_apart[at] or REMARK.search(texts[at]) or len(texts[at]) > 2 * longest
    )
    doubtful = next(unlike, proved)
    # Such as “Exported by, Jo” under a blank line.
    is_short = [sum(map(bool, line)) <= 2 < len(line) for line in lines]
    short = _start_of_last_run(is_short)
    if stands_apart[short:].any() and not any(is_short[:short]):
        doubtful = min(doubtful, short + int(stands_apart[short:].argmax()))
    return tail[proved:], tail[doubtful:proved]


def _start_of_last_run(holds: list[bool]) -> int:
    """Two rows are always left above it."""
    start = len(holds)
    while start > 2 and holds[start - 1]:
        start -= 1
    return start


def _is_one_text(cells: list[str], measured: Flags) -> bool:
    filled = [at for at, cell in enumerate(cells) if cell]
    if len(filled) != 1:
        return False
    return not (measured[filled[0]] and look_like_numbers(pa.array([cells[filled[0]]]))[0])


def _is_no_name(cells: list[str], above: list[list[str]], measured: Flags) -> bool:
    """Of a row with one text: it is worded as a remark, or its column holds no names."""
    at, text = next((at, cell) for at, cell in enumerate(cells) if cell)
    others = [line[at] for line in above]
    if measured[at] or (2 * len(set(others)) <= len(others) and text not in others):
        return True
    return bool(REMARK.search(text)) and not any(map(REMARK.search, others))


def _holds_no_value(cells: list[str], measured: Flags) -> bool:
    """A ruled line, or a sentence in a column of numbers."""
    at, text = next((at, cell) for at, cell in enumerate(cells) if cell)
    is_sentence = len(re.findall(r"[^\W\d]{2,}\W", text + " ")) > 2
    return not is_gap(text) and bool(
        re.fullmatch(r"[`=_*-]{3,}", text) or (measured[at] and is_sentence)
    )


def _totals(grid: Grid, rows: Indices, measured: Flags, extent: Extent) -> tuple[Indices, Indices]:
    """The rows that are proved to be totals, and those that only look so."""
    totals = Totals(grid, rows, measured)
    near_an_end = np.zeros(len(rows), bool)
    near_an_end[-END_ROWS:] = True
    is_whole = extent == "whole"
    worded = totals.worded & (near_an_end | is_whole)
    proved = totals.proved() if is_whole else np.zeros(len(rows), bool)
    for at in np.flatnonzero(near_an_end & worded & ~proved).tolist():
        # With neither a name nor an ID, it is nobody, whatever its figures.
        proved[at] = totals.nameless[at] and totals.has_text_for_a_number(at)
        if not is_whole and any(map(is_total_word, grid.row(rows[at]))):
            proved[at] |= totals.exceeds_the_rest(at)
    worded &= ~proved
    near_an_end[0] = True
    suspects = np.zeros(len(rows), bool)
    if worded.any():
        suspects[worded] = _look_like_totals(
            [grid.columns[at].take(rows[worded]) for at in totals.labels],
            totals.unlabelled[worded],
            near_an_end[worded],
        )
    return rows[proved], rows[suspects]


def _look_like_totals(labels: list[pa.Array], unlabelled: Flags, near_an_end: Flags) -> Flags:
    """Of rows with a word such as Total. One that ordinary rows share is a name or a level."""
    suspects = np.zeros(len(unlabelled), bool)
    for cells in labels:
        encoded = cells.dictionary_encode()
        spelling = encoded.indices.to_numpy()
        has_word = matches(cells, HAS_TOTAL_WORD)
        is_shared = np.isin(spelling, spelling[~unlabelled])
        suspects |= has_word & ~is_shared
        is_alone = np.bincount(spelling)[spelling] == 1
        for at in np.flatnonzero(near_an_end & is_alone):
            suspects[at] |= is_total_word(cells[at].as_py())
    return suspects
