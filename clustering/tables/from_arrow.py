"""A table from Arrow. Typed columns keep their values, and text is parsed as a file's is."""

import pyarrow as pa

from commensura.clustering.base.limits import USUAL_LIMITS, Limits
from commensura.clustering.tables.reading.files import AUTOMATIC, table_from
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.typed_layout import FRAME, arrow_layout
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
