"""The table of who moved. It fetches a page at a time, so sorting covers every mover."""

from dash import Dash, Output, html
from flask import request
from pydantic import Field

from commensura.clustering.base.arrays import Indices
from commensura.components.grid import definition, fields_of, grid, records
from commensura.components.native import button
from commensura.components.snapshot import TABLE_OPENED, Json, Question, Snapshot, opened_table
from commensura.page_state.views.movers import movers_in, ordered_by

PAGE_ROWS = 50


class MoversQuestion(Question):
    start: int = Field(0, ge=0)
    sort: str = "row"
    descending: bool = False
    flow: tuple[int, int] | None = None


def layout() -> html.Section:
    head = [
        html.H2("Who moved"),
        html.P(id="movers-hint", className="hint"),
        html.A("Why is this customer here?", href="robustness", className="link", id="to-why"),
        button("Leave this customer out", "The Data tab brings them back", "link", id="leave-out"),
        button("Show all movers", "Stop showing one flow only", "link", id="all-flows"),
    ]
    one_row = {"mode": "singleRow", "checkboxes": False, "enableClickSelection": True}
    options = {"cacheBlockSize": PAGE_ROWS, "maxBlocksInCache": 20, "rowSelection": one_row}
    return html.Section(
        [html.Div(head, className="card-head"), grid("movers", options, rowModelType="infinite")],
        id="who-moved",
        className="movers card",
    )


def column_definitions(opened: Json) -> list[Json]:
    table = opened_table(opened)
    columns = {column: definition(field, column) for field, column in fields_of(table).items()}
    row: Json = {"field": "fileRow", "headerName": "Row"}
    first = columns.pop(table.identifier) if table.identifier else row
    badge: Json = {"cellRenderer": "SegmentBadge", "minWidth": 80, "maxWidth": 80}
    segments = [badge | {"field": field, "headerName": field.title()} for field in ("from", "to")]
    rest = (columns[each] for each in sorted(columns, key=lambda each: each.role != "cluster"))
    pinned = first | {"pinned": "left", "flex": 0, "width": 130}
    # The grid keeps a field's pinning and order of sort from the last table unless it is told.
    fresh: Json = {"pinned": False, "sort": None}
    return [fresh | each for each in (pinned, *segments, *rest)]


def mover_records(snapshot: Snapshot, rows: Indices) -> list[Json]:
    own = {field: values.tolist() for field, values in _own_fields(snapshot, rows).items()}
    return records(snapshot.study.table, rows, **own)


def _own_fields(snapshot: Snapshot, rows: Indices) -> dict[str, Indices]:
    """`row` counts among the rows in use, and `fileRow` among the file's. Both start at 1."""
    before, after = snapshot.comparison.baseline.segments, snapshot.comparison.now.segments
    whole = snapshot.study.table.whole
    places = {"row": rows + 1, "fileRow": (whole.rows[rows] if whole else rows) + 1}
    return places | {"from": before[rows].astype(int), "to": after[rows].astype(int)}


def movers() -> Json:
    question = MoversQuestion.checked(request.get_json())
    snapshot = question.snapshot()
    rows = movers_in(snapshot.comparison, question.flow)
    keys = _own_fields(snapshot, rows) | fields_of(snapshot.study.table)
    rows = ordered_by(rows, keys.get(question.sort, rows), question.descending)
    return {"count": len(rows), "rows": mover_records(snapshot, rows[question.start :][:PAGE_ROWS])}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/movers", view_func=movers, methods=["POST"])
    app.callback(Output("movers", "columnDefs"), TABLE_OPENED, prevent_initial_call=True)(
        column_definitions
    )
