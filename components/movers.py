"""The table of who moved. It fetches a page at a time, so sorting covers every mover."""

import numpy as np
from dash import Dash, Output, html
from dash_ag_grid import AgGrid
from flask import request
from pydantic import Field

from clustering.arrays import Indices
from clustering.table import Column
from clustering.views.movers import movers_in, ordered_by
from components.native import button
from components.scene import TABLE_OPENED, Json, Question, Scene, opened_table

PAGE_ROWS = 50


class MoversQuestion(Question):
    start: int = Field(0, ge=0)
    sort: str = "row"
    descending: bool = False
    flow: tuple[int, int] | None = None


def layout() -> html.Section:
    grid = AgGrid(
        id="movers",
        className="grid",
        style={"height": None},
        rowModelType="infinite",
        columnDefs=[],
        defaultColDef={"minWidth": 110, "flex": 1},
        dashGridOptions={
            "cacheBlockSize": PAGE_ROWS,
            "maxBlocksInCache": 20,
            "rowHeight": 30,
            "headerHeight": 34,
            "suppressMultiSort": True,
            "suppressMovableColumns": True,
            "suppressNoRowsOverlay": True,
            "enableCellTextSelection": True,
        },
    )
    head = [
        html.H2("Who moved"),
        html.P(id="movers-hint", className="hint"),
        button("Show all movers", "Stop showing one flow only", "link", id="all-flows"),
    ]
    return html.Section(
        [html.Div(head, className="movers-head"), grid], id="who-moved", className="movers card"
    )


def column_definitions(key: str | None) -> list[Json]:
    """Fields go by position, because the grid reads a dot in a name as a path."""
    table = opened_table(key)
    columns: dict[Column, Json] = {
        column: {"field": f"c{at}", "headerName": column.name, "headerTooltip": column.name}
        | {"minWidth": min(220, max(100, 44 + 7 * len(column.name)))}
        | ({"type": "rightAligned"} if column.kind == "numeric" and column.role != "id" else {})
        for at, column in enumerate(table.columns)
    }
    first: Json = (
        columns.pop(table.identifier) if table.identifier else {"field": "row", "headerName": "Row"}
    )
    segments: list[Json] = [
        {"field": field, "headerName": field.title(), "cellRenderer": "SegmentBadge"}
        | {"minWidth": 80, "maxWidth": 80}
        for field in ("from", "to")
    ]
    rest = sorted(columns, key=lambda column: column.role != "cluster")
    pinned = first | {"pinned": "left", "flex": 0, "width": 130}
    # The grid keeps a field's pinning and order of sort from the last table unless it is told.
    fresh: Json = {"pinned": False, "sort": None}
    return [fresh | each for each in (pinned, *segments, *(columns[column] for column in rest))]


def grid_rows(scene: Scene, rows: Indices) -> list[Json]:
    fields = {name: values[rows].tolist() for name, values in _own_fields(scene).items()}
    for at, column in enumerate(scene.study.table.columns):
        fields[f"c{at}"] = column.cells.take(rows).to_pylist()
    return [dict(zip(fields, cells, strict=True)) for cells in zip(*fields.values(), strict=True)]


def _own_fields(scene: Scene) -> dict[str, Indices]:
    return {
        "row": np.arange(1, scene.study.table.rows + 1),
        "from": scene.comparison.baseline.segments.astype(np.intp),
        "to": scene.comparison.now.segments.astype(np.intp),
    }


def movers() -> Json:
    question = MoversQuestion.checked(request.get_json())
    scene = question.scene()
    keys: dict[str, Column | Indices] = dict(_own_fields(scene))
    keys |= {f"c{at}": column for at, column in enumerate(scene.study.table.columns)}
    rows = movers_in(scene.comparison, question.flow)
    rows = ordered_by(rows, keys.get(question.sort, keys["row"]), question.descending)
    return {"count": len(rows), "rows": grid_rows(scene, rows[question.start :][:PAGE_ROWS])}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/movers", view_func=movers, methods=["POST"])
    app.callback(Output("movers", "columnDefs"), TABLE_OPENED, prevent_initial_call=True)(
        column_definitions
    )
