"""The whole scale that a question was answered on, which may have rungs that nobody chose."""

from collections.abc import Sequence

from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.levels import folded


def ladder_of(column: Column, others: Sequence[Column]) -> tuple[str, ...]:
    """Its levels, lowest first, with those that only its fellow questions have put in place."""
    ladder = column.levels
    for other in sorted(others, key=lambda each: -len(each.levels)):
        ladder = _merged(ladder, other.levels) or ladder
    return ladder


def rungs_of(column: Column, others: Sequence[Column]) -> list[float]:
    """Each level's place on that ladder, from 1."""
    keys = list(map(folded, ladder_of(column, others)))
    return [keys.index(folded(level)) + 1.0 for level in column.levels]


def _merged(own: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    """Empty unless the two are parts of one scale, and fit together in one way only."""
    own_keys, other_keys = list(map(folded, own)), list(map(folded, other))
    shared = [key for key in own_keys if key in other_keys]
    is_in_step = shared == [key for key in other_keys if key in own_keys]
    if len(shared) < 2 or not is_in_step:
        return ()
    merged, mine, theirs = list[str](), 0, 0
    ends = [(own_keys.index(key), other_keys.index(key)) for key in shared]
    for my_end, their_end in (*ends, (len(own), len(other))):
        if mine < my_end and theirs < their_end:
            return ()
        merged += [*other[theirs:their_end], *own[mine : my_end + 1]]
        mine, theirs = my_end + 1, their_end + 1
    return tuple(merged)
