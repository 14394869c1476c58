"""The name of the app and of the table, and the ways in and out."""

from dash import html

from clustering.wording import counted
from components import upload
from components.native import aria, button
from components.scene import Json, Scene
from server.shelf import current_shelf


def layout() -> html.Header:
    return html.Header(
        [
            html.H1([html.Img(src="assets/logo.svg", alt=""), "Commensura"]),
            html.Div(
                [html.Strong(id="table-name"), html.Span(id="table-size")], className="table-chip"
            ),
            upload.picker(),
            button("Use the sample", "Go back to the sample", "button quiet", id="use-sample"),
            html.Span(className="spring"),
            button("Save picture", "Download the plots as a PNG", id="save-picture"),
            button("", "Light or dark", "button icon", id="theme", **aria(label="Light or dark")),
        ],
        className="header",
    )


def describe(scene: Scene) -> Json:
    table = scene.study.table
    return {
        "name": table.name,
        "size": counted(table.rows, "row"),
        "isSample": scene.study is current_shelf().sample,
    }
