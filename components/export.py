"""The Export menu: every row with its segment, a report, the recipe and the model."""

from collections.abc import Callable, Iterable
from pathlib import PurePath

from dash import Dash, html
from flask import Response, abort, jsonify, request

from commensura.clustering.base.errors import InputError
from commensura.clustering.exporting.formats import FORMATS
from commensura.clustering.exporting.report import report_html
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.models.model import model_text
from commensura.clustering.recipes.recipe_file import recipe_text
from commensura.clustering.robustness.firmness import firmness_job
from commensura.components import menu
from commensura.components.applying import drift_in, present_model, sql_in
from commensura.components.native import Input, data
from commensura.components.snapshot import Json, Question, Snapshot
from commensura.page_state.link import packed
from commensura.server.scheduler import SCHEDULER

Download = Callable[[Snapshot], Iterable[bytes]]


def layout() -> html.Details:
    picker = Input("Load a recipe", type="file", id="recipe-file", className="unseen")
    items = [
        html.Button(
            menu.item(
                "CSV file", "Every row with its segment. Text such as =A1 or +49 30 gets ' in front"
            ),
            **data(export="csv"),
        ),
        html.Button(
            menu.item("Excel workbook", "The same, with every cell unchanged"),
            **data(export="xlsx"),
        ),
        html.Button(
            menu.item("Report", "One printable page, with no customer’s row"),
            **data(export="report"),
        ),
        html.Button(menu.item("Picture", "The plots and sizes, as a PNG"), id="save-picture"),
        html.Button(menu.item("Copy a link", "Opens this picture elsewhere"), id="copy-link"),
        html.Hr(),
        html.Button(
            menu.item("Save the recipe", "Every choice, and no rows"), **data(export="recipe")
        ),
        html.Label([picker, *menu.item("Load a recipe", "Apply one to this file")]),
        html.Hr(),
        html.Button(
            menu.item("Save the model", "To assign other files later"), **data(export="model")
        ),
        html.A(menu.item("SQL", "To assign rows inside your database"), href="apply"),
    ]
    return menu.layout("export", "Export", items)


def downloads() -> html.Div:
    """Where assets/panels/downloads.mjs lists the files that are on their way."""
    return html.Div(id="downloads", className="downloads", role="status")


def _rows(ending: str) -> Download:
    return lambda snapshot: FORMATS[ending]([sheet_of(snapshot.study, snapshot.state.analysis)])


def _firmness(snapshot: Snapshot) -> Iterable[bytes]:
    analysis = snapshot.state.analysis
    firmness = SCHEDULER.finish(firmness_job(snapshot.study, snapshot.now, analysis.ranges))
    return FORMATS["csv"]([sheet_of(snapshot.study, analysis, firmness=firmness)])


def _report(snapshot: Snapshot) -> Iterable[bytes]:
    state = snapshot.state
    return [
        report_html(
            snapshot.study, state.analysis, state.analysis.reference, SCHEDULER.finish
        ).encode()
    ]


def _model(snapshot: Snapshot) -> Iterable[bytes]:
    return [model_text(present_model(snapshot, SCHEDULER.finish)).encode()]


# The end of each file's name, and what makes its bytes.
DOWNLOADS: dict[str, tuple[str, Download]] = {
    **{ending: (f"segments.{ending}", _rows(ending)) for ending in FORMATS},
    "firmness": ("firmness.csv", _firmness),
    "report": ("report.html", _report),
    "recipe": ("recipe.json", lambda snapshot: [recipe_text(snapshot.state.analysis).encode()]),
    "model": ("model.json", _model),
    "sql": ("segments.sql", lambda snapshot: [sql_in(snapshot, SCHEDULER.finish).encode()]),
    "applied": (
        "segments.csv",
        lambda snapshot: FORMATS["csv"]([drift_in(snapshot, SCHEDULER.finish).sheet()]),
    ),
}


def describe(snapshot: Snapshot) -> Json:
    stem = PurePath(snapshot.study.table.name).stem
    endings = {what: ending for what, (ending, _) in DOWNLOADS.items()} | {"png": "segments.png"}
    return {what: f"{stem}-{ending}" for what, ending in endings.items()}


def export(what: str) -> Response:
    snapshot = Question.checked(request.get_json()).snapshot()
    if what == "link":
        if not snapshot.is_shipped:
            raise InputError("A link cannot carry your file. Save the recipe instead.")
        place = f"learn?lesson={snapshot.state.lesson.name}" if snapshot.state.lesson else "./"
        return jsonify(link=f"{place}#view={packed(snapshot.key, snapshot.state)}")
    if what not in DOWNLOADS:
        abort(404)
    return Response(DOWNLOADS[what][1](snapshot), mimetype="application/octet-stream")


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/export/<what>", view_func=export, methods=["POST"])
