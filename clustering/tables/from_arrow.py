"""A table from Arrow. Typed columns keep their values, and text is parsed as a file's is."""

import pyarrow as pa

from commensura.clustering.base.limits import USUAL_LIMITS, Limits
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.files import AUTOMATIC, table_from
from commensura.clustering.tables.reading.options import ColumnReading, Reading
from commensura.clustering.tables.reading.typed_columns import columns_of
from commensura.clustering.tables.reading.typed_layout import FRAME, arrow_layout, typed_layout
from commensura.clustering.tables.table import Form, Table


def table_from_arrow(
    arrow: pa.Table,
    name: str,
    reading: Reading = AUTOMATIC,
    limits: Limits = USUAL_LIMITS,
    form: Form = FRAME,
) -> Table:
    """Keeps every row, in order. `form` gives the dialect in which it is exported."""
    return table_from(arrow_layout(arrow, form, limits), name, reading, limits)


def column_from_arrow(
    name: str, array: pa.Array | pa.ChunkedArray, asked: ColumnReading | None = None
) -> Column:
    """Makes one column, which has no role until `as_meant` has seen it beside the others."""
    chunks = array.chunks if isinstance(array, pa.ChunkedArray) else [array]
    layout = typed_layout([name], [chunks], FRAME, [])
    reading = Reading(columns=(asked.but(column=layout.names[0]),)) if asked else AUTOMATIC
    return columns_of(layout, reading)[0].renamed(name)
