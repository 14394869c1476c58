"""Dates as people write them. Where a cell can be read two ways, its column decides."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.tables.reading.cells import (
    MOSTLY,
    distinct,
    empty_in,
    flags,
    matches,
    probe,
    without,
)
from commensura.clustering.tables.reading.options import DateOrder
from commensura.clustering.tables.reading.two_ways import second_way_by_stretch

# Two-digit years under this are 20xx, and the rest 19xx.
CENTURY_TURNS_AT = 40
SERIAL_OF_1970 = 25_569
# The openings of each month's name in English, German, French, Spanish, Italian and Dutch.
_MONTHS = (
    "jan|jän|ene|gen",
    "feb|fév|fev",
    "mar|mär|mrz|mrt|maa",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aoû|aou|ago",
    "sep|set",
    "oct|okt|ott",
    "nov",
    "dec|dez|déc|dic",
)
_ZONE = r"(?:z|uhr|utc|msk|[a-z]{1,4}t)? *(?:[-+]\d\d?(?::?\d\d)?)?(?: *utc| *\([^()]*\))?"
_TIME = (
    r"(?:(?:t|,? +(?:at +)?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    rf" *(?:(?P<half>[ap])(?:\.? ?m\.?|\b))? *{_ZONE})?$"
)
_WEEKDAY = r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_NAME = r"(?P<month>[a-zà-ÿ]{3,10})\.?"
_EITHER_ORDER = rf"(?P<day>\d\d?)[-/.] ?(?P<month>\d\d?)[-/.] ?{_YEAR}"
_SPELLINGS = (
    _EITHER_ORDER,
    r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
    rf"{_DAY}\.?[-/ ]?(?:de |of )?{_NAME},?[-/ ]?(?:de )?{_YEAR}",
    rf"{_NAME}[-/ ]{_DAY},?[-/ ]{_YEAR}",
    r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d)(?P<day>)",
    rf"{_NAME}[- ]{_YEAR}(?P<day>)",
)


@dataclass(frozen=True)
class Dates:
    values: Floats  # days since 1970; NaN where a cell is not a date
    order: DateOrder | None = None  # where days and months are numbers before the year
    either_way: str = ""  # a cell such as 03/04/2024, where nothing in the column says which
    proved: bool = False  # the cells allow no other order
    mixed: tuple[str, ...] = ()  # a cell of each, where some have the day first and some the month


def serial_dates(numbers: Floats) -> Floats | None:
    """Days since 1970, if every number could be a spreadsheet's date from 1927 to 2064."""
    present = numbers[~np.isnan(numbers)]
    fits = len(present) and present.min() >= 10_000 and present.max() <= 60_000
    return numbers - SERIAL_OF_1970 if fits else None


def mostly_dates(cells: pa.Array) -> bool:
    some = probe(cells)
    return len(some) > 0 and np.isfinite(parse_dates(some).values).mean() >= MOSTLY


def parse_dates(cells: pa.Array, order: DateOrder | None = None) -> Dates:
    """`order` is for cells that allow two. Without it the others decide, or the day is first."""
    # A cast is slow to fail, so a few cells are looked at first.
    if matches(probe(cells), r"^\d{4}-\d\d-\d\d([ T][\d:]+)?$").all():
        with suppress(pa.ArrowInvalid):
            seconds = without(cells, empty_in(cells)).cast(pa.timestamp("s")).cast(pa.int64())
            return Dates(seconds.to_numpy(zero_copy_only=False) / 86_400)
    spellings, positions = distinct(cells)
    text = pc.utf8_lower(pc.utf8_trim_whitespace(spellings))
    text = pc.replace_substring_regex(text, "[\u00a0\u202f]", " ")
    days, month_first = np.full((2, len(text)), np.nan)
    has_order = np.zeros(len(text), bool)
    for spelling in _SPELLINGS:
        waiting = np.flatnonzero(np.isnan(days) & np.isnan(month_first))
        if not len(waiting):
            break
        parts = pc.extract_regex(text.take(waiting), _WEEKDAY + spelling + _TIME)
        found, parts = waiting[flags(parts.is_valid())], parts.drop_null()
        if not len(found):
            continue
        day, month = _whole(parts.field("day"), blank=1), _month(parts.field("month"))
        year, time = _whole(parts.field("year")), _time_of_day(parts)
        days[found] = month_first[found] = _days(year, month, day) + time
        if spelling is _EITHER_ORDER:
            month_first[found], has_order[found] = _days(year, day, month) + time, True
    if not has_order.any():
        return Dates(days[positions], order)
    return _in_order(cells, days[positions], month_first[positions], order)


def _in_order(
    cells: pa.Array, day_first: Floats, month_first: Floats, asked: DateOrder | None
) -> Dates:
    """From each row's date under either order. A cell that allows only one is read in that."""

    def first(rows: Flags) -> str:
        return str(cells[int(rows.argmax())].as_py()) if rows.any() else ""

    only_dmy = np.isnan(month_first) & ~np.isnan(day_first)
    only_mdy = np.isnan(day_first) & ~np.isnan(month_first)
    examples = first(only_dmy), first(only_mdy)
    order = asked or ("dmy" if only_dmy.sum() >= only_mdy.sum() else "mdy")
    is_mdy = second_way_by_stretch(only_dmy, only_mdy) if all(examples) and not asked else None
    if is_mdy is None:
        is_mdy = np.full(len(cells), order == "mdy")
    values = np.where((is_mdy | only_mdy) & ~only_dmy, month_first, day_first)
    either_way = "" if asked or any(examples) else first(np.abs(day_first - month_first) > 0)
    return Dates(values, order, either_way, any(examples), examples if all(examples) else ())


def _whole(digits: pa.Array, blank: int = 0) -> Floats:
    return np.asarray(pc.if_else(pc.equal(digits, ""), str(blank), digits).cast(pa.float64()))


def _month(names: pa.Array) -> Floats:
    spellings, positions = distinct(names)
    numbers = [
        int(name)
        if name.isdecimal()
        else next((n for n, any_of in enumerate(_MONTHS, 1) if _opens(name, any_of)), 0)
        for name in spellings.to_pylist()
    ]
    return np.array(numbers, float)[positions]


def _opens(name: str, openings: str) -> bool:
    return name.startswith(tuple(openings.split("|")))


def _days(year: Floats, month: Floats, day: Floats) -> Floats:
    year = year + np.select([year < CENTURY_TURNS_AT, year < 100], [2000, 1900])
    months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = (each.astype("datetime64[D]").astype(float) for each in (months, months + 1))
    real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(real, first + day - 1, np.nan)


def _time_of_day(parts: pa.StructArray) -> Floats:
    hour, minute, second = (_whole(parts.field(part)) for part in ("hour", "minute", "second"))
    am, pm = (flags(pc.equal(parts.field("half"), half)) for half in "ap")
    hour = np.where(am | pm, hour % 12 + 12 * pm, hour)
    return (hour * 3600 + minute * 60 + second) / 86_400
