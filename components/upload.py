"""A file picked or dropped anywhere is streamed to a route: dcc.Upload fails on large ones."""

import threading
from urllib.parse import unquote

from dash import Dash, html
from flask import request

from commensura.clustering.base.limits import Limits
from commensura.clustering.models.model import parse_model
from commensura.clustering.results.source import Attachment, Source
from commensura.components.native import Input, aria, data
from commensura.components.snapshot import Json
from commensura.page_state.state import first_state
from commensura.server.store import current_store

# Reading takes several times a file's size in memory, and the cores that others are dragging on.
ONE_AT_A_TIME = threading.Lock()


def picker(limits: Limits) -> html.Label:
    limit = data(limit=limits.bytes, refusal=limits.too_many_bytes)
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
    with ONE_AT_A_TIME:
        source = Source(request.get_data(cache=False), _file_name(), limits=current_store().limits)
        # A file with nothing to cluster is refused here, before it can displace another.
        first_state(source)
    return {"table": current_store().add(source)}


def attach(what: str) -> Json:
    """A model or a later file, which leaves the open table as it is."""
    attachment = Attachment(
        request.get_data(cache=False), _file_name(), limits=current_store().limits
    )
    if what == "model":
        parse_model(attachment.data)
    return {"key": current_store().add(attachment)}


def _file_name() -> str:
    return unquote(request.headers.get("X-File-Name", "Your file"))


def forget() -> Json:
    current_store().forget(str(request.get_json().get("table")))
    return {}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/forget", view_func=forget, methods=["POST"])
    app.server.add_url_rule("/api/upload", view_func=receive, methods=["POST"])
    app.server.add_url_rule("/api/attach/<what>", view_func=attach, methods=["POST"])
