"""One customer's own values, for the card beside a point and the pinned row of the table."""

import numpy as np
from dash import Dash, html
from flask import request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.membership import memberships
from commensura.clustering.robustness.why import find_row
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table
from commensura.components.grid import cells_of
from commensura.components.movers import mover_records
from commensura.components.snapshot import Json, Question
from commensura.components.stage import lines_in
from commensura.page_state.views.captions import captions

MOST_VALUES = 10


class CustomerQuestion(Question):
    # A position among the drawn points, or a row of the table.
    point: int | None = None
    row: int = 0
    fileRow: int | None = None  # or a row of the file, from 1, which no filter changes
    search: str | None = None  # instead of those: an ID as the user typed it


def layout() -> html.Div:
    return html.Div(id="customer", className="customer card", role="tooltip", hidden=True)


def customer() -> Json:
    question = CustomerQuestion.checked(request.get_json())
    snapshot = question.snapshot()
    table, drawn, view = snapshot.study.table, snapshot.study.drawn, snapshot.state.view
    if not (0 <= question.row < table.rows and 0 <= (question.point or 0) < len(drawn)):
        raise InputError("There is no such customer in this table.")
    row = question.row if question.point is None else int(drawn[question.point])
    row = row if question.fileRow is None else _in_use_at(table, question.fileRow)
    row = row if question.search is None else find_row(table, question.search)
    rows = np.array([row])
    on_axes = (name for axis in (view.x, view.y) for name in snapshot.now.recipe.columns_of(axis))
    names = [*(name for name in on_axes if name in table), *snapshot.now.space.scales]
    shown = captions(table, 30)
    names += [column.name for column in table.columns if column.usable]
    chances = {
        n: float(each[0]) for n, each in memberships(snapshot.now, slice(row, row + 1)).items()
    }
    return {
        "chances": [(n, percent(each)) for n, each in chances.items() if each >= 0.005],
        "title": table.title_of(row),
        "values": [
            (shown[name], _value(table, table[name], row))
            for name in list(dict.fromkeys(names))[:MOST_VALUES]
        ],
        "record": mover_records(snapshot, rows)[0],
        "lines": {key: float(line.values(rows)[0]) for key, line in lines_in(snapshot).items()},
    }


def _in_use_at(table: Table, file_row: int) -> int:
    places = table.spread(np.arange(table.rows), -1)
    if not 1 <= file_row <= len(places) or places[file_row - 1] < 0:
        raise InputError("That customer is not in use.")
    return int(places[file_row - 1])


def _value(table: Table, column: Column, row: int) -> str:
    if not column.unit or np.isnan(column.values[row]):
        return cells_of(table, column, np.array([row]))[0].strip() or "blank"
    text = column.text_at(row, 4)
    return text if column.unit in text else f"{text} {column.unit}"


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/customer", view_func=customer, methods=["POST"])
