"""Respondents who gave the same answer all the way down a battery."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.explaining.agreeing import ratings
from commensura.clustering.explaining.checking.concern import FEWEST_ROWS, Concern, Cure
from commensura.clustering.results.space import Space
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.evaluating import same_answer
from commensura.clustering.tables.formulas.writing import name_of
from commensura.clustering.tables.reading.options import LONGEST_FORMULA

# Over fewer questions, honest people often give one answer.
FEWEST_QUESTIONS = 8
# What more than this share do is an opinion.
MOST_RESPONDENTS = 0.25
REASON = "gave the same answer to every question"


def straight_line_concerns(space: Space) -> Iterator[tuple[Concern, tuple[str, ...]]]:
    """Each with the variables that it bears on: the questions, or scales made from them."""
    table = space.table
    for battery in ratings(table) if table.rows >= FEWEST_ROWS else ():
        # A condition has room for only so many long questions.
        lengths = np.cumsum([len(name_of(each.name)) + 2 for each in battery])
        items = battery[: np.searchsorted(lengths, LONGEST_FORMULA - 20)]
        names = tuple(each.name for each in items)
        variables = tuple(v for v in space.scales if {v, *table.sources_of(v)}.intersection(names))
        if len(items) < FEWEST_QUESTIONS or not variables:
            continue
        count = int(same_answer(*(each.values for each in items)).sum())
        if 0 < count <= MOST_RESPONDENTS * table.rows and count > _by_chance(items):
            condition = f"NOT SAME_ANSWER({', '.join(map(name_of, names))})"
            note = Note.of(Code.STRAIGHT_LINERS, count=count, questions=len(names), columns=names)
            cure = Cure("filter", values=(condition,), rows=count, reason=REASON)
            yield Concern(note, (cure,), count / table.rows), variables


def _by_chance(items: Sequence[Column]) -> float:
    """At most. Where people give one answer honestly, more give it to all but one."""
    expected = _near_misses(items) + 0.5
    return float(expected + 2 * np.sqrt(expected))


def _near_misses(items: Sequence[Column]) -> int:
    """The rows in which one answer differs from all the rest."""
    lines = [each.values for each in items]
    answered = sum(~np.isnan(each) for each in lines)
    ends = reduce(np.fmin, lines), reduce(np.fmax, lines)
    commonest = np.max([sum(each == end for each in lines) for end in ends], axis=0)
    return int(((commonest == answered - 1) & (2 * answered > len(lines))).sum())
