"""What an export holds: every row with its cells as typed, and the columns that we add."""

from dataclasses import dataclass

import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.layout import unused_name
from commensura.clustering.tables.table import Form, Table


@dataclass(frozen=True)
class Sheet:
    columns: list[Column]
    form: Form  # of the file that it came from

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)


def added_to(table: Table | Sheet, added: list[Column]) -> Sheet:
    """No added column takes the name of one that is there."""
    columns = list(table.columns)
    for column in added:
        columns.append(column.renamed(unused_name(column.name, {each.name for each in columns})))
    return Sheet(columns, table.form)


def number_column(name: str, values: Floats, table: Table) -> Column:
    """With the decimal mark that the file's own numbers have."""
    marks = {column.written for column in table.columns if column.kind == "numeric"}
    has_comma = "comma" in marks and table.form.separator != ","
    # Adding zero turns -0 into 0.
    held = pa.array(values + 0.0)
    return Column(name, held, "numeric", values, written="comma" if has_comma else "point")
