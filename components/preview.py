"""The first rows, with their cells as typed."""

import numpy as np
from dash import html

from commensura.clustering.tables.table import Table
from commensura.components.grid import definition, fields_of, grid, records
from commensura.components.snapshot import Json

ROWS = 100
HINT = f"Up to the first {ROWS} rows in use, as typed."


def layout() -> html.Details:
    head = [html.H2("Preview"), html.Span(HINT, className="hint")]
    return html.Details(
        [html.Summary(head, className="card-head"), grid("preview", {})], className="preview card"
    )


def draw(table: Table) -> tuple[list[Json], list[Json]]:
    definitions = [definition(*each) | {"sortable": False} for each in fields_of(table).items()]
    return definitions, records(table, np.arange(min(ROWS, table.rows)))
