"""The Data tab: which rows count and what is measured. How the file was read is folded away."""

from dash import Dash, Input, Output, dcc, html
from dash.exceptions import PreventUpdate

from commensura.components import account, columns, data_check, preview
from commensura.components import transactions as signatures
from commensura.components.native import aria, data
from commensura.components.preparing import dialog, rows
from commensura.components.snapshot import Json, Question
from commensura.server.store import GoneError

PANELS = ("doubts", "rows-in-use", "columns", "account-size", "account")


def layout() -> html.Main:
    return html.Main(
        [
            data_check.LIST.layout(),
            html.Section(id="doubts", className="notes", **aria(label="Doubts about the file")),
            html.Section(id="rows-in-use", className="rows-in-use card"),
            html.Section(id="columns", className="columns card", **data(turn=0)),
            account.layout(),
            preview.layout(),
            signatures.CARD.folded(),
            dialog.layout(),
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
    panels = (
        account.doubts(table),
        rows.draw(table),
        columns.draw(table, snapshot.state.recipe, shown.get("unfolded", "")),
        account.size(table),
        account.draw(table),
    )
    return *panels, *preview.draw(table), shown["turn"]


def register(app: Dash) -> None:
    outputs = [Output(panel, "children") for panel in PANELS]
    outputs += [Output("preview", "columnDefs"), Output("preview", "rowData")]
    outputs += [Output("columns", "data-turn")]
    app.callback(outputs, Input("data-shown", "data"), prevent_initial_call=True)(draw)
    dialog.register(app)
