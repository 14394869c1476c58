"""Numbers as people write them. Where a cell can be read two ways, its column decides."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import LARGEST_NUMBER
from commensura.clustering.tables.reading.cells import (
    bytes_in,
    distinct,
    empty_in,
    gaps_in,
    matches,
    probe,
    without,
)
from commensura.clustering.tables.reading.marks import Numbers, Readings, finite
from commensura.clustering.tables.reading.options import Decimal
from commensura.clustering.tables.table import Form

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
_AFTER_A_SUFFIX = rf"($|{SPACE}|[)€£$])"
# Each suffix, and its power of ten. Alone, 5m could be metres, 12M months and 3B a flat.
_SUFFIXES = (("[kK]", 3), ("(?i:mn|mio\\.?|million)", 6), ("(?i:bn|billion)", 9))
_SHORT_SUFFIXES = (("[mM]", 6), ("[bB]", 9))
_COUNTS_IN_SUFFIXES = rf"\d{SPACE}?[kK]{_AFTER_A_SUFFIX}|[.,]\d+{SPACE}?[MB]$|[€£$]"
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
_SPACED_THOUSANDS = rf"^-?\d{{1,3}}(({SPACE}|['’])\d{{3}})+([.,]\d+)?(e\d)?$"


def look_like_numbers(cells: pa.Array, short_suffixes: bool = False) -> Flags:
    bare = _undressed(cells, short_suffixes)
    return matches(bare, _WRITTEN_WITH["point"]) | matches(bare, _WRITTEN_WITH["comma"])


def may_be_numbers(cells: pa.Array) -> bool:
    some = probe(cells)
    # A float cannot hold so many digits, so these are codes.
    if len(some) and matches(some, r"^\s*\d{17,}\s*$").mean() > 0.5:
        return False
    return len(some) == 0 or look_like_numbers(some, _counts_in_suffixes(some)).mean() >= 0.3


def _counts_in_suffixes(cells: pa.Array) -> bool:
    return _may_have_suffixes(cells) and bool(matches(cells, _COUNTS_IN_SUFFIXES).any())


def _may_have_suffixes(cells: pa.Array) -> bool:
    text = bytes_in(cells).tobytes()
    return any(letter in text for letter in b"kKmMbB")


def parse_numbers(
    cells: pa.Array, form: Form = PLAIN_TEXT, decimal: Decimal | None = None
) -> Numbers:
    """`decimal` is for the cells that can be read two ways. Without it, the others decide."""
    if plain := _plain_numbers(cells, decimal):
        return plain
    spellings, positions = distinct(cells)
    bare = _undressed(spellings, _counts_in_suffixes(spellings))
    point, comma = (matches(bare, pattern) for pattern in _WRITTEN_WITH.values())
    readings = Readings(bare, positions, point, comma)
    numbers = readings.read_with(decimal) if decimal else readings.read(form.separator)
    dressed = spellings.filter((point | comma) & matches(spellings, UNIT))
    units = pc.unique(pc.extract_regex(dressed, f"(?P<unit>{UNIT})").field(0)).to_pylist()
    return replace(numbers, units=tuple(units))


def with_stored(cells: pa.Array, stored: Floats, form: Form, decimal: Decimal | None) -> Numbers:
    """Numbers that the file stores as numbers are never in doubt, so only its text is parsed."""
    typed = np.flatnonzero(np.isnan(stored))
    numbers = parse_numbers(cells.take(typed), form, decimal) if len(typed) else Numbers(stored[:0])
    values = np.where(np.abs(stored) <= LARGEST_NUMBER, stored, np.nan)
    values[typed] = numbers.values
    return replace(numbers, values=values)


def typed_number(text: str, commas_mark_thousands: bool = False) -> float:
    """One number typed into a box. One that the user could mean two ways is refused.

    A box in which the page writes 9,459 takes that, and asks about 5.000. Any other holds small
    numbers, so it takes 1.125, and asks about 1,250.
    """
    factor = re.fullmatch(r"\s*([×x*÷/]?)\s*(.*)", text, re.DOTALL)
    assert factor is not None
    cell = pa.array([factor[2]])
    in_doubt = parse_numbers(cell).either_way
    value = float(parse_numbers(cell, decimal="point").values[0])
    if ("." if commas_mark_thousands else ",") in in_doubt:
        whole, rest = re.split("[.,]", in_doubt)
        # Three decimals would raise the same question again.
        small = f"{whole}.{rest}0" if rest[2] != "0" else f"{whole}.{rest}".rstrip("0").rstrip(".")
        raise InputError(
            f"“{text[:40]}” can be read two ways. Type {whole}{rest} or {small}, as you mean it."
        )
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
            return Numbers(finite(without(cells, gaps_of(cells))), mark or "point", bool(found))
    return None


def _fits_both(cells: pa.Array) -> Flags:
    return matches(cells, _WRITTEN_WITH["point"]) & matches(cells, _WRITTEN_WITH["comma"])


def _commas_as_points(cells: pa.Array) -> pa.Array:
    _, offsets, text = cells.buffers()
    swapped = pa.py_buffer(text.to_pybytes().replace(b",", b"."))
    return pa.StringArray.from_buffers(len(cells), offsets, swapped, offset=cells.offset)


def _undressed(cells: pa.Array, short_suffixes: bool = False) -> pa.Array:
    """Without units and spaces, with 8.3k as 8.3e3, and any negative with a leading minus."""
    bare = pc.utf8_trim_whitespace(cells)
    dressed = ~matches(bare, r"^-?[\d.,]*$")
    inner = bare.filter(dressed)
    inner = pc.if_else(matches(inner, "[０-９]"), pc.utf8_normalize(inner, "NFKC"), inner)
    if _may_have_suffixes(inner):
        for suffix, power in (*_SUFFIXES, *_SHORT_SUFFIXES) if short_suffixes else _SUFFIXES:
            pattern = rf"(\d){SPACE}?{suffix}{_AFTER_A_SUFFIX}"
            inner = pc.replace_substring_regex(inner, pattern, rf"\1e{power}\2")
    for pattern, replacement in _UNDRESS:
        inner = pc.replace_substring_regex(inner, pattern, replacement)
    joined = pc.replace_substring_regex(inner, f"{SPACE}|['’]", "")
    inner = pc.if_else(matches(inner, _SPACED_THOUSANDS), joined, inner)
    return pc.replace_with_mask(bare, pa.array(dressed), inner)
