"""The library's columns, given back as dataframes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commensura.api.data import Data
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.sheet import Sheet
from commensura.clustering.tables.table import Table

MILLISECONDS_A_DAY = 86_400_000
# Past this a float does not hold every whole number.
LARGEST_WHOLE = 2**53


def frame_of(columns: Sequence[Column]) -> pd.DataFrame:
    return pd.DataFrame({column.name: _parsed(column) for column in columns})


def _parsed(column: Column) -> Any:
    values = column.values
    # An ID keeps its leading zeros, and all of its digits.
    if column.kind == "text" or column.role == "id":
        return (column.held if column.is_typed else _text(column)).to_pandas()
    if column.levels:
        codes = np.nan_to_num(values, nan=-1).astype(np.intp)
        return pd.Categorical.from_codes(codes, pd.Index(column.levels), column.kind == "ordinal")
    if column.kind == "date":
        return (values * MILLISECONDS_A_DAY).round().astype("datetime64[ms]")
    is_whole = ((values % 1 == 0) & (np.abs(values) < LARGEST_WHOLE)).all()
    return values.astype(np.int64) if is_whole else values


def _text(column: Column) -> pa.Array:
    cells = column.cells
    return pc.if_else(pc.equal(cells, ""), None, cells)


def _added(column: Column) -> pa.Array:
    if column.kind == "text":
        return _text(column)
    # Of the added numbers, only a segment's is written without a decimal mark. 0 is none.
    if column.written is None:
        return pa.array(column.values.astype(np.int64), mask=column.values == 0)
    return pa.array(column.values, from_pandas=True)


def with_added(data: Data | None, raw: Table, formulas: int, sheet: Sheet) -> Any:
    """The rows in the type that they came in, or else in pandas, with what the sheet adds.

    The first columns that it adds are those of so many `formulas`.
    """
    new = sheet.columns[len(raw.columns) :]
    added = pa.table(
        {each.name: pa.array(_parsed(each), from_pandas=True) for each in new[:formulas]}
        | {each.name: _added(each) for each in new[formulas:]}
    )
    if data and data.frame is not None:
        frame = data.frame
    elif data and isinstance(data.rows, pa.Table):
        frame = data.rows.to_pandas()
    else:
        frame = frame_of(raw.columns)
    if isinstance(frame, pd.DataFrame):
        own = added.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
        return frame.assign(**{name: own[name].array for name in own})
    if isinstance(frame, pa.Table):
        return pa.table([*frame.columns, *added.columns], frame.column_names + added.column_names)
    # Polars, which is no dependency: its own class reads Arrow.
    return frame.hstack(type(frame)(added))
