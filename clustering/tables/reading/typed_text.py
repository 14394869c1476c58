"""The text of typed cells, for showing, exporting and naming levels."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.tables.reading.cells import bytes_in
from commensura.clustering.tables.reading.stored import CellType, elapsed_text

TYPES = {
    CellType.NUMBER: (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal),
    CellType.BOOLEAN: (pa.types.is_boolean,),
    CellType.DATE: (pa.types.is_date, pa.types.is_timestamp),
    CellType.TIME: (pa.types.is_time, pa.types.is_duration),
}


def cell_type(kind: pa.DataType) -> CellType:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    fitting = (each for each, tests in TYPES.items() if any(test(kind) for test in tests))
    return next(fitting, CellType.TEXT)


def as_text(array: pa.Array) -> pa.Array:
    """Writes each cell as text. A null or a NaN is empty."""
    kind = array.type
    if pa.types.is_dictionary(kind):
        return as_text(array.dictionary).take(array.indices).fill_null("")
    if pa.types.is_duration(kind):
        spans = array.cast(pa.duration("us"), safe=False).to_pylist()
        return pa.array(["" if each is None else elapsed_text(each) for each in spans], pa.string())
    if pa.types.is_nested(kind) or any(word in str(kind) for word in ("binary", "extension")):
        cells = ["" if cell is None else str(cell) for cell in array.to_pylist()]
        return pa.array(cells, pa.string())
    text = array.cast(pa.string())
    if pa.types.is_float64(kind) and _may_be_written_oddly(array):
        # An ID column with one gap is stored as floats, and must not come back as 1.2e+10.
        whole = pc.and_(pc.equal(array, pc.floor(array)), pc.less(pc.abs(array), 1e18))
        digits = pc.if_else(whole, array, 0).cast(pa.int64(), safe=False).cast(pa.string())
        text = pc.if_else(whole, digits, text)
    if pa.types.is_floating(kind) and pc.any(gaps := pc.is_nan(array)).as_py():
        text = pc.if_else(gaps, "", text)
    if pa.types.is_decimal(kind):
        text = pc.replace_substring_regex(text, r"^0E-\d+$", "0")
    if pa.types.is_timestamp(kind) or pa.types.is_time(kind):
        text = pc.replace_substring_regex(text, r"( 00:00:00)?(\.0+)?$", "")
    return text.fill_null("") if text.null_count else text


def _may_be_written_oddly(numbers: pa.Array) -> bool:
    """Whether Arrow could give a whole number an exponent, or a zero a minus sign."""
    values = numbers.to_numpy(zero_copy_only=False)
    return bool((np.abs(values) >= 1e9).any() or np.signbit(values[values == 0]).any())


def text_bytes(array: pa.Array) -> int:
    """Measures what an array's texts come to once each repeat is written out."""
    kind = array.type
    if pa.types.is_dictionary(kind):
        lengths = pc.binary_length(as_text(array.dictionary))
        return int(pc.sum(lengths.take(array.indices)).as_py() or 0)
    if pa.types.is_struct(kind):
        return sum(map(text_bytes, array.flatten()))
    if pa.types.is_nested(kind) and not pa.types.is_union(kind):
        return text_bytes(array.values)
    if pa.types.is_string(kind):
        return len(bytes_in(array))
    return int(array.nbytes) if cell_type(kind) == CellType.TEXT else 0
