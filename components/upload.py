"""A file picked or dropped anywhere is streamed to a route: dcc.Upload fails on large ones."""

import threading
from urllib.parse import unquote

from dash import Dash, html
from flask import request

from clustering.editing.state import first_state
from clustering.limits import LIMITS
from clustering.source import Source
from components.native import Input, aria, data
from components.scene import Json
from server.shelf import current_shelf

# Reading takes several times a file's size in memory, and the cores that others are dragging on.
ONE_AT_A_TIME = threading.Lock()


def picker() -> html.Label:
    limit = data(limit=LIMITS.bytes, refusal=LIMITS.too_many_bytes)
    return html.Label(
        [Input("Open a file", type="file", id="file", className="unseen", **limit), "Open a file"],
        className="button primary",
        title="Or drop one anywhere on the page.",
    )


def layout() -> html.Div:
    return html.Div(
        html.Div(
            [
                html.H2(id="upload-title"),
                html.P(id="upload-step"),
                html.Progress(id="upload-progress", max="1", **aria(label="Progress")),
            ],
            className="card",
            role="status",
        ),
        id="upload",
        className="upload",
    )


def receive() -> Json:
    name = unquote(request.headers.get("X-File-Name", "Your file"))
    with ONE_AT_A_TIME:
        source = Source(request.get_data(cache=False), name)
        # A file with nothing to cluster is refused here, before it can displace another.
        first_state(source)
    return {"table": current_shelf().add(source)}


def forget() -> Json:
    current_shelf().forget(str(request.get_json().get("table")))
    return {}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/forget", view_func=forget, methods=["POST"])
    app.server.add_url_rule("/api/upload", view_func=receive, methods=["POST"])
