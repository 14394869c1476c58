"""Which columns start in the distance, as a careful analyst would choose.

No role depends on the order of the rows, so no sample here is taken by position.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.answers.word_scales import is_yes_or_no
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import bytes_in, flags, matches
from commensura.clustering.tables.reading.names import (
    names_a_category,
    names_a_code,
    names_a_customer_number,
    names_a_numbering,
    names_a_phone,
    names_an_id,
)
from commensura.clustering.tables.reading.options import Reading, Role

IDENTIFIES: tuple[Role, Reason] = ("id", Reason.IDENTIFIER)
A_CODE: tuple[Role, Reason] = ("profile", Reason.CODE)
CONSTANT: tuple[Role, Reason] = ("ignore", Reason.CONSTANT)
YES_OR_NO: tuple[Role, Reason] = ("profile", Reason.FLAG)
VARIABLE: tuple[Role, Reason] = ("cluster", Reason.NONE)
SET_TO: dict[Role, Reason] = {
    "cluster": Reason.SET_TO_CLUSTER,
    "profile": Reason.SET_TO_PROFILE,
    "id": Reason.SET_TO_ID,
    "ignore": Reason.SET_TO_IGNORE,
}
UNNAMED = re.compile(r"Column \d+")
# Differences below this share of a value are left by a computer's arithmetic.
ROUNDING_NOISE = 1e-13
MOST_NOISE = 1e-3
JUDGED_ROWS = 20_000
MOST_CODES = 20
SHORTEST_PHONE = 1_000_000
# With under two variables there is no exchange rate to explore, so these come in, in turn.
RESERVES: tuple[Callable[[Column], bool], ...] = (
    lambda column: is_yes_or_no(column) or not (column.is_category or column.reason is Reason.CODE),
    lambda column: column.is_category,
    lambda column: not names_a_numbering(column.name),
)
NEVER_IN_RESERVE = (Reason.PARADATA, Reason.SURVEY_WEIGHT)
FEWEST_POINTS = 4


def guessed_roles(columns: list[Column]) -> list[Column]:
    """A column that comes with a reason keeps its role."""
    return [
        replace(column, role=role, reason=reason)
        for column, (role, reason) in zip(columns, in_parallel(_role, columns), strict=True)
    ]


def with_asked_roles(columns: list[Column], reading: Reading) -> list[Column]:
    judged = []
    for column in columns:
        role, reason = column.role, column.reason
        if (asked := reading.of(column.name).role) and asked != role:
            role, reason = asked, SET_TO[asked] if column.varies else reason
        notes = column.notes if asked else (*column.notes, *_doubts(column, role))
        judged.append(replace(column, role=role, reason=reason, notes=notes))
    if any(each.coding.options_role == "cluster" for each in judged):
        return judged
    for is_reserve in RESERVES:
        if sum(column.role == "cluster" for column in judged) < 2:
            free = [each for each in judged if each.usable and not reading.of(each.name).role]
            called = {c for c in free if c.reason not in NEVER_IN_RESERVE and is_reserve(c)}
            judged = [replace(each, role="cluster") if each in called else each for each in judged]
    return judged


def _doubts(column: Column, role: Role) -> list[Note]:
    """“Employee number” can count a firm's staff, or number them."""
    if role != "cluster" or not _is_numbering(column) or (column.present % 1).any():
        return []
    if not _are_mostly_different(column.present):
        return []
    return [
        Note(Code.MAY_BE_ID, column.name, doubtful=True, choice=Choice("role", "id", column.name))
    ]


def _role(column: Column) -> tuple[Role, Reason]:
    if column.reason is not Reason.NONE:
        return column.role, column.reason
    role, reason = _role_by_content(column)
    if role in ("cluster", "profile") and column.stored and column.stored.is_hidden:
        return "ignore", Reason.HIDDEN
    return role, reason


def _role_by_content(column: Column) -> tuple[Role, Reason]:
    if column.missing == len(column.values):
        return "ignore", Reason.EMPTY
    if UNNAMED.fullmatch(column.name) and column.missing > 0.9 * len(column.values):
        return "ignore", Reason.ALMOST_EMPTY
    if re.fullmatch(r"Unnamed: 0|__index_level_\d__", column.name):
        return IDENTIFIES
    if column.kind == "text":
        return _text_role(column)
    if not column.varies:
        return CONSTANT
    if column.kind == "numeric":
        return _number_role(column)
    if column.coding.ends and len(column.levels) >= FEWEST_POINTS:
        return VARIABLE
    return "profile", Reason.DATE if column.kind == "date" else Reason.CATEGORY


def _text_role(column: Column) -> tuple[Role, Reason]:
    if names_an_id(column.name):
        return IDENTIFIES
    some = _sampled_by_content(column.cells)
    if len(some.unique()) < 0.95 * len(some) or column.missing > 0.05 * len(column.values) + 1:
        return "ignore", Reason.MANY_LEVELS
    return (
        IDENTIFIES if matches(some, r"(\S+\s+){4}").mean() < 0.2 else ("ignore", Reason.FREE_TEXT)
    )


def _sampled_by_content(cells: pa.Array) -> pa.Array:
    """Every copy of some of the spellings, which are picked by the sum of their bytes."""
    if len(cells) <= JUDGED_ROWS:
        return cells
    lengths = pc.binary_length(cells).to_numpy()
    filled = np.flatnonzero(lengths)
    sums = np.add.reduceat(bytes_in(cells), (lengths.cumsum() - lengths)[filled], dtype=np.uint8)
    last = np.searchsorted(np.bincount(sums).cumsum(), JUDGED_ROWS)
    return cells.take(filled[sums <= last])


def _number_role(column: Column) -> tuple[Role, Reason]:
    values = column.present
    low, high = float(values.min()), float(values.max())
    if names_an_id(column.name):
        is_id = not _has_few_values(values, MOST_CODES) or _are_mostly_different(values)
        return IDENTIFIES if is_id else A_CODE
    if any((some != np.round(some)).any() for some in np.split(values, [1000])):
        # Noise around zero has no value to be a share of, so it is measured against 1.
        size = 1.0 if low <= 0 <= high and (values == 0).any() else max(abs(low), abs(high))
        return CONSTANT if high - low <= min(ROUNDING_NOISE * size, MOST_NOISE) else VARIABLE
    is_padded = not column.is_typed and _is_padded(column.cells, high)
    if _identifies(column, low, high, is_padded):
        return IDENTIFIES
    if (low, high) == (0, 1):
        return YES_OR_NO
    return A_CODE if is_padded or _is_code(column, low, high) else VARIABLE


def _identifies(column: Column, low: float, high: float, is_padded: bool) -> bool:
    """Of whole numbers. The weaker the sign, the fewer repeats it can bear."""
    values, rows, span = column.present, len(column.present), high - low + 1
    if span < min(0.9 * rows, rows - 1):
        return False
    counts_rows = span <= rows and rows >= (10 if low in (0, 1) else 50)
    if is_padded or counts_rows or _digits(low, high) > 15 or names_a_customer_number(column.name):
        return _are_mostly_different(values)
    if _is_numbering(column):
        return _are_mostly_different(values, 0.995)
    is_index = column.name == "Column 1" and not column.title and low >= 0
    # A measurement that filled half of its range would repeat itself.
    is_dense = span <= 2 * rows and rows >= 50
    return (is_index or is_dense) and all(
        len(pd.unique(some)) == len(some) for some in (values[:JUDGED_ROWS], values)
    )


def _is_code(column: Column, low: float, high: float) -> bool:
    name, values = column.name, column.present
    if _is_numbering(column) and (
        _digits(low, high) > 3 or names_a_code(name) or names_a_phone(name)
    ):
        return True
    if names_a_category(name) and _has_few_values(values, 12):
        return (low >= 0 and high - low < 100) or _has_few_values(values, len(values) // 3)
    return low == 1 and high <= 3 and bool((values == 2).any())


def _is_numbering(column: Column) -> bool:
    """Mobile can also be what was spent by phone."""
    if names_a_phone(column.name):
        return bool(column.present.max() >= SHORTEST_PHONE)
    return names_a_numbering(column.name)


def _digits(low: float, high: float) -> int:
    """How many each number has, or 0 if they differ."""
    return len(str(int(low))) if low > 0 and len(str(int(low))) == len(str(int(high))) else 0


def _has_few_values(values: Floats, most: int) -> bool:
    """The first rows are tried first only because they can settle it sooner."""
    return all(len(pd.unique(some)) <= most for some in (values[:JUDGED_ROWS], values))


def _are_mostly_different(values: Floats, share: float = 0.9) -> bool:
    """A real file has the odd repeated row."""
    different = len(pd.unique(values))
    return different >= share * len(values) or different == len(values) - 1 > 2


def _is_padded(cells: pa.Array, high: float) -> bool:
    """Such as 007. Two digits, as in 07, could be an hour or a month."""
    may_be = flags(pc.and_(pc.starts_with(cells, "0"), pc.greater(pc.binary_length(cells), 1)))
    return bool(
        matches(cells.filter(may_be).unique(), r"^0\d+$" if high > 99 else r"^0\d\d+$").any()
    )
