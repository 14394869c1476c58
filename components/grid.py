"""What the tables of customers share."""

import math
from typing import Any

from dash_ag_grid import AgGrid

from commensura.clustering.base.arrays import Indices
from commensura.clustering.base.wording import shortened
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table
from commensura.components.native import AfterFirstPicture
from commensura.components.snapshot import Json

OPTIONS = {
    "rowHeight": 30,
    "headerHeight": 34,
    "suppressMultiSort": True,
    "suppressMovableColumns": True,
    "suppressNoRowsOverlay": True,
    "enableCellTextSelection": True,
    # Arrow keys move among the cells, and Tab leaves the table.
    "tabToNextCell": {"function": "false"},
    "tabToNextHeader": {"function": "false"},
}


def grid(id: str, options: Json, **settings: Any) -> AfterFirstPicture:
    table = AgGrid(
        id=id,
        className="grid",
        # Or its default height would overrule the stylesheet's.
        style={"height": None},
        columnDefs=[],
        defaultColDef={"flex": 1},
        dashGridOptions=OPTIONS | options,
        **settings,
    )
    return AfterFirstPicture(table, script="_dash-component-suites/dash_ag_grid/async-community.js")


def fields_of(table: Table) -> dict[str, Column]:
    """By position, because the grid reads a dot in a name as a path."""
    return {f"c{at}": column for at, column in enumerate(table.columns)}


def definition(field: str, column: Column) -> Json:
    is_figure = column.kind == "numeric" and column.role != "id"
    title = column.shown
    if column.unshown_unit:
        title += f" ({column.unit})"
    return {
        "field": field,
        "headerName": shortened(title, 26),
        "headerTooltip": ": ".join(filter(None, [column.name, column.question])),
        "minWidth": min(220, max(100, 44 + 7 * len(title))),
        "type": "rightAligned" if is_figure else [],
    }


def cells_of(table: Table, column: Column, rows: Indices) -> list[str]:
    """As typed. Nobody typed a formula's numbers, so those are rounded."""
    if column.kind != "numeric" or column.name in table.as_read:
        return list(column.cells_at(rows).to_pylist())
    return [
        "" if math.isnan(each) else column.text(each, 4) for each in column.values[rows].tolist()
    ]


def records(table: Table, rows: Indices, **more: list[int]) -> list[Json]:
    cells = {field: cells_of(table, each, rows) for field, each in fields_of(table).items()} | more
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
