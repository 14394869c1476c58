"""The Data tab: how the file was read, each column's kind and role, and a preview."""

from dash import Dash, Input, Output, dcc, html
from dash.exceptions import PreventUpdate

from components import account, columns, preview, signatures
from components.native import aria, data
from components.scene import Json, Question
from server.shelf import GoneError


def layout() -> html.Main:
    return html.Main(
        [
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
        scene = Question.checked(shown["place"]).scene()
    except GoneError:
        raise PreventUpdate from None
    table = scene.study.table
    panels = account.draw(scene), columns.draw(table, scene.state.recipe)
    return *panels, *preview.draw(table), shown["turn"]


def register(app: Dash) -> None:
    outputs = [Output(panel, "children") for panel in ("account", "columns")]
    outputs += [Output("preview", "columnDefs"), Output("preview", "rowData")]
    outputs += [Output("columns", "data-turn")]
    app.callback(outputs, Input("data-shown", "data"), prevent_initial_call=True)(draw)
