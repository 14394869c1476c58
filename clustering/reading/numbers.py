"""Numbers as people write them. The decimal mark is decided for a column, never for a cell."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Flags, Floats
from clustering.errors import InputError
from clustering.limits import LARGEST_NUMBER
from clustering.reading.cells import MOSTLY, distinct, flags, matches, probe

Mark = Literal[".", ","]

CURRENCY = (
    r"(?:US|AU|CA|NZ|HK|[ACRS])?\$|[£€¥￥₹₽₩₺₪฿₫₦₴]|zł|Kč|kr\.?|Fr\.|руб\.?|円"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|BRL|ZAR|RUB"
)
UNIT = f"{CURRENCY}|%"
SPACE = "[ \t\u00a0\u202f\u2009]"
_EXPONENT = r"([eE][-+]?\d+)?$"
_WRITTEN_WITH: dict[Mark, str] = {
    ".": r"^-?(([1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|\d+)(\.\d*)?|\.\d+)" + _EXPONENT,
    ",": r"^-?(([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?|,\d+)" + _EXPONENT,
}
_UNDRESS = (
    ("[−–]", "-"),
    (r'^="(.*)"$|^\'(.*)$', r"\1\2"),
    (f"{SPACE}*(?:{UNIT}){SPACE}*", ""),
    (r"[.,]-$", ""),
    (rf"^\({SPACE}*(.*\d){SPACE}*\)$|^(.*\d){SPACE}*-$", r"-\1\2"),
    (rf"^\+|^(-){SPACE}+", r"\1"),
)
_SPACED_THOUSANDS = rf"^-?\d{{1,3}}(({SPACE}|['’])\d{{3}})+([.,]\d+)?$"


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell is not a number
    mark: Mark | None = None  # the decimal mark, where the cells prove it
    either_way: str = ""  # a cell such as 1,234, where nothing in the column says which it is
    units: tuple[str, ...] = ()


def look_like_numbers(cells: pa.Array) -> Flags:
    bare = _undressed(cells)
    return matches(bare, _WRITTEN_WITH["."]) | matches(bare, _WRITTEN_WITH[","])


def mostly_numbers(cells: pa.Array) -> bool:
    some = probe(cells)
    return len(some) == 0 or look_like_numbers(some).mean() >= MOSTLY * 0.75


def parse_numbers(cells: pa.Array, separator: str, mark: Mark | None = None) -> Numbers:
    """Read with the decimal mark given, or else with the one that the cells suggest."""
    plain = None if mark == "," else _plain_numbers(cells)
    if plain is not None:
        return plain
    spellings, positions = distinct(cells)
    bare = _undressed(spellings)
    fits = {each: matches(bare, pattern) for each, pattern in _WRITTEN_WITH.items()}
    counts = np.bincount(positions, minlength=len(bare))
    only_point, only_comma = counts @ (fits["."] & ~fits[","]), counts @ (fits[","] & ~fits["."])
    marked = fits["."] & matches(bare, "[.,]")
    proved: Mark | None = None
    either_way = ""
    if only_point or only_comma:
        proved = "." if only_point >= only_comma else ","
    elif marked.any() and not mark:
        either_way = bare[int(marked.argmax())].as_py()
        mark = _likelier_mark(either_way, separator, bool(matches(bare, r"^-?\d{3}$").any()))
    mark = mark or proved or "."
    digits = pc.replace_substring(bare, "," if mark == "." else ".", "")
    digits = pc.if_else(fits[mark], pc.replace_substring(digits, ",", "."), None)
    dressed = spellings.filter(fits[mark] & matches(spellings, UNIT))
    units = pc.unique(pc.extract_regex(dressed, f"(?P<unit>{UNIT})").field(0)).to_pylist()
    return Numbers(_finite(digits)[positions], proved, either_way, tuple(units))


def typed_number(text: str) -> float:
    """One number typed into a box, in which the page itself writes 9,459 and 0.5."""
    factor = re.fullmatch(r"\s*([×x*÷/]?)\s*(.*)", text, re.DOTALL)
    assert factor is not None
    value = float(parse_numbers(pa.array([factor[2]]), ",").values[0])
    if np.isnan(value):
        raise InputError(f"“{text[:40]}” is not a number. Type one such as 2 or 0.5.")
    return 1 / value if value and factor[1] in ("÷", "/") else value


def _plain_numbers(cells: pa.Array) -> Numbers | None:
    """The usual case, in one compiled call: digits, and points that cannot mark thousands."""
    some = probe(cells)
    pointed = matches(some, r"\.")
    if pointed.any() and matches(some, _WRITTEN_WITH[","]).all():
        return None
    try:
        values = _finite(pc.if_else(flags(pc.equal(cells, "")), None, cells))
    except pa.ArrowInvalid:
        return None
    return Numbers(values, "." if pointed.any() else None)


def _finite(digits: pa.Array) -> Floats:
    values = np.asarray(digits.cast(pa.float64()).to_numpy(zero_copy_only=False))
    return np.where(np.abs(values) <= LARGEST_NUMBER, values, np.nan)


def _undressed(cells: pa.Array) -> pa.Array:
    """Without units and spaces, and with any negative written as a leading minus."""
    bare = pc.utf8_trim_whitespace(cells)
    dressed = ~matches(bare, r"^-?[\d.,]*$")
    inner = bare.filter(dressed)
    for pattern, replacement in _UNDRESS:
        inner = pc.replace_substring_regex(inner, pattern, replacement)
    joined = pc.replace_substring_regex(inner, f"{SPACE}|['’]", "")
    inner = pc.if_else(matches(inner, _SPACED_THOUSANDS), joined, inner)
    return pc.replace_with_mask(bare, pa.array(dressed), inner)


def _likelier_mark(example: str, separator: str, has_bare_hundreds: bool) -> Mark:
    """Beside cells such as 950, the cell 1.234 is more likely to be in the thousands."""
    if "," in example:
        return "," if separator == ";" and not has_bare_hundreds else "."
    return "," if separator != "," and has_bare_hundreds else "."
