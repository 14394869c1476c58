"""What the points, commas and per cent signs in a column of numbers stand for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.limits import LARGEST_NUMBER
from commensura.clustering.tables.reading.cells import matches, without
from commensura.clustering.tables.reading.options import Decimal
from commensura.clustering.tables.reading.two_ways import second_way_by_stretch

# Fewer cells such as 12,500 beside 12.5 could well be a few big spenders.
FEWEST_MISMARKED = 3


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell is not a number
    decimal: Decimal = "point"
    proved: bool = False  # the cells allow no other decimal mark
    either_way: str = ""  # a cell such as 1,234, where nothing in the column says which it is
    hinted: bool = False  # cells such as 950 beside it suggest that its mark is for thousands
    units: tuple[str, ...] = ()
    # A cell of each, where some have a decimal point and some a decimal comma.
    mixed: tuple[str, ...] = ()
    # A cell such as 47.125 beside 12,5, where no cell shows that mark to be for thousands.
    suspect: str = ""


@dataclass(frozen=True)
class Readings:
    """A column's different spellings, and which decimal marks each allows."""

    bare: pa.Array
    positions: Indices  # of each row among them
    point: Flags
    comma: Flags

    @cached_property
    def _only(self) -> dict[Decimal, Flags]:
        return {"point": self.point & ~self.comma, "comma": self.comma & ~self.point}

    @cached_property
    def _either(self) -> Flags:
        both = self.point & self.comma
        both[both] = matches(self.bare.filter(both), "[.,]")
        return both

    def _first(self, among: Flags) -> str:
        return str(self.bare[int(among.argmax())].as_py()).lstrip("-") if among.any() else ""

    def _values(self, decimal: Decimal) -> Floats:
        """For each row. A cell that allows only the other mark is read with that."""
        has_comma = self.comma if decimal == "comma" else self._only["comma"]
        digits = pc.replace_substring(self.bare, ",", "")
        if has_comma.any():
            swapped = pc.replace_substring(pc.replace_substring(self.bare, ".", ""), ",", ".")
            digits = pc.if_else(has_comma, swapped, digits)
        return finite(without(digits, ~(self.point | self.comma)))[self.positions]

    def read_with(self, decimal: Decimal) -> Numbers:
        examples = tuple(map(self._first, self._only.values()))
        return Numbers(self._values(decimal), decimal, mixed=examples if all(examples) else ())

    def read(self, separator: str) -> Numbers:
        only_point, only_comma = (each[self.positions] for each in self._only.values())
        if not (only_point.any() or only_comma.any()):
            if not (example := self._first(self._either)):
                return self.read_with("point")
            has_hundreds = bool(matches(self.bare, r"^-?\d{3}$").any())
            likelier = _likelier(example, separator, has_hundreds)
            hinted = has_hundreds and ("." if likelier == "comma" else ",") in example
            return replace(self.read_with(likelier), either_way=example, hinted=hinted)
        decimal: Decimal = "point" if only_point.sum() >= only_comma.sum() else "comma"
        numbers = replace(self.read_with(decimal), proved=True)
        is_comma = second_way_by_stretch(only_point, only_comma) if numbers.mixed else None
        if is_comma is not None:
            values = np.where(is_comma, self._values("comma"), self._values("point"))
            for mark, stretch in zip(get_args(Decimal), (~is_comma, is_comma), strict=True):
                values = self._mended(values, self._suspects(mark)[self.positions] & stretch, mark)
            return replace(numbers, values=values)
        suspects = self._suspects(decimal)
        values = self._mended(numbers.values, suspects[self.positions], decimal)
        if values is not numbers.values:
            decimal = other_mark(decimal)
        return replace(numbers, values=values, decimal=decimal, suspect=self._first(suspects))

    def _suspects(self, decimal: Decimal) -> Flags:
        """12,5 shows what a comma is for, but a point beside it could be for decimals too."""
        if not self._either.any():
            return self._either
        has_other = matches(self.bare, "," if decimal == "point" else r"\.")
        is_for_thousands = (self._only[decimal] & has_other).any()
        return np.asarray(self._either & has_other & ~is_for_thousands)

    def _mended(self, values: Floats, suspects: Flags, decimal: Decimal) -> Floats:
        if not _are_decimals(values[suspects], values[~suspects & ~np.isnan(values)]):
            return values
        return np.where(suspects, self._values(other_mark(decimal)), values)


def other_mark(decimal: Decimal) -> Decimal:
    return "comma" if decimal == "point" else "point"


def _are_decimals(as_thousands: Floats, others: Floats) -> bool:
    """True thousands would have fractions as often as the rest, and be nearer to them in size."""
    if len(as_thousands) < FEWEST_MISMARKED or not len(others):
        return False
    chance_of_all_whole = float((others % 1 == 0).mean()) ** len(as_thousands)
    return chance_of_all_whole < 0.01 and _is_nearer_times(1 / 1000, as_thousands, others)


def _is_nearer_times(factor: float, values: Floats, others: Floats) -> bool:
    """Whether multiplying the values brings their usual size nearer to that of the others."""
    sizes = [np.abs(each[np.abs(each) > 0]) for each in (values, others)]
    if not all(map(len, sizes)):
        return False
    gap = np.log(np.median(sizes[0])) - np.log(np.median(sizes[1]))
    return bool(abs(gap + np.log(factor)) < abs(gap))


def in_per_cent(cells: pa.Array, values: Floats) -> tuple[Floats, int | None]:
    """With 0.45 as 45 where it stands beside 45%, and the row of a cell that is in such doubt."""
    has_sign = matches(cells, "%")
    bare = ~has_sign & (np.abs(values) > 0)
    if _is_nearer_times(100, values[bare], values[has_sign]):
        return np.where(bare, np.round(values * 100, 10), values), int(bare.argmax())
    small = bare & (np.abs(values) < 1)
    return values, int(small.argmax()) if small.any() else None


def finite(digits: pa.Array) -> Floats:
    values = np.asarray(digits.cast(pa.float64()).to_numpy(zero_copy_only=False))
    wild = (values > LARGEST_NUMBER) | (values < -LARGEST_NUMBER)
    return np.where(wild, np.nan, values) if wild.any() else values


def _likelier(example: str, separator: str, has_bare_hundreds: bool) -> Decimal:
    """Beside cells such as 950, the cell 1.234 is more likely to be in the thousands."""
    if "," in example:
        return "comma" if separator == ";" and not has_bare_hundreds else "point"
    return "comma" if separator != "," and has_bare_hundreds else "point"
