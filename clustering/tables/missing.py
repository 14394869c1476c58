"""Codes that mean no answer, and the levels or values that a typed word stands for."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import quoted
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import distinct
from commensura.clustering.tables.reading.levels import BLANK_LEVELS, NO, YES, folded
from commensura.clustering.tables.reading.options import Kind

# Past this, different whole numbers can be the same float.
LARGEST_CODE = 1e15


def day_of(text: str) -> float | None:
    """Days since 1970, of a date written as 2024-12-31."""
    try:
        return float((date.fromisoformat(text.strip()) - date(1970, 1, 1)).days)
    except ValueError:
        return None


def _number_of(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return math.nan


def levels_meant(
    word: str | bool, levels: Sequence[str], is_exact: bool = False
) -> tuple[str, ...]:
    """Those spelt alike, or else the same number. True and False mean yes and no."""
    if isinstance(word, bool):
        is_yes_or_no = set(map(folded, levels)) <= YES | NO
        wanted = YES if word else NO
        return tuple(each for each in levels if is_yes_or_no and folded(each) in wanted)
    key, number = str if is_exact else folded, _number_of(word)
    alike = tuple(each for each in levels if key(each) == key(word))
    if alike or not abs(number) < LARGEST_CODE:
        return alike
    return tuple(each for each in levels if _number_of(each) == number)


def values_meant(name: str, kind: Kind, codes: Sequence[str]) -> list[float]:
    """For a column of numbers or dates."""
    values = [day_of(code) if kind == "date" else _number_of(code) for code in codes]
    for code, value in zip(codes, values, strict=True):
        if value is None or not math.isfinite(value):
            example = "1900-01-01" if kind == "date" else "-99 or 9.5"
            raise InputError(
                f"{quoted(code)} cannot be a code for no answer in {name}. Write one as {example}. "
                "Any word there is a gap already."
            )
    return [value for value in values if value is not None]


def looked_up(answers: Floats, positions: Any) -> Floats:
    """The last answer is for a gap."""
    return np.asarray(answers[np.where(np.isnan(positions), -1, positions).astype(np.intp)])


def spelt(column: Column) -> tuple[Floats, tuple[str, ...]]:
    """Each row's position among a column's levels, or among the spellings of its text."""
    if column.levels:
        return column.values, column.levels
    typed, positions = distinct(column.cells)
    spellings = tuple(typed.to_pylist())
    codes = [np.nan if folded(each) in BLANK_LEVELS else at for at, each in enumerate(spellings)]
    return np.array(codes, np.float64)[positions], spellings


def without_codes(column: Column, codes: Sequence[str], is_exact: bool = False) -> Column:
    """With a gap and a blank cell for each code, and without the levels that are codes."""
    if not codes:
        return column
    if column.kind in ("numeric", "date"):
        values = np.floor(column.values) if column.kind == "date" else column.values
        is_code = np.isin(values, values_meant(column.name, column.kind, codes))
    else:
        positions, spellings = spelt(column)
        gone = {each for code in codes for each in levels_meant(code, spellings, is_exact)}
        stays = np.array([each not in gone for each in spellings], bool)
        renumbered = looked_up(
            np.append(np.where(stays, stays.cumsum() - 1, np.nan), np.nan), positions
        )
        is_code = np.isnan(renumbered) & ~np.isnan(positions)
        if column.levels:
            levels = tuple(each for each in spellings if each not in gone)
            column = replace(
                column, values=renumbered, levels=levels, kind=column.kind if levels else "text"
            )
    held = column.held.take(pa.array(np.arange(len(is_code)), mask=is_code))
    return replace(
        column,
        array=held if column.is_typed else held.fill_null(""),
        chosen=None,
        values=np.where(is_code, np.nan, column.values),
    )
