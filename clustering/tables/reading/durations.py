"""Lengths of time, such as 00:39:37 and 1h 30m, as minutes."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Floats
from commensura.clustering.tables.reading.cells import MOSTLY, distinct, flags, matches, probe
from commensura.clustering.tables.reading.names import name_words

MINUTES = "min"
_IN_MINUTES = {"d": 1440, "h": 60, "m": 1, "s": 1 / 60}
_FIGURE = r"\d{1,9}(?:\.\d{1,9})?"
_DAYS = rf"(?:(?P<d>{_FIGURE}) ?(?:days?|d),? ?)?"
_SECONDS = r"(?P<s>[0-5]\d(?:\.\d{1,9})?)"
_WITH_SECONDS = rf"^{_DAYS}(?P<h>\d{{1,6}}):(?P<m>[0-5]\d):{_SECONDS}$"
_HOURS_AND_MINUTES = r"^(?P<h>\d{1,6}):(?P<m>[0-5]\d)$"
_MINUTES_AND_SECONDS = rf"^(?P<m>\d{{1,6}}):{_SECONDS}$"
_IN_WORDS = (
    rf"^(?:0|p?{_DAYS}t?(?:(?P<h>{_FIGURE}) ?(?:hours?|hrs?|h),? ?)?"
    rf"(?:(?P<m>{_FIGURE}) ?(?:minutes?|mins?|m),? ?)?"
    rf"(?:(?P<s>{_FIGURE}) ?(?:seconds?|secs?|s))?)$"
)
# Alone, 5m could be metres or millions, and 30s an age.
_SURELY_TIME = r"(?i)\d(:\d| ?(h|min|sec)|m ?\d)|^pt\d"
_NAMES_A_LENGTH = frozenset(
    "duration dauer durée length elapsed spent session wait avg average mean total".split()
)
# Most times of day come after this, and most lengths are shorter.
_MORNING = 6 * 60


def holds_durations(cells: pa.Array) -> bool:
    some = probe(cells)
    return matches(some, _SURELY_TIME).any().item() and bool(
        np.isfinite(parse_durations(some)).mean() >= MOSTLY
    )


def are_times_of_day(name: str, cells: pa.Array, minutes: Floats) -> bool:
    if _NAMES_A_LENGTH.intersection(name_words(name)) or not matches(probe(cells), ":").any():
        return False
    return bool(np.nanmax(minutes) <= _IN_MINUTES["d"] and np.nanmedian(minutes) >= _MORNING)


def parse_durations(cells: pa.Array) -> Floats:
    """12:30 is hours and minutes, as in a spreadsheet, unless other cells show seconds."""
    spellings, positions = distinct(cells)
    text = pc.utf8_lower(pc.utf8_trim_whitespace(spellings))
    has_seconds = matches(text, r":\d\d[:.]\d").any()
    minutes, has_figure = np.full(len(text), np.nan), matches(text, r"\d")
    pair = _MINUTES_AND_SECONDS if has_seconds else _HOURS_AND_MINUTES
    for spelling in (_WITH_SECONDS, pair, _IN_WORDS):
        parts = pc.extract_regex(text, spelling)
        found = flags(parts.is_valid()) & has_figure
        parts = parts.filter(found)
        minutes[found] = sum(
            _figures(parts.field(each.name)) * _IN_MINUTES[each.name] for each in parts.type
        )
    return minutes[positions]


def _figures(digits: pa.Array) -> Floats:
    return np.asarray(pc.if_else(pc.equal(digits, ""), "0", digits).cast(pa.float64()))
