"""pandas, Polars, Arrow and NumPy as an Arrow table, which later edits to them do not reach."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import USUAL_LIMITS

ACCEPTED = "Pass a pandas or Polars dataframe, an Arrow table or a 2D NumPy array."


def arrow_of(frame: object) -> pa.Table:
    """Keeps every row, in order. An array's columns are named x0, x1 and so on."""
    if isinstance(frame, pa.Table):
        return frame
    if isinstance(frame, pd.Series):
        raise InputError(f"A Series is one column, not a table. {ACCEPTED}")
    if isinstance(frame, pd.DataFrame):
        return _from_pandas(frame)
    if hasattr(frame, "__arrow_c_stream__"):
        try:
            return pa.table(frame)
        except pa.ArrowException as error:
            raise InputError(f"This is not a table ({error}). {ACCEPTED}") from None
    return _from_pandas(_array_as_frame(frame))


def _array_as_frame(given: Any) -> pd.DataFrame:
    what = type(given).__name__
    if hasattr(given, "toarray"):
        raise InputError(f"A sparse {what} is not supported. Make it dense with toarray().")
    if isinstance(given, list | tuple):
        array = np.array(given, object)
    elif hasattr(given, "__array__"):
        array = np.asanyarray(given)
    else:
        raise InputError(f"A value of type {what} is not a table. {ACCEPTED}")
    if array.dtype.names and array.ndim == 1:
        return pd.DataFrame(array, copy=True)
    if array.ndim != 2:
        raise InputError(
            f"Expected a 2D array of rows and columns, and got a {array.ndim}D one. "
            "Reshape your data, so that every row has the same length."
        )
    USUAL_LIMITS.check(columns=array.shape[1])
    names = [f"x{at}" for at in range(array.shape[1])]
    return pd.DataFrame(array.copy(order="F"), columns=names, copy=False)


def _from_pandas(frame: pd.DataFrame) -> pa.Table:
    columns = [(_name_of(label), series) for label, series in frame.items()]
    taken = {name for name, _ in columns}
    # An index that repeats a column, as set_index(drop=False) leaves it, adds nothing.
    index = [
        (_name_of(label), pd.Series(frame.index.get_level_values(at)))
        for at, label in enumerate(frame.index.names)
        if label is not None and _name_of(label) not in taken
    ]
    named = [*index, *columns]
    return pa.table([_array_of(*each) for each in named], names=[name for name, _ in named])


def _name_of(label: object) -> str:
    """The levels of a MultiIndex, such as (spend, mean), are joined by spaces."""
    return " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)


def _array_of(name: str, series: "pd.Series[Any]") -> pa.Array | pa.ChunkedArray:
    kind = series.dtype
    if kind.kind == "c":
        raise InputError(f"Complex data not supported: {name} holds complex numbers.")
    if isinstance(kind, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy(copy=True)
        levels = _array_of(name, pd.Series(kind.categories))
        if isinstance(levels, pa.ChunkedArray):
            levels = levels.combine_chunks()
        return pa.DictionaryArray.from_arrays(codes, levels, codes < 0, bool(kind.ordered))
    if isinstance(kind, pd.SparseDtype):
        return _array_of(name, pd.Series(series.to_numpy()))
    if isinstance(kind, pd.PeriodDtype | pd.IntervalDtype):
        return _as_written(name, series)
    if isinstance(kind, np.dtype) and kind.kind in "iuf":
        return _shared(series, kind)
    try:
        return pa.array(series.copy(), from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError, ValueError):
        return _as_written(name, series)


def _shared(series: "pd.Series[Any]", kind: np.dtype[Any]) -> pa.Array:
    """The buffer holds on to the series, so pandas copies the numbers before it changes any."""
    native = np.float64 if kind.itemsize > 8 else kind.newbyteorder("=")
    numbers = np.ascontiguousarray(series.to_numpy(), native)
    buffer = pa.foreign_buffer(numbers.ctypes.data, numbers.nbytes, (series, numbers))
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, buffer])


def _as_written(name: str, series: "pd.Series[Any]") -> pa.Array:
    """Things of several types, or of one that Arrow lacks, are read as a CSV would have them."""
    try:
        return pa.array(list(map(str, series)), pa.large_string(), mask=series.isna().to_numpy())
    except UnicodeError:
        raise InputError(f"{name} holds text that is not valid Unicode. Correct it.") from None
