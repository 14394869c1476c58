"""Where the panels stand."""

from importlib.resources import files

import plotly
from dash import Dash, dcc, html
from flask import Response, send_file

from commensura.clustering.base.limits import Limits
from commensura.components import (
    apply_tab,
    background,
    compare_tab,
    copying,
    customer,
    data_tab,
    delivering,
    export,
    following,
    handout,
    header,
    headline,
    invitation,
    leading,
    learn,
    lesson,
    messages,
    movers,
    notes,
    opinions,
    own_lesson,
    purpose,
    robustness_tab,
    segments,
    segments_tab,
    settings,
    stage,
    transactions,
    upload,
    weights,
)
from commensura.components.native import aria
from commensura.components.own_lesson import editor
from commensura.server.room import Room

PLOTLY_SCRIPT = f"plotly-{plotly.__version__}.js"
INDEX = """<!DOCTYPE html>
<html lang="en">
<head>
{%metas%}<title>{%title%}</title>
<link rel="icon" href="assets/logo.svg">{%css%}
</head>
<body>{%app_entry%}{%config%}{%scripts%}{%renderer%}</body>
</html>"""


def layout(room: Room | None, limits: Limits) -> html.Div:
    controls = html.Aside(
        [settings.layout(), weights.layout(), *opinions.opener(room)],
        className="controls",
        **aria(label="Controls"),
    )
    explore = html.Main(
        [
            following.waiting_line(),
            lesson.layout(),
            headline.layout(),
            purpose.layout(),
            html.Div([stage.layout(), segments.layout()], className="picture-row"),
            notes.layout(),
            movers.layout(),
        ],
        id="explore",
        className="tab-page",
    )
    overlays = [customer.layout(), upload.layout(), messages.layout(), export.downloads()]
    return html.Div(
        [
            header.layout(room, limits),
            controls,
            explore,
            compare_tab.layout(),
            segments_tab.layout(),
            robustness_tab.layout(),
            apply_tab.layout(),
            data_tab.layout(),
            learn.layout(),
            *overlays,
            invitation.dialog(room),
            following.way_back(),
            copying.layout(),
            editor.bar(),
            editor.dialog(),
            *delivering.dialogs(),
            *opinions.dialogs(room),
            dcc.Store(id="table-opened"),
        ],
        id="page",
        className="page",
    )


def register(app: Dash) -> None:
    @app.server.get(f"/{PLOTLY_SCRIPT}")  # type: ignore[untyped-decorator]
    def plotly_script() -> Response:
        return send_file(str(files("plotly") / "package_data/plotly.min.js"), max_age=31_536_000)

    for panel in (
        settings,
        weights,
        stage,
        customer,
        movers,
        upload,
        data_tab,
        export,
        background,
        transactions,
        leading,
        handout,
        opinions,
        own_lesson,
    ):
        panel.register(app)
