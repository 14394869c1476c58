"""Numbers such as −99 and 999 that probably stand for no answer."""

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.explaining.checking.concern import Concern, Cure
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.writing import literal

_NINES = {10**digits - less for digits in range(2, 10) for less in (1, 2, 3)}
_USUAL = {*_NINES, 8, 9, 77, 88, 777, 888, 7777, 8888}
CODES = frozenset({-1, *_USUAL, *(-code for code in _USUAL)})
# A pile is this many times as common as any of the three nearest values.
PILE, FEWEST_IN_A_PILE = 3, 10
# With fewer values, and uneven steps, a column is more like a list of prices than a measurement.
MANY_VALUES = 8


def likely_codes(ordered: Floats) -> tuple[Floats, Floats]:
    """The codes among a column's sorted values, and the values that are left."""
    if ordered[0] not in CODES and ordered[-1] not in CODES:
        return ordered[:0], ordered
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    values, counts = ordered[starts], np.diff(starts, append=len(ordered))
    low, high = _run_of_codes(values, -1), _run_of_codes(values[::-1], 1)
    inner = values[low : len(values) - high]
    if len(inner) < 2 or (len(inner) < MANY_VALUES and np.diff(inner).min() != 1):
        return ordered[:0], ordered
    answers = ordered[starts[low] : len(ordered) - counts[len(values) - high :].sum()]
    middle = float(answers[len(answers) // 2])
    low = _apart(values, counts, low, middle)
    high = _apart(values[::-1], counts[::-1], high, middle)
    codes = np.append(values[:low], values[len(values) - high :])
    return codes, ordered[starts[low] : len(ordered) - counts[len(values) - high :].sum()]


def _run_of_codes(from_the_end: Floats, sign: int) -> int:
    """How many of the outermost values are written like codes, up to a step that parts them."""
    found = 0
    for at, value in enumerate(from_the_end[:-1], 1):
        if value not in CODES or value * sign < 0:
            break
        # 9 is the top of a scale where 99 is a code.
        if found and 0 < value < 10 < from_the_end[0]:
            break
        if abs(value - from_the_end[at]) > 1:
            found = at
    return found


def _apart(values: Floats, counts: Indices, run: int, middle: float) -> int:
    """The longest part of the run that stands apart. `values` go inwards from one end."""
    for length in range(run, 0, -1):
        code, nearest, rows = values[length - 1], values[length], counts[:length].sum()
        gap = abs(code - nearest)
        is_pile = counts[:length].max() >= max(FEWEST_IN_A_PILE, PILE * counts[length:][:3].max())
        is_far = gap >= abs(nearest - middle)
        if abs(code) < 10:
            # A count or a score can well end on a lone 9 or −1.
            is_far &= rows >= PILE or gap >= 10
        if code < -9:
            is_code = is_far or nearest >= 0
        elif code < 0:
            is_code = nearest >= 0 and (is_far or is_pile)
        else:
            is_code = is_far or (is_pile and code >= 10)
        if is_code and gap > 1:
            return length
    return 0


def codes_concern(column: Column, codes: Floats, answers: Floats) -> Concern:
    """Its bearing is on its own column: the share of the variance that the codes make."""
    count = len(column.present) - len(answers)
    typed = tuple(map(literal, codes.tolist()))
    note = Note.of(
        Code.LIKELY_CODES,
        column.name,
        codes=tuple(each.replace("-", "−") for each in typed),
        count=count,
        low=column.text(float(answers[0]), 5),
        high=column.text(float(answers[-1]), 5),
    )
    cure = Cure("codes", (column.name,), typed)
    explained = 1 - len(answers) * answers.var() / (len(column.present) * column.present.var())
    return Concern(note, (cure,), float(explained))
