"""The button that lets a waiting script carry on."""

from threading import Event

from dash import Dash, Input, Output, html

from commensura.components.native import button


def layout() -> html.Button:
    return button("Done", "Hand these segments to your script", "button primary", id="done")


def register(app: Dash, finished: Event) -> None:
    @app.callback(Output("done", "children"), Input("done", "n_clicks"), prevent_initial_call=True)
    def finish(clicks: int) -> str:
        finished.set()
        return "Sent to Python"
