"""The Export menu: every row with its segment, a report, the recipe and the model."""

from collections.abc import Callable, Iterable
from pathlib import PurePath

from dash import Dash, html
from flask import Response, abort, jsonify, request

from clustering.applying.model import model_text
from clustering.errors import InputError
from clustering.exporting.formats import FORMATS
from clustering.exporting.link import packed
from clustering.exporting.recipe_file import recipe_text
from clustering.exporting.report import report_html
from clustering.exporting.segmented import sheet_of
from clustering.robustness.firmness import firmness_job
from components.applying import drift_in, present_model, sql_in
from components.native import Input, data
from components.scene import Json, Question, Scene
from server.turns import TURNS

Download = Callable[[Scene], Iterable[bytes]]


def layout() -> html.Details:
    def item(title: str, hint: str) -> list[html.Span]:
        return [html.Span(title), html.Span(hint, className="hint")]

    picker = Input("Load a recipe", type="file", id="recipe-file", className="unseen")
    items = [
        html.Button(
            item(
                "CSV file", "Every row with its segment. Text such as =A1 or +49 30 gets ' in front"
            ),
            **data(export="csv"),
        ),
        html.Button(
            item("Excel workbook", "The same, with every cell unchanged"), **data(export="xlsx")
        ),
        html.Button(
            item("Report", "One printable page, with no customer’s row"), **data(export="report")
        ),
        html.Button(item("Picture", "The plots and sizes, as a PNG"), id="save-picture"),
        html.Button(item("Copy a link", "Opens this picture elsewhere"), id="copy-link"),
        html.Hr(),
        html.Button(item("Save the recipe", "Every choice, and no rows"), **data(export="recipe")),
        html.Label([picker, *item("Load a recipe", "Apply one to this file")]),
        html.Hr(),
        html.Button(item("Save the model", "To assign other files later"), **data(export="model")),
        html.A(item("SQL", "To assign rows inside your database"), href="apply"),
    ]
    return html.Details(
        [html.Summary("Export", className="button"), html.Div(items, className="menu card")],
        id="export",
        className="export",
    )


def downloads() -> html.Div:
    """Where assets/modules/downloads.mjs lists the files that are on their way."""
    return html.Div(id="downloads", className="downloads", role="status")


def _rows(ending: str) -> Download:
    return lambda scene: FORMATS[ending]([sheet_of(scene.study, scene.state.work)])


def _firmness(scene: Scene) -> Iterable[bytes]:
    work = scene.state.work
    firmness = TURNS.finish(firmness_job(scene.study, scene.now, work.latitude))
    return FORMATS["csv"]([sheet_of(scene.study, work, firmness=firmness)])


def _report(scene: Scene) -> Iterable[bytes]:
    state = scene.state
    return [report_html(scene.study, state.work, state.work.reference, TURNS.finish).encode()]


def _model(scene: Scene) -> Iterable[bytes]:
    return [model_text(present_model(scene, TURNS.finish)).encode()]


# The end of each file's name, and what makes its bytes.
DOWNLOADS: dict[str, tuple[str, Download]] = {
    **{ending: (f"segments.{ending}", _rows(ending)) for ending in FORMATS},
    "firmness": ("firmness.csv", _firmness),
    "report": ("report.html", _report),
    "recipe": ("recipe.json", lambda scene: [recipe_text(scene.state.work).encode()]),
    "model": ("model.json", _model),
    "sql": ("segments.sql", lambda scene: [sql_in(scene, TURNS.finish).encode()]),
    "applied": (
        "segments.csv",
        lambda scene: FORMATS["csv"]([drift_in(scene, TURNS.finish).sheet()]),
    ),
}


def describe(scene: Scene) -> Json:
    stem = PurePath(scene.study.table.name).stem
    endings = {what: ending for what, (ending, _) in DOWNLOADS.items()} | {"png": "segments.png"}
    return {what: f"{stem}-{ending}" for what, ending in endings.items()}


def export(what: str) -> Response:
    scene = Question.checked(request.get_json()).scene()
    if what == "link":
        if not scene.is_shipped:
            raise InputError("A link cannot carry your file. Save the recipe instead.")
        place = f"learn?lesson={scene.state.lesson.name}" if scene.state.lesson else "./"
        return jsonify(link=f"{place}#view={packed(scene.key, scene.state)}")
    if what not in DOWNLOADS:
        abort(404)
    return Response(DOWNLOADS[what][1](scene), mimetype="application/octet-stream")


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/export/<what>", view_func=export, methods=["POST"])
