"""The name of the app and of the table, and the ways in and out."""

from dash import html

from commensura.clustering.base.limits import Limits
from commensura.clustering.base.wording import counted
from commensura.components import export, invitation, menu, upload
from commensura.components.native import aria, button, data
from commensura.components.snapshot import Json, Snapshot
from commensura.server.room import Room
from commensura.server.store import SAMPLE, current_store

TABS = {
    "data": "data",
    "explore": "./",
    "compare": "compare",
    "segments": "segments",
    "robustness": "robustness",
    "apply": "apply",
    "learn": "learn",
}


def layout(room: Room | None, limits: Limits) -> html.Header:
    tabs = [html.A(tab.title(), href=path, **data(tab=tab)) for tab, path in TABS.items()]
    return html.Header(
        [
            html.H1([html.Img(src="assets/logo.svg", alt=""), html.Span("Commensura")]),
            html.Nav(tabs, id="tabs", className="tab-links", **aria(label="Tabs")),
            html.Span(className="spring"),
            invitation.layout(room),
            upload.picker(limits),
            _file_menu(),
            export.layout(),
            button("", "Light or dark", "button icon", id="theme", **aria(label="Light or dark")),
        ],
        className="header",
    )


def _file_menu() -> html.Details:
    items = [
        html.Button(menu.item("Open a file", "Or drop one anywhere on the page"), id="pick-file"),
        html.Button(menu.item("Sample", "Go back to the synthetic customers"), id="use-sample"),
        html.Button(menu.item("Survey sample", "Try a synthetic questionnaire"), id="use-survey"),
        html.Button(menu.item("My file", ""), id="use-own", hidden=True),
        html.Button(
            menu.item("Remove my data", "Forget your files and their settings"),
            id="forget",
            hidden=True,
        ),
    ]
    return menu.layout("files", [html.Strong(id="table-name"), html.Span(id="table-size")], items)


def describe(snapshot: Snapshot) -> Json:
    table = snapshot.study.table
    rows = counted(table.file_rows, "row")
    return {
        "name": table.name,
        "size": rows if table.rows == table.file_rows else f"{table.rows:,} of {rows}",
        "isSample": snapshot.key == SAMPLE,
        "isShipped": snapshot.is_shipped,
        "isOwn": current_store().is_own_file(snapshot.key),
    }
