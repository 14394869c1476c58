"""Writes readable formulas for the common cases, which a user can then edit."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise

from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.wording import amount
from commensura.clustering.tables.column import Column

KEYWORDS = frozenset("AND OR NOT IN BETWEEN IS NULL CASE WHEN THEN ELSE END TRUE FALSE".split())
COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")

Value = float | str | date


def name_of(column: str) -> str:
    """In double quotes, if it needs them."""
    if column.isidentifier() and column.upper() not in KEYWORDS:
        return column
    return '"' + column.replace('"', '""') + '"'


def literal(value: Value) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, date):
        return f"DATE '{value.isoformat()[:10]}'"
    if not math.isfinite(value):
        raise InputError("Give a number.")
    return repr(float(value)).removesuffix(".0")


def sum_of(columns: Sequence[str], gaps_as_zero: bool = False) -> str:
    if not columns:
        raise InputError("Choose the columns to add up.")
    names = map(name_of, columns)
    return " + ".join(f"COALESCE({name}, 0)" if gaps_as_zero else name for name in names)


def mean_of(columns: Sequence[str], skips_gaps: bool = False) -> str:
    """If it `skips_gaps`, the mean of the values that a row has."""
    answered = " + ".join(f"({name_of(each)} IS NOT NULL)" for each in columns)
    count = f"({answered})" if skips_gaps else len(columns)
    return f"({sum_of(columns, skips_gaps)}) / {count}"


def ratio_of(top: str, bottom: str) -> str:
    return f"{name_of(top)} / {name_of(bottom)}"


def shares_of(columns: Sequence[str]) -> dict[str, str]:
    """For each column, its percentage of their total."""
    return {each: f"100 * {name_of(each)} / ({sum_of(columns)})" for each in columns}


def days_before(column: Column, day: date) -> str:
    if column.kind != "date":
        raise InputError(f"{column.name} holds no dates, so days cannot be counted from it.")
    return f"{literal(day)} - {name_of(column.name)}"


def years_before(column: Column, day: date) -> str:
    """From a date, or from a year such as 1975."""
    if column.kind == "numeric":
        return f"{day.year} - {name_of(column.name)}"
    return f"({days_before(column, day)}) / 365.25"


def bands_of(column: str, cuts: Sequence[float], names: Sequence[str] = ()) -> str:
    """A value at a cut is in the band above it. There is no ELSE, so a gap stays a gap."""
    cuts, name = sorted(set(cuts)), name_of(column)
    if not cuts or (names and len(names) != len(cuts) + 1):
        raise InputError("Bands need at least one cut, and one more name than cuts.")
    tests = [*(f"< {literal(cut)}" for cut in cuts), f">= {literal(cuts[-1])}"]
    shown = [amount(cut, 12) for cut in cuts]
    between = (f"{low} to under {high}" for low, high in pairwise(shown))
    names = names or [f"under {shown[0]}", *between, f"{shown[-1]} and over"]
    pairs = zip(tests, names, strict=True)
    return (
        f"CASE {' '.join(f'WHEN {name} {test} THEN {literal(band)}' for test, band in pairs)} END"
    )


def merged_levels(column: str, merges: Mapping[str, Sequence[str]]) -> str:
    """`merges` has each new level's old ones. Any other level stays as it is."""
    branches = [f"WHEN {one_of(column, old)} THEN {literal(new)}" for new, old in merges.items()]
    if not branches:
        raise InputError("Choose the levels to merge.")
    return f"CASE {' '.join(branches)} ELSE {name_of(column)} END"


def one_of(column: str, levels: Sequence[Value], is_wanted: bool = True) -> str:
    if not levels:
        raise InputError(f"Choose at least one level of {column}.")
    return (
        f"{name_of(column)} {'IN' if is_wanted else 'NOT IN'} ({', '.join(map(literal, levels))})"
    )


def comparison(column: str, sign: str, value: Value) -> str:
    """A date stands for its whole day, whatever the time."""
    name, sign = name_of(column), check_known("comparison", sign, COMPARISONS)
    if not isinstance(value, date) or sign in ("<", ">=") or value == date.max:
        return f"{name} {sign} {literal(value)}"
    start, end = literal(value), literal(value + timedelta(days=1))
    return {
        "<=": f"{name} < {end}",
        ">": f"{name} >= {end}",
        "=": f"{name} >= {start} AND {name} < {end}",
        "<>": f"{name} < {start} OR {name} >= {end}",
    }[sign]


def has_value(column: str) -> str:
    return f"{name_of(column)} IS NOT NULL"


def or_gap(column: str, condition: str) -> str:
    """So that a filter on a column's values keeps the rows that have none."""
    return f"{condition} OR {name_of(column)} IS NULL"
