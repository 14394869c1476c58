"""Which columns start in the distance, as a careful analyst would choose.

Every test here looks at a whole column, so no role depends on the order of the rows.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Floats
from clustering.limits import MOST_LEVELS
from clustering.parallel import in_parallel
from clustering.reading.cells import flags, matches
from clustering.reading.names import (
    names_a_category,
    names_a_code,
    names_a_customer_number,
    names_a_numbering,
    names_a_phone,
    names_an_id,
)
from clustering.reading.options import Reading, Role
from clustering.table import Column

IDENTIFIES: tuple[Role, str] = ("id", "identifies a row")
A_CODE: tuple[Role, str] = ("profile", "looks like a code")
CONSTANT: tuple[Role, str] = ("ignore", "the same for everyone")
YES_OR_NO: tuple[Role, str] = ("profile", "yes or no")
VARIABLE: tuple[Role, str] = ("cluster", "")
UNNAMED = re.compile(r"Column \d+")
# Differences below this share of a value are left by a computer's arithmetic.
ROUNDING_NOISE = 1e-13
SHORTEST_PHONE = 1_000_000
# With under two variables there is no exchange rate to explore, so these come in, in turn.
RESERVES: tuple[Callable[[Column], bool], ...] = (
    lambda column: not column.is_category and column.reason != A_CODE[1],
    lambda column: column.is_category,
    lambda column: not names_a_numbering(column.name),
)


def with_roles(columns: list[Column], reading: Reading) -> list[Column]:
    judged = []
    for column, (role, reason) in zip(columns, in_parallel(_role, columns), strict=True):
        if (asked := reading.of(column.name).role) and asked != role:
            role, reason = (
                asked,
                reason if not column.varies else "set to " + {"id": "ID"}.get(asked, asked),
            )
        judged.append(replace(column, role=role, reason=reason))
    for is_reserve in RESERVES:
        if sum(column.role == "cluster" for column in judged) < 2:
            free = [each for each in judged if each.usable and not reading.of(each.name).role]
            called = set(filter(is_reserve, free))
            judged = [replace(each, role="cluster") if each in called else each for each in judged]
    return judged


def _role(column: Column) -> tuple[Role, str]:
    role, reason = _role_by_content(column)
    if role in ("cluster", "profile") and column.stored and column.stored.is_hidden:
        return "ignore", "hidden in the workbook"
    return role, reason


def _role_by_content(column: Column) -> tuple[Role, str]:
    if column.missing == len(column.values):
        return "ignore", "empty"
    if UNNAMED.fullmatch(column.name) and column.missing > 0.9 * len(column.values):
        return "ignore", "unnamed and almost empty"
    if re.fullmatch(r"Unnamed: 0|__index_level_\d__", column.name):
        return IDENTIFIES
    if column.kind == "text":
        return _text_role(column)
    if not column.varies:
        return CONSTANT
    if column.kind == "numeric":
        return _number_role(column)
    return "profile", "date" if column.kind == "date" else "category"


def _text_role(column: Column) -> tuple[Role, str]:
    if names_an_id(column.name):
        return IDENTIFIES
    if pc.count_distinct(column.cells).as_py() < 0.95 * len(column.cells):
        return "ignore", f"free text, or over {MOST_LEVELS} levels"
    is_prose = pc.count_substring(column.cells, " ").to_numpy() >= 4
    return IDENTIFIES if is_prose.mean() < 0.2 else ("ignore", "free text")


def _number_role(column: Column) -> tuple[Role, str]:
    name, values = column.name, column.present
    low, high = float(values.min()), float(values.max())
    if names_an_id(name):
        different = len(pd.unique(values))
        return IDENTIFIES if different > 20 or _are_mostly_different(values, different) else A_CODE
    if (values == np.round(values)).all():
        return _whole_number_role(column, low, high)
    # Noise around zero has no value to be a share of, so it is measured against 1.
    size = 1.0 if low <= 0 <= high and (values == 0).any() else max(abs(low), abs(high))
    return CONSTANT if high - low <= ROUNDING_NOISE * size else VARIABLE


def _whole_number_role(column: Column, low: float, high: float) -> tuple[Role, str]:
    name, values, span = column.name, column.present, high - low + 1
    # Counting is slow on a large file, and most columns are settled without it.
    different = cache(lambda: len(pd.unique(values)))
    digits = len(str(int(low))) if low > 0 and len(str(int(low))) == len(str(int(high))) else 0
    is_padded = _is_padded(column.cells, high)
    is_numbering = names_a_numbering(name) and (high >= SHORTEST_PHONE or not names_a_phone(name))
    is_index = name == "Column 1" and not column.title and low >= 0
    rows = len(values)
    # Numbers handed out in turn fill their range, where a measurement would repeat itself.
    counts_rows = span <= rows and rows >= (10 if low in (0, 1) else 50)
    is_dense = span <= 2 * rows and rows >= 50
    could_differ = span >= min(0.9 * rows, rows - 1)
    if could_differ and (is_padded or digits > 15 or counts_rows or names_a_customer_number(name)):
        if _are_mostly_different(values, different()):
            return IDENTIFIES
    elif could_differ and (is_numbering or is_index or is_dense) and different() >= 0.995 * rows:
        return IDENTIFIES
    if (low, high) == (0, 1):
        return YES_OR_NO
    one_two_three = low == 1 and high <= 3 and different() == high
    few_codes = (
        names_a_category(name)
        and different() <= 12
        and ((span <= 100 and low >= 0) or 3 * different() <= rows)
    )
    is_code = is_numbering and (digits > 3 or names_a_code(name) or names_a_phone(name))
    return A_CODE if is_padded or one_two_three or few_codes or is_code else VARIABLE


def _are_mostly_different(values: Floats, different: int) -> bool:
    """A real file has the odd repeated row."""
    return different >= 0.9 * len(values) or different == len(values) - 1 > 2


def _is_padded(cells: pa.Array, high: float) -> bool:
    """Such as 007. Two digits, as in 07, could be an hour or a month."""
    may_be = flags(pc.starts_with(cells, "0"))
    if not may_be.any():
        return False
    return bool(
        matches(cells.filter(may_be).unique(), r"^0\d+$" if high > 99 else r"^0\d\d+$").any()
    )
