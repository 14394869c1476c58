"""The Data tab: how the file was read, each column's kind and role, and a preview."""

from dash import Dash, Input, Output, dcc, html
from dash.exceptions import PreventUpdate

from commensura.components import account, columns, data_check, preview
from commensura.components import transactions as signatures
from commensura.components.native import aria, data
from commensura.components.snapshot import Json, Question
from commensura.server.store import GoneError


def layout() -> html.Main:
    return html.Main(
        [
            data_check.LIST.layout(),
            html.Section(id="account", className="account card"),
            signatures.CARD.folded(),
            html.Section(id="columns", className="columns card", **data(turn=0)),
            preview.layout(),
            # Set by the browser while this tab is showing, so a hidden tab costs nothing.
            dcc.Store(id="data-shown"),
        ],
        id="data",
        className="tab-page",
        hidden=True,
        **aria(label="Data"),
    )


def draw(shown: Json) -> tuple[object, ...]:
    try:
        snapshot = Question.checked(shown["place"]).snapshot()
    except GoneError:
        raise PreventUpdate from None
    table = snapshot.study.table
    panels = account.draw(snapshot), columns.draw(table, snapshot.state.recipe)
    return *panels, *preview.draw(table), shown["turn"]


def register(app: Dash) -> None:
    outputs = [Output(panel, "children") for panel in ("account", "columns")]
    outputs += [Output("preview", "columnDefs"), Output("preview", "rowData")]
    outputs += [Output("columns", "data-turn")]
    app.callback(outputs, Input("data-shown", "data"), prevent_initial_call=True)(draw)
