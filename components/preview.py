"""The first rows, with their cells as typed."""

import numpy as np
from dash import html

from commensura.clustering.tables.table import Table
from commensura.components.grid import definition, fields_of, grid, records
from commensura.components.snapshot import Json

ROWS = 100


def layout() -> html.Section:
    head = [html.H2("Preview"), html.P(f"Up to the first {ROWS} rows, as typed.", className="hint")]
    return html.Section(
        [html.Div(head, className="card-head"), grid("preview", {})], className="preview card"
    )


def draw(table: Table) -> tuple[list[Json], list[Json]]:
    definitions = [definition(*each) | {"sortable": False} for each in fields_of(table).items()]
    return definitions, records(table, np.arange(min(ROWS, table.rows)))
