"""Dates as people write them. Day or month first is decided for a column, never for a cell."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Floats
from clustering.reading.cells import MOSTLY, distinct, empty_in, flags, matches, probe, without
from clustering.reading.options import DateOrder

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
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" *(?P<half>[ap]?)(?:\.?m\.?)? *(?:z|utc|gmt|[-+]\d\d:?\d*)?)?$"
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


def serial_dates(numbers: Floats) -> Floats | None:
    """Days since 1970, if every number could be a spreadsheet's date from 1927 to 2064."""
    present = numbers[~np.isnan(numbers)]
    fits = len(present) and present.min() >= 10_000 and present.max() <= 60_000
    return numbers - SERIAL_OF_1970 if fits else None


def mostly_dates(cells: pa.Array) -> bool:
    some = probe(cells)
    return len(some) > 0 and np.isfinite(parse_dates(some).values).mean() >= MOSTLY


def parse_dates(cells: pa.Array, order: DateOrder | None = None) -> Dates:
    """Read in the order given, or else in the one that the cells prove, or else day first."""
    # A cast is slow to fail, so a few cells are looked at first.
    if matches(probe(cells), r"^\d{4}-\d\d-\d\d([ T][\d:]+)?$").all():
        with suppress(pa.ArrowInvalid):
            seconds = without(cells, empty_in(cells)).cast(pa.timestamp("s")).cast(pa.int64())
            return Dates(seconds.to_numpy(zero_copy_only=False) / 86_400)
    spellings, positions = distinct(cells)
    text = pc.utf8_lower(pc.utf8_trim_whitespace(spellings))
    days = np.full(len(text), np.nan)
    either_way, proved = "", False
    for spelling in _SPELLINGS:
        waiting = np.flatnonzero(np.isnan(days))
        if not len(waiting):
            break
        parts = pc.extract_regex(text.take(waiting), _WEEKDAY + spelling + _TIME)
        found, parts = waiting[flags(parts.is_valid())], parts.drop_null()
        if not len(found):
            continue
        day, month = _whole(parts.field("day"), blank=1), _month(parts.field("month"))
        if spelling is _EITHER_ORDER:
            if not order and max(day.max(), month.max()) <= 12 and (day != month).any():
                either_way = spellings[int(found[(day != month).argmax()])].as_py()
            proved = max(day.max(), month.max()) > 12
            order = order or ("dmy" if (day > 12).sum() >= (month > 12).sum() else "mdy")
            if order == "mdy":
                day, month = month, day
        days[found] = _days(_whole(parts.field("year")), month, day) + _time_of_day(parts)
    return Dates(days[positions], order, either_way, bool(proved))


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
