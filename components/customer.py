"""One customer's own values, for the card beside a point and the pinned row of the table."""

import numpy as np
from dash import Dash, html
from flask import request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import percent, shortened
from commensura.clustering.explaining.membership import memberships
from commensura.clustering.robustness.why import find_row
from commensura.components.movers import mover_records
from commensura.components.snapshot import Json, Question
from commensura.components.stage import lines_in

MOST_VALUES = 10


class CustomerQuestion(Question):
    # A position among the drawn points, or a row of the table.
    point: int | None = None
    row: int = 0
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
    row = row if question.search is None else find_row(table, question.search)
    rows = np.array([row])
    names = [view.x, view.y, *snapshot.comparison.now.space.scales]
    names += [column.name for column in table.columns if column.usable]
    chances = {
        n: float(each[0]) for n, each in memberships(snapshot.now, slice(row, row + 1)).items()
    }
    return {
        "chances": [(n, percent(each)) for n, each in chances.items() if each >= 0.005],
        "title": table.title_of(row),
        "values": [
            (shortened(name, 30), table[name].cell(row).strip() or "blank")
            for name in list(dict.fromkeys(names))[:MOST_VALUES]
        ],
        "record": mover_records(snapshot, rows)[0],
        "lines": {key: float(line.values(rows)[0]) for key, line in lines_in(snapshot).items()},
    }


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/customer", view_func=customer, methods=["POST"])
