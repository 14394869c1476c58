"""Scales of numbers on which some points, or all, have words: “0 - Not at all”, 5, “Extremely”."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.answers.vocabulary import (
    is_middle,
    means_no_answer,
    plain,
    side_of,
)
from commensura.clustering.tables.coding import Wordings
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import distinct, is_gap, probe
from commensura.clustering.tables.reading.columns import gap_notes, may_hold_words
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.reading.numbers import UNIT

MOST_SPELLINGS = 30
LOWEST, HIGHEST = -5, 10
LEAST_CODE = 77
# How a cell that is no known wording gives a number. Python and every database read these alike.
PLAIN_NUMBER = "^-?[0-9]{1,9}([.][0-9]{1,20})?$"
ONE_NUMBER = "^[^0-9]*[0-9]{1,3}[^0-9]*$"
NEGATIVE = "^([^0-9]*[ (])?[-−][0-9].*$"
_POINT = re.compile(r"([-+]?\d{1,3})(?:\.0+)?")
# Words with no second number, so that 18-24 and “2 to 3 times” are not points.
_NUMBER_FIRST = re.compile(r"[(\[]?([-+]?\d{1,3})(?: ?[-–—=:.)\]] ?| \(?)([^\W\d]\D*)")
_NUMBER_LAST = re.compile(r"([^\W\d]\D*?)(?: ?[(\[]| ?[=:] ?| [-–—] )([-+]?\d{1,3})[)\]]?")
_QUANTITY = re.compile(rf"(?i)({UNIT}|or (more|less|fewer)|times?|hours?|bed(room)?s?)\b.*")

# For each spelling, what `point_of` gives.
Points = dict[str, tuple[float | None, str]]


def point_of(cell: str) -> tuple[float | None, str]:
    """A cell's number, if it has one, and its words."""
    text = folded(cell).replace("−", "-")
    if found := _POINT.fullmatch(text):
        return float(found[1]), ""
    if (found := _NUMBER_FIRST.fullmatch(text)) and not _QUANTITY.fullmatch(found[2]):
        return float(found[1]), plain(found[2])
    if found := _NUMBER_LAST.fullmatch(text):
        return float(found[2]), plain(found[1])
    return None, plain(text)


def as_numbered(columns: Sequence[Column]) -> dict[str, Column]:
    """Those that change. An end that has no number takes the one that it has in another item."""
    points = {each: {cell: point_of(cell) for cell in _spellings(each)} for each in columns}
    numbered = {
        words: number
        for own in points.values()
        for number, words in own.values()
        if words and number is not None
    }
    bare, changed = {column: _bare_words(own) for column, own in points.items()}, {}
    for column, own in points.items():
        if len(_on_scale(own)) < 2:
            continue
        beside = [points[each] for each in points if bare[each] & bare[column]]
        if wordings := _wordings(own, beside, numbered):
            changed[column.name] = _with_wordings(column, wordings)
    return changed


def _bare_words(points: Points) -> set[str]:
    bare = (cell for cell, (number, _) in points.items() if number is None)
    return {points[cell][1] for cell in bare if not means_no_answer(cell)}


def _spellings(column: Column) -> list[str]:
    """Empty unless it has a few, of which some may be words."""
    if not may_hold_words(column):
        return []
    if column.levels:
        typed = list(column.levels)
    elif len(probe(column.cells_at(slice(1000))).unique()) <= MOST_SPELLINGS:
        typed = column.cells.unique()[: MOST_SPELLINGS + 1].to_pylist()
    else:
        return []
    return [each for each in typed if not is_gap(each)] if len(typed) <= MOST_SPELLINGS else []


def _wordings(points: Points, beside: list[Points], numbered: dict[str, float]) -> Wordings:
    """Empty unless every cell has a place on one short scale."""
    gaps = [cell for cell in points if _is_no_answer(cell, points)]
    answers = {cell: point for cell, point in points.items() if cell not in gaps}
    numbers = _on_scale(answers)
    if len(numbers) < 2 or not _reads_as_a_scale(answers):
        return ()
    pooled = numbers.union(*map(_on_scale, beside))
    bare = [cell for cell, (number, _) in answers.items() if number is None]
    found = {cell: number for cell, (number, words) in answers.items() if words}
    for cell in bare:
        # An end whose words say nothing is opposite the one whose words do.
        side = side_of(cell) or (0 if is_middle(cell) else -sum(map(side_of, bare)))
        known = numbered.get(answers[cell][1])
        is_free = known is not None and known not in numbers
        found[cell] = known if is_free else _place(side, is_middle(cell), pooled)
    places = [found[cell] for cell in bare]
    if None in places or len(set(places)) < len(places):
        return ()
    return (*found.items(), *((cell, None) for cell in gaps))


def _is_no_answer(cell: str, points: Points) -> bool:
    """“3 - Not sure” is the middle of five points."""
    number, words = points[cell]
    if number is None:
        return means_no_answer(cell)
    others = _on_scale({each: own for each, own in points.items() if not means_no_answer(own[1])})
    return means_no_answer(words) and not (others and min(others) < number < max(others))


def _on_scale(points: Points) -> set[float]:
    return {n for n, _ in points.values() if n is not None and LOWEST <= n <= HIGHEST}


def _reads_as_a_scale(answers: Points) -> bool:
    """Unlike “1 - North”, “2 - South”, which only numbers its categories."""
    labels = [words for _, words in answers.values() if words]
    numbers = [number for number, _ in answers.values() if number is not None]
    if any(HIGHEST < number < LEAST_CODE for number in numbers):
        return False
    worded = [number for number, words in answers.values() if words and number is not None]
    if len(set(worded)) < len(worded):
        return False
    return len(labels) < len(answers) or any(map(side_of, labels))


def _place(side: int, is_the_middle: bool, numbers: set[float]) -> float | None:
    low, high = min(numbers), max(numbers)
    if is_the_middle:
        holes = set(np.arange(low, high).tolist()) - numbers
        return holes.pop() if len(holes) == 1 else None
    if side < 0:
        return min(low - 1, 1)
    if side > 0:
        return high + 1
    return None


def _with_wordings(column: Column, wordings: Wordings) -> Column:
    notes = list(column.without_notes(Code.GAPS, Code.MERGED_SPELLINGS).notes)
    for cell, number in wordings:
        if number is not None and point_of(cell)[0] is None:
            notes.append(Note.of(Code.END_NUMBERED, column.name, cell=cell, number=number))
    worded = by_wordings(column, wordings)
    return replace(worded, notes=tuple(notes), coding=replace(column.coding, wordings=wordings))


def by_wordings(column: Column, wordings: Wordings) -> Column:
    """As numbers. A cell that is no wording, and has no number of its own, is a gap."""
    known = {folded(cell): number for cell, number in wordings}
    typed, positions = distinct(column.cells)
    numbers = [known.get(key, _number_in(key)) for key in map(folded, typed.to_pylist())]
    values = np.array(numbers, np.float64)[positions]
    return replace(column, kind="numeric", values=values, levels=(), written=None)


def _number_in(cell: str) -> float | None:
    if re.match(PLAIN_NUMBER, cell):
        return float(cell)
    if not re.match(ONE_NUMBER, cell):
        return None
    size = float(re.sub("[^0-9]", "", cell))
    return -size if re.match(NEGATIVE, cell) else size


def in_known_wordings(column: Column, wordings: Wordings) -> Column:
    """For a later file, with a note on any cell that it cannot place."""
    worded, known = by_wordings(column, wordings), {folded(cell) for cell, _ in wordings}
    gaps = column.cells_at(np.flatnonzero(np.isnan(worded.values)))
    new = [cell for cell in gaps.unique().to_pylist() if folded(cell) not in known]
    strays = gaps.filter(pc.is_in(gaps, pa.array(new, pa.string())))
    notes = gap_notes(column.name, strays, np.full(len(strays), np.nan), "number")
    return replace(worded, notes=tuple(notes))


def as_ticks(columns: Sequence[Column]) -> dict[str, Column]:
    """A run of columns that each hold an option's words where it was ticked, or else a blank."""
    is_ticked = [
        each.kind == "nominal" and len(each.levels) == 1 and each.missing for each in columns
    ]
    padded = [False, *is_ticked, False]
    return {
        column.name: _with_ticks(column)
        for at, column in enumerate(columns)
        if is_ticked[at] and (padded[at] or padded[at + 2])
    }


def _with_ticks(column: Column) -> Column:
    wordings = (column.levels[0], 1.0), ("", 0.0)
    return replace(by_wordings(column, wordings), coding=replace(column.coding, wordings=wordings))
