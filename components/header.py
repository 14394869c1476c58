"""The name of the app and of the table, and the ways in and out."""

from dash import html

from commensura.clustering.base.limits import Limits
from commensura.clustering.base.wording import counted
from commensura.components import export, invitation, upload
from commensura.components.native import aria, button, data
from commensura.components.snapshot import Json, Snapshot
from commensura.server.room import Room
from commensura.server.store import SAMPLE

TABS = {
    "explore": "./",
    "segments": "segments",
    "robustness": "robustness",
    "apply": "apply",
    "data": "data",
    "learn": "learn",
}


def layout(room: Room | None, limits: Limits) -> html.Header:
    tabs = [html.A(tab.title(), href=path, **data(tab=tab)) for tab, path in TABS.items()]
    return html.Header(
        [
            html.H1([html.Img(src="assets/logo.svg", alt=""), "Commensura"]),
            html.Nav(tabs, id="tabs", className="tab-links", **aria(label="Tabs")),
            html.Span(className="spring"),
            html.Div(
                [html.Strong(id="table-name"), html.Span(id="table-size")], className="table-chip"
            ),
            button("Sample", "Go back to the sample", "button quiet", id="use-sample"),
            button("My file", "", "button quiet", id="use-own", hidden=True),
            invitation.layout(room),
            upload.picker(limits),
            export.layout(),
            button("", "Light or dark", "button icon", id="theme", **aria(label="Light or dark")),
        ],
        className="header",
    )


def describe(snapshot: Snapshot) -> Json:
    table = snapshot.study.table
    return {
        "name": table.name,
        "size": counted(table.rows, "row"),
        "isSample": snapshot.key == SAMPLE,
        "isShipped": snapshot.is_shipped,
    }
