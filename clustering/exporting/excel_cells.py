"""The type that each cell has in a workbook. A value comes from its text, so none is changed."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from math import isfinite

import numpy as np
import pyarrow as pa

from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import MOSTLY, gaps_in, matches
from commensura.clustering.tables.reading.numbers import may_be_numbers, parse_numbers
from commensura.clustering.tables.reading.stored import CellType, CellTypes
from commensura.clustering.tables.reading.typed_text import as_text, cell_type
from commensura.clustering.tables.table import Form

EXCEL_DIGITS = 15
DAY_ZERO = datetime(1899, 12, 30)
# Before this, Excel counts a 29 February 1900 that never was.
FIRST_DAY = datetime(1900, 3, 1)
CLOCK = re.compile(r"(\d+):(\d\d):(\d\d(\.\d+)?)")

# A value and the number format that shows it as typed.
Cell = tuple[str | float | bool, str]
Cells = Callable[[slice], list[Cell]]


def cells_of(column: Column, form: Form) -> Cells:
    """Gives the cells of some rows."""
    if column.is_typed:
        types = np.broadcast_to(np.uint8(cell_type(column.array.type)), len(column.held))
        return lambda rows: _as_stored(as_text(column.held[rows]), types[rows], form)
    if stored := column.stored:
        return lambda rows: _as_stored(column.cells_at(rows), stored.types[rows], form)
    mark = _decimal_mark(column, form)
    return lambda rows: _as_typed(column.cells_at(rows), mark)


def _plain_number(mark: str) -> str:
    return rf"^-?(0|[1-9]\d*)([{mark}]\d+)?$"


def _decimal_mark(column: Column, form: Form) -> str | None:
    """None for a column of words or codes. A column of numbers is one under any kind."""
    if column.kind == "numeric":
        return "," if column.written == "comma" else "."
    if not may_be_numbers(column.cells):
        return None
    filled, numbers = (
        column.cells.filter(~gaps_in(column.cells)),
        parse_numbers(column.cells, form),
    )
    are_numbers = np.isfinite(numbers.values).sum() >= MOSTLY * len(filled)
    if not are_numbers or matches(filled, r"^0\d").any():
        return None
    return "," if numbers.decimal == "comma" else "."


def _as_typed(cells: pa.Array, mark: str | None) -> list[Cell]:
    """Text becomes a number only where Excel would keep and show every digit."""
    texts: list[str] = cells.to_pylist()
    written: list[Cell] = [(text, "@") for text in texts]
    for at in np.flatnonzero(matches(cells, _plain_number(mark))).tolist() if mark else []:
        text = texts[at].replace(",", ".")
        if len(text.lstrip("-0.").replace(".", "")) <= EXCEL_DIGITS:
            decimals = len(text.partition(".")[2])
            written[at] = (float(text), "0." + "0" * decimals if decimals else "0")
    return written


def _as_stored(cells: pa.Array, types: CellTypes, form: Form) -> list[Cell]:
    """A value that Excel cannot hold stays text."""
    readers: dict[int, Callable[[str], Cell | None]] = {
        CellType.TEXT: lambda text: None,
        CellType.NUMBER: _number if form.kind == "workbook" else _number_if_it_fits,
        CellType.BOOLEAN: lambda text: (text.upper() == "TRUE", "General"),
        CellType.DATE: _date,
        CellType.TIME: _time,
    }
    pairs = zip(cells.to_pylist(), types.tolist(), strict=True)
    return [(text and readers[kind](text)) or (text, "@") for text, kind in pairs]


def _number(text: str) -> Cell | None:
    value = float(text)
    return (value, "0" if text.lstrip("-").isdigit() else "General") if isfinite(value) else None


def _number_if_it_fits(text: str) -> Cell | None:
    """Parquet has longer whole numbers and decimals than Excel."""
    if len(text) <= EXCEL_DIGITS:
        return _number(text)
    is_long_id = text.lstrip("-").isdigit() and len(text.lstrip("-")) > EXCEL_DIGITS
    return None if is_long_id or Decimal(text) != Decimal(repr(float(text))) else _number(text)


def _date(text: str) -> Cell | None:
    """Excel has no time zones, so a time keeps the clock of its own."""
    try:
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return None
    clock = " hh:mm:ss.000" if moment.microsecond else " hh:mm:ss" if " " in text else ""
    serial = (moment - DAY_ZERO) / timedelta(days=1)
    return (serial, f"yyyy-mm-dd{clock}") if moment >= FIRST_DAY else None


def _time(text: str) -> Cell | None:
    if not (clock := CLOCK.fullmatch(text)):
        return None
    days = (int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3])) / 86_400
    # An elapsed time has no leading zero, or passes midnight.
    hours = "hh" if len(clock[1]) == 2 and days < 1 else "[h]"
    return days, f"{hours}:mm:ss.000" if clock[4] else f"{hours}:mm:ss"
