"""Gives typed columns their kinds and values, without writing them as text."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import LARGEST_NUMBER, MOST_LEVELS
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import empty_in
from commensura.clustering.tables.reading.columns import UNIT_IN_BRACKETS, parse_columns
from commensura.clustering.tables.reading.dates import serial_dates
from commensura.clustering.tables.reading.durations import MINUTES
from commensura.clustering.tables.reading.layout import Layout
from commensura.clustering.tables.reading.names import names_a_date
from commensura.clustering.tables.reading.options import ColumnReading, Kind, Reading
from commensura.clustering.tables.reading.stored import CellType, Stored
from commensura.clustering.tables.reading.typed_text import as_text, cell_type

PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
# Where numbers such as 20240131 lie.
COMPACT_DATES = 19e6, 21e6
# A float cannot hold so many digits, so these may be codes.
LONG_CODE = 1e16


def columns_of(layout: Layout, reading: Reading) -> list[Column]:
    """Parses a layout's text, and takes its typed columns as they are."""
    layout = layout.as_asked(reading)
    typed = {
        name: _typed_column(layout.only([name]), reading.of(name))
        for name, array in zip(layout.names, layout.columns, strict=True)
        if not pa.types.is_string(array.type)
    }
    text = layout.only([name for name in layout.names if name not in typed])
    columns = typed | {each.name: each for each in parse_columns(text, layout.form, reading)}
    return [columns[name] for name in layout.names]


def _typed_column(alone: Layout, asked: ColumnReading) -> Column:
    array = alone.columns[0]
    if pa.types.is_dictionary(array.type):
        asked = _as_declared(array, asked)
    column = _measured(alone, asked) or _parsed(alone, array, asked)
    in_name = UNIT_IN_BRACKETS.search(column.name)
    # A table made from a file of decimal commas is written with them too.
    has_comma = (
        column.kind == "numeric" and asked.decimal == "comma" and alone.form.separator != ","
    )
    return replace(
        column,
        array=array,
        title=alone.titles[0],
        unit=column.unit or (in_name[1] if in_name else ""),
        written="comma" if has_comma else column.written,
        stored=alone.stored[0] if alone.stored else None,
    )


def _as_declared(array: pa.DictionaryArray, asked: ColumnReading) -> ColumnReading:
    """A dictionary is a category, and an ordered one is an ordinal, unless the user says not."""
    if asked.order or asked.kind not in (None, "ordinal"):
        return asked
    if pc.count_distinct(array.indices).as_py() not in range(1, MOST_LEVELS + 1):
        return asked
    if array.type.ordered:
        return asked.but(kind="ordinal", order=tuple(as_text(array.dictionary).to_pylist()))
    return asked.but(kind=asked.kind or "nominal")


def _measured(alone: Layout, asked: ColumnReading) -> Column | None:
    """None where only the text of the cells can settle the column."""
    name, array = alone.names[0], alone.columns[0]
    kind: Kind | None = asked.kind or ("ordinal" if asked.order else None)
    if array.null_count == len(array) or pa.types.is_dictionary(array.type):
        return None
    if cell_type(array.type) == CellType.DATE and kind in (None, "date"):
        return Column(name, array, "date", _days(name, array))
    if kind not in (None, "numeric"):
        return None
    if pa.types.is_boolean(array.type):
        values = _floats(array)
        if kind:
            return Column(name, array, kind, values)
        return Column(name, array, "nominal", values, ("false", "true")).without_unused_levels()
    if pa.types.is_duration(array.type):
        minutes = _floats(array.cast(pa.int64())) / (60 * PER_SECOND[array.type.unit])
        return Column(name, array, "numeric", minutes, unit=MINUTES)
    return _number_column(alone, asked) if cell_type(array.type) == CellType.NUMBER else None


def _number_column(alone: Layout, asked: ColumnReading) -> Column | None:
    name, array = alone.names[0], alone.columns[0]
    values = _floats(array)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    notes: tuple[Note, ...] = ()
    if max(-low, high) > LARGEST_NUMBER:
        is_beyond = np.abs(values) > LARGEST_NUMBER
        values = np.where(is_beyond, np.nan, values)
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        if not np.isnan(low):
            # These cells, beside one that is a number, get the note that a file would.
            rows = np.append(np.flatnonzero(is_beyond), np.nanargmin(values))
            notes = _parsed(alone, array.take(rows), asked.but(kind="numeric")).notes
    if np.isnan(low):
        return None
    if not asked.kind:
        may_be_codes = high >= LONG_CODE and not pa.types.is_floating(array.type)
        may_be_dates = COMPACT_DATES[0] <= low < COMPACT_DATES[1] or (
            names_a_date(name) and serial_dates(np.array([low, high])) is not None
        )
        if may_be_codes or may_be_dates:
            return None
    return Column(name, array, "numeric", values, notes=notes, written="point")


def _floats(array: pa.Array) -> Floats:
    """Doubles with no null are not copied."""
    if pa.types.is_decimal(array.type):
        # Arrow's own cast can miss the nearest float, so that 1.15 would not equal 1.15.
        array = array.cast(pa.string())
    return np.asarray(array.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


def _days(name: str, array: pa.Array) -> Floats:
    """By the clock of the column's own zone and to the second, as a date in a file is read."""
    if pa.types.is_date(array.type):
        return _floats(array.cast(pa.date32(), safe=False).cast(pa.int32()))
    try:
        clock = pc.local_timestamp(array) if array.type.tz else array
    except pa.ArrowInvalid:
        raise InputError(
            f"{name} is in the unknown time zone {array.type.tz}. Convert it to UTC."
        ) from None
    seconds = clock.cast(pa.int64()).fill_null(0).to_numpy() // PER_SECOND[array.type.unit]
    return np.where(array.is_null().to_numpy(zero_copy_only=False), np.nan, seconds / 86_400)


def _parsed(alone: Layout, array: pa.Array, asked: ColumnReading) -> Column:
    """As a workbook's column would be, so that no stored number is in doubt."""
    cells = as_text(array)
    types = np.where(empty_in(cells), CellType.TEXT, cell_type(array.type)).astype(np.uint8)
    layout = replace(alone, columns=[cells], stored=[Stored(types)])
    return parse_columns(layout, layout.form, Reading(columns=(asked,)))[0]
