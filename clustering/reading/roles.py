"""Which columns start in the distance, as a careful analyst would choose."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from clustering.arrays import Floats
from clustering.limits import MOST_LEVELS
from clustering.parallel import in_parallel
from clustering.reading.cells import matches, probe
from clustering.reading.names import names_a_category, names_a_numbering, names_an_id
from clustering.reading.options import Reading, Role
from clustering.table import Column

IDENTIFIES: tuple[Role, str] = ("id", "identifies a row")
A_CODE: tuple[Role, str] = ("profile", "looks like a code")
UNNAMED = re.compile(r"Column \d+")
JUDGED_ROWS = 20_000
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
    if column.missing == len(column.values):
        return "ignore", "empty"
    if UNNAMED.fullmatch(column.name) and column.missing > 0.9 * len(column.values):
        return "ignore", "unnamed and almost empty"
    if re.fullmatch(r"Unnamed: 0|__index_level_\d__", column.name):
        return IDENTIFIES
    if column.kind == "text":
        return _text_role(column)
    if not column.varies:
        return "ignore", "the same for everyone"
    if column.kind == "numeric":
        return _number_role(column)
    return "profile", "date" if column.kind == "date" else "category"


def _text_role(column: Column) -> tuple[Role, str]:
    some = column.cells[:JUDGED_ROWS]
    unique = len(some.unique()) >= 0.95 * len(some)
    if names_an_id(column.name) or (unique and matches(some, r"(\S+\s+){4}").mean() < 0.2):
        return IDENTIFIES
    return "ignore", "free text" if unique else f"free text, or over {MOST_LEVELS} levels"


def _number_role(column: Column) -> tuple[Role, str]:
    name, some = column.name, column.present[:JUDGED_ROWS]
    is_whole = bool((some == np.round(some)).all())
    if not is_whole and not names_an_id(name):
        return "cluster", ""
    different = len(pd.unique(some))
    # A real file has the odd repeated row.
    unique = different >= 0.9 * len(some) or different == len(some) - 1 > 2
    if names_an_id(name):
        return IDENTIFIES if unique or different > 20 else A_CODE
    low, high = float(column.present.min()), float(column.present.max())
    digits = len(str(int(low))) if low > 0 and len(str(int(low))) == len(str(int(high))) else 0
    written = probe(column.cells)
    padded = matches(written, r"^0\d+$").any() and not matches(written, r"^\d\d?$").all()
    numbered = names_a_numbering(name)
    if unique and (numbered or padded or digits > 15 or _counts_rows(column, some, low, high)):
        return IDENTIFIES
    if different == 2 and (low, high) == (0, 1):
        return "profile", "yes or no"
    one_two_three = low == 1 and high == different <= 3
    few_codes = names_a_category(name) and different <= 12 and high - low < 100 and low >= 0
    return (
        A_CODE
        if padded or one_two_three or few_codes or (numbered and digits > 3)
        else ("cluster", "")
    )


def _counts_rows(column: Column, some: Floats, low: float, high: float) -> bool:
    """Row numbers in any order, or numbers handed out in turn of which some rows remain."""
    rows, span = len(column.present), high - low + 1
    if span <= rows and rows >= (10 if low in (0, 1) else 50):
        return True
    if (np.diff(some) < 0).any():
        return False
    is_index = column.name == "Column 1" and not column.title
    is_dense = span <= 10 * rows and low >= 1000
    return is_index or (rows >= 30 and (is_dense or span < low / 10))
