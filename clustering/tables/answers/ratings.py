"""Short scales of numbers: their ends, and the codes beyond them that mean no answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.tables.answers.numbered import HIGHEST, LOWEST
from commensura.clustering.tables.answers.subjects import is_a_count, is_a_measure, is_demographic
from commensura.clustering.tables.answers.word_scales import FEWEST_IN_A_BATTERY
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.names import names_a_category, names_a_numbering

FAR_CODES = frozenset(
    {-7, -8, -9, 97, 98, 99, 777, 888, 997, 998, 999, 9997, 9998, 9999}
    | {-66, -77, -88, -97, -98, -99, -997, -998, -999, -9999}
)
# These could be answers, so they are codes only where a whole battery stops short of them.
NEAR_CODES = frozenset({-1, 8, 9, 77, 88})
FEWEST_ROWS = 10
FIRST_ROWS = 1000
Points = frozenset[int]
Ends = tuple[int, int]


def as_ratings(columns: Sequence[Column], keeps_codes: bool) -> dict[str, Column]:
    """Those that are on a short scale. The items of a battery share its ends."""
    uncounted = [each for each in columns if not is_a_count(each)]
    found = dict(zip(uncounted, in_parallel(_points, uncounted), strict=True))
    points = {column: own for column, own in found.items() if own}
    items = {column: own for column, own in points.items() if _may_be_an_item(column)}
    near = _near_codes(items)
    scales = _shared_ends({column: own - FAR_CODES - near for column, own in items.items()})
    for beside, column in (*pairwise(columns), *pairwise(reversed(columns))):
        # Beside a battery and on its very scale, “Opening hours” is rated and not counted.
        if beside in scales and column not in items and not is_demographic(column):
            own, (low, high) = _points(column), scales[beside]
            if high - low > 2 and own - FAR_CODES - near == set(range(low, high + 1)):
                points[column], items[column], scales[column] = own, own, scales[beside]
    changed = {}
    for column, own in points.items():
        if column in scales:
            low, high = ends = scales[column]
            # A later file may have codes that this one lacks, though seldom in a flag.
            possible = own if ends == (0, 1) else FAR_CODES | near
            codes = {code for code in possible if not low <= code <= high}
        elif _fills_a_scale(answers := own - FAR_CODES) and not is_a_measure(column):
            ends, codes = (min(answers), max(answers)), set(own & FAR_CODES)
        else:
            continue
        rated = replace(
            column, coding=replace(column.coding, ends=ends if column in items else None)
        )
        changed[column.name] = rated if keeps_codes else _without(rated, own, codes)
    return changed


def _points(column: Column) -> Points:
    """Its values, if they are whole and all on a short scale or codes."""
    if column.kind != "numeric" or len(column.values) < FEWEST_ROWS or not len(column.present):
        return frozenset()
    if column.unit in ("%", column.currency or "%"):
        return frozenset()
    allowed = {*range(LOWEST, HIGHEST + 1), *FAR_CODES, *NEAR_CODES}
    values = column.present
    seen = set(pd.unique(values[:FIRST_ROWS]).tolist())
    if not seen <= allowed:
        return frozenset()
    # Hashing every row is slow, and needless where the first rows show a whole run of points.
    is_a_run = len(seen) == values.max() - values.min() + 1
    if not (is_a_run and (values == values.astype(np.int8)).all()):
        seen = set(pd.unique(values).tolist())
    return frozenset(map(int, seen)) if seen <= allowed else frozenset()


def _may_be_an_item(column: Column) -> bool:
    name = column.name
    return not (is_demographic(column) or names_a_category(name) or names_a_numbering(name))


def _near_codes(items: dict[Column, Points]) -> Points:
    """Those that stand apart from the answers, in items that each skip the points between."""
    apart = Counter[int]()
    for own in items.values():
        answers = own - FAR_CODES - NEAR_CODES
        if len(answers) > 1 and min(answers) >= 0:
            top = max(answers)
            apart.update(own & {77, 88})
            apart.update(own & {-1} if min(answers) > 0 else ())
            apart.update(own & {8, 9} if top <= 5 or (top == 7 and 8 not in own) else ())
    reached = frozenset().union(*(own for own in items.values() if len(own) > 2))
    beside = {-1: {0, -2}, 8: {6, 7}, 9: {8} if reached & {6, 7} else set()}
    is_a_battery = len(items) >= FEWEST_IN_A_BATTERY
    return frozenset(
        code
        for code, count in apart.items()
        if count >= FEWEST_IN_A_BATTERY or (is_a_battery and not reached & beside.get(code, set()))
    )


def _shared_ends(items: dict[Column, Points]) -> dict[Column, Ends]:
    """The ends that three items reach, or else the reach of three that are left."""
    own = {
        column: (min(points), max(points))
        for column, points in items.items()
        if len(points) > 1 and max(points) <= HIGHEST
    }
    counts = Counter(own.values())
    shared = sorted(
        (ends for ends, count in counts.items() if count >= FEWEST_IN_A_BATTERY),
        key=lambda ends: ends[1] - ends[0],
    )
    shared = [
        ends for ends in shared if _is_usual(ends) or not any(_holds(o, ends) for o in shared)
    ]
    found = {}
    for column, ends in own.items():
        if scale := next((each for each in shared if each == ends or _holds(each, ends)), None):
            found[column] = scale
    for before, column, after in zip(own, list(own)[1:], list(own)[2:], strict=False):
        # Amid a battery, two low values are a rating that nobody took further.
        scale = found.get(before)
        if scale and scale == found.get(after) and own[column] == (scale[0], scale[0] + 1):
            found.setdefault(column, scale)
    left = {c: ends for c, ends in own.items() if c not in found and ends not in ((0, 1), (1, 2))}
    lows, highs = ([ends[at] for ends in left.values()] for at in (0, 1))
    if len(left) >= FEWEST_IN_A_BATTERY and max(np.ptp(lows), np.ptp(highs)) <= 1:
        found |= dict.fromkeys(left, (min(lows), max(highs)))
    return found


def _is_usual(ends: Ends) -> bool:
    return ends in ((0, 1), (1, 2), (1, 5), (1, 7))


def _holds(scale: Ends, ends: Ends) -> bool:
    """Two low values are more likely a yes and a no."""
    is_within = scale != ends and scale[0] <= ends[0] and ends[1] <= scale[1]
    return is_within and ends not in ((0, 1), (1, 2))


def _fills_a_scale(answers: Points) -> bool:
    """Unlike a list of prices, such as 1, 2, 5 and 10."""
    if len(answers) < 2 or max(answers) > HIGHEST:
        return False
    return 3 * len(answers) >= 2 * (max(answers) - min(answers) + 1)


def _without(column: Column, points: Points, codes: set[int]) -> Column:
    """Its cells stay as typed."""
    coding = replace(column.coding, codes=(*column.coding.codes, *map(str, sorted(codes))))
    if not (held := sorted(points & codes)):
        return replace(column, coding=coding)
    is_code = np.isin(column.values, held)
    note = Note.of(
        Code.CODES_AS_GAPS,
        doubtful=True,
        choice=Choice("answers", "keep-codes"),
        columns=(column.name,),
        codes=tuple(map(str, held)),
        count=int(is_code.sum()),
    )
    values = np.where(is_code, np.nan, column.values)
    return replace(column, values=values, coding=coding, notes=(*column.notes, note))


def with_codes_questioned(column: Column) -> Column:
    """For a number such as age, on which 999 is likely a code but might be meant."""
    if column.kind != "numeric" or not column.varies:
        return column
    is_code = np.isin(column.present, [code for code in FAR_CODES if abs(code) > 10])
    rest = column.present[~is_code]
    held = np.unique(column.present[is_code]).tolist() if len(rest) else []
    codes = tuple(f"{code:g}" for code in held if code < 0 <= rest.min() or code > 3 * rest.max())
    if not codes:
        return column
    note = Note.of(
        Code.LIKELY_CODES,
        column.name,
        doubtful=True,
        choice=Choice("missing", ",".join(codes), column.name),
        codes=codes,
        count=int(np.isin(column.present, list(map(float, codes))).sum()),
        low=column.text(float(rest.min()), 5),
        high=column.text(float(rest.max()), 5),
    )
    return replace(column, notes=(*column.notes, note))
