"""Numbers as people write them. The decimal mark is decided for a column, never for a cell."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Flags, Floats
from clustering.errors import InputError
from clustering.limits import LARGEST_NUMBER
from clustering.reading.cells import bytes_in, distinct, empty_in, gaps_in, matches, probe, without
from clustering.reading.options import Decimal
from clustering.table import Form

CURRENCY = (
    r"(?:US|AU|CA|NZ|HK|[ACRS])?\$|[£€¥￥₹₽₩₺₪฿₫₦₴]|zł|Kč|kr\.?|Fr\.|руб\.?|円|元|원"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|BRL|ZAR|RUB|HUF|Ft|lei|Rs\.?|TL"
)
UNIT = f"{CURRENCY}|%|kg|km|cm|years?|yrs|months?|weeks?|days?"
SPACE = "[ \t\u00a0\u202f\u2009]"
PLAIN_TEXT = Form()
_EXPONENT = r"([eE][-+]?\d+)?$"
_WRITTEN_WITH: dict[Decimal, str] = {
    "point": r"^-?(([1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|\d+)(\.\d*)?|\.\d+)" + _EXPONENT,
    "comma": r"^-?(([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?|,\d+)" + _EXPONENT,
}
_UNDRESS = (
    ("[−–]", "-"),
    (r'^="(.*)"$|^\'(.*)$', r"\1\2"),
    # Excel's Accounting format writes zero as a dash.
    (f"^(?:{CURRENCY}){SPACE}*-$|^-{SPACE}*(?:{CURRENCY})$", "0"),
    (f"{SPACE}*(?:{UNIT}){SPACE}*", ""),
    (r"[.,]-$", ""),
    (rf"^\({SPACE}*(.*\d){SPACE}*\)$|^(.*\d){SPACE}*-$", r"-\1\2"),
    (rf"^\+|^(-){SPACE}+", r"\1"),
)
_SPACED_THOUSANDS = rf"^-?\d{{1,3}}(({SPACE}|['’])\d{{3}})+([.,]\d+)?$"


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell is not a number
    decimal: Decimal = "point"
    proved: bool = False  # the cells allow no other decimal mark
    either_way: str = ""  # a cell such as 1,234, where nothing in the column says which it is
    units: tuple[str, ...] = ()


def look_like_numbers(cells: pa.Array) -> Flags:
    bare = _undressed(cells)
    return matches(bare, _WRITTEN_WITH["point"]) | matches(bare, _WRITTEN_WITH["comma"])


def may_be_numbers(cells: pa.Array) -> bool:
    some = probe(cells)
    # A float cannot hold so many digits, so these are codes.
    if len(some) and matches(some, r"^\s*\d{17,}\s*$").mean() > 0.5:
        return False
    return len(some) == 0 or look_like_numbers(some).mean() >= 0.3


def parse_numbers(
    cells: pa.Array, form: Form = PLAIN_TEXT, decimal: Decimal | None = None
) -> Numbers:
    """Read with the decimal mark given, or else with the one that the cells suggest."""
    if plain := _plain_numbers(cells, decimal):
        return plain
    spellings, positions = distinct(cells)
    bare = _undressed(spellings)
    point, comma = (matches(bare, pattern) for pattern in _WRITTEN_WITH.values())
    counts = np.bincount(positions, minlength=len(bare))
    only_point, only_comma = counts @ (point & ~comma), counts @ (comma & ~point)
    marked = point & matches(bare, "[.,]")
    proved, either_way = bool(only_point or only_comma) and not decimal, ""
    if proved:
        decimal = "point" if only_point >= only_comma else "comma"
    elif marked.any() and not decimal:
        either_way = bare[int(marked.argmax())].as_py().lstrip("-")
        decimal = _likelier(either_way, form.separator, bool(matches(bare, r"^-?\d{3}$").any()))
    fits, thousands = (comma, ".") if decimal == "comma" else (point, ",")
    digits = pc.replace_substring(pc.replace_substring(bare, thousands, ""), ",", ".")
    dressed = spellings.filter(fits & matches(spellings, UNIT))
    units = pc.unique(pc.extract_regex(dressed, f"(?P<unit>{UNIT})").field(0)).to_pylist()
    values = _finite(without(digits, ~fits))[positions]
    return Numbers(values, decimal or "point", proved, either_way, tuple(units))


def with_stored(cells: pa.Array, stored: Floats, form: Form, decimal: Decimal | None) -> Numbers:
    """Numbers that the file stores as numbers are never in doubt, so only its text is parsed."""
    typed = np.flatnonzero(np.isnan(stored))
    numbers = parse_numbers(cells.take(typed), form, decimal) if len(typed) else Numbers(stored[:0])
    values = np.where(np.abs(stored) <= LARGEST_NUMBER, stored, np.nan)
    values[typed] = numbers.values
    return replace(numbers, values=values)


def typed_number(text: str) -> float:
    """One number typed into a box, in which the page itself writes 9,459 and 0.5."""
    factor = re.fullmatch(r"\s*([×x*÷/]?)\s*(.*)", text, re.DOTALL)
    assert factor is not None
    value = float(parse_numbers(pa.array([factor[2]])).values[0])
    if np.isnan(value):
        raise InputError(f"“{text[:40]}” is not a number. Type one such as 2 or 0.5.")
    return 1 / value if value and factor[1] in ("÷", "/") else value


def _plain_numbers(cells: pa.Array, decimal: Decimal | None) -> Numbers | None:
    """The usual case, in one compiled call: digits, and a mark that cannot be for thousands."""
    # A cast is slow to fail, so a few cells are looked at first.
    some = probe(cells)
    if not matches(some, r"^-?\d*[.,]?\d+([eE][-+]?\d+)?$").all():
        return None
    found: Decimal | None = "comma" if matches(some, ",").any() else None
    found = found or ("point" if matches(some, r"\.").any() else None)
    if found and not decimal and _fits_both(some).all():
        return None
    mark = decimal or found
    if mark != "point":
        if (bytes_in(cells) == ord(".")).any():
            return None
        cells = _commas_as_points(cells) if mark else cells
    for gaps_of in (empty_in, gaps_in):
        with suppress(pa.ArrowInvalid):
            return Numbers(_finite(without(cells, gaps_of(cells))), mark or "point", bool(found))
    return None


def _fits_both(cells: pa.Array) -> Flags:
    return matches(cells, _WRITTEN_WITH["point"]) & matches(cells, _WRITTEN_WITH["comma"])


def _commas_as_points(cells: pa.Array) -> pa.Array:
    _, offsets, text = cells.buffers()
    swapped = pa.py_buffer(text.to_pybytes().replace(b",", b"."))
    return pa.StringArray.from_buffers(len(cells), offsets, swapped, offset=cells.offset)


def _finite(digits: pa.Array) -> Floats:
    values = np.asarray(digits.cast(pa.float64()).to_numpy(zero_copy_only=False))
    wild = (values > LARGEST_NUMBER) | (values < -LARGEST_NUMBER)
    return np.where(wild, np.nan, values) if wild.any() else values


def _undressed(cells: pa.Array) -> pa.Array:
    """Without units and spaces, and with any negative written as a leading minus."""
    bare = pc.utf8_trim_whitespace(cells)
    dressed = ~matches(bare, r"^-?[\d.,]*$")
    inner = bare.filter(dressed)
    inner = pc.if_else(matches(inner, "[０-９]"), pc.utf8_normalize(inner, "NFKC"), inner)
    for pattern, replacement in _UNDRESS:
        inner = pc.replace_substring_regex(inner, pattern, replacement)
    joined = pc.replace_substring_regex(inner, f"{SPACE}|['’]", "")
    inner = pc.if_else(matches(inner, _SPACED_THOUSANDS), joined, inner)
    return pc.replace_with_mask(bare, pa.array(dressed), inner)


def _likelier(example: str, separator: str, has_bare_hundreds: bool) -> Decimal:
    """Beside cells such as 950, the cell 1.234 is more likely to be in the thousands."""
    if "," in example:
        return "comma" if separator == ";" and not has_bare_hundreds else "point"
    return "comma" if separator != "," and has_bare_hundreds else "point"
