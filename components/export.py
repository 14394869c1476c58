"""The Export menu: every row with its segment, the documents, the recipe and the model."""

from collections.abc import Callable, Iterable
from pathlib import PurePath

from dash import Dash, html
from flask import Response, abort, jsonify, request

from commensura.clustering.base.errors import InputError
from commensura.clustering.exporting.formats import FORMATS
from commensura.clustering.exporting.report import report_html
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.exporting.typing_search import typing_job
from commensura.clustering.exporting.typing_tool import typing_tool_xlsx
from commensura.clustering.exporting.workbook import segments_xlsx
from commensura.clustering.models.model import model_text
from commensura.clustering.recipes.recipe_file import recipe_text
from commensura.clustering.robustness.firmness import firmness_job
from commensura.components import menu
from commensura.components.applying import drift_in, present_model, sql_in
from commensura.components.delivering import chosen_rule
from commensura.components.native import Input, button, data
from commensura.components.snapshot import Json, Question, Snapshot
from commensura.page_state.link import packed
from commensura.server.scheduler import SCHEDULER

Download = Callable[[Snapshot], Iterable[bytes]]


def layout() -> html.Details:
    picker = Input("Load a recipe", type="file", id="recipe-file", className="unseen")
    rows = menu.section(
        "Every row, with its segment",
        button("CSV file", "For any program", **data(export="csv")),
        button("Excel workbook", "Every cell unchanged, and the profile", **data(export="xlsx")),
        html.P("In a CSV, text such as =A1 or +49 30 gets ' in front.", className="hint"),
    )
    to_show = menu.section(
        "To show others",
        button("Report or deck…", "For a manager", **data(opens="opening")),
        button("Picture", "The plots and sizes, as a PNG", id="save-picture"),
        button("Copy a link", "Opens this picture elsewhere", id="copy-link"),
        button("Handout", "The lesson steps shown, to print", id="save-handout", hidden=True),
    )
    to_assign = menu.section(
        "To assign new customers",
        button("Save the model", "To assign other files later", **data(export="model")),
        button("Typing tool…", "A segment from a few answers", **data(opens="typing")),
        html.A(
            "SQL", title="To assign rows inside your database", href="apply", className="button"
        ),
    )
    recipe = menu.section(
        "Every choice, and no rows",
        button("Save the recipe", "To repeat this work", **data(export="recipe")),
        html.Label([picker, "Load a recipe"], title="Apply one to this file", className="button"),
    )
    return menu.layout("export", "Export", [rows, to_show, to_assign, recipe])


def downloads() -> html.Div:
    """Where assets/panels/downloads.mjs lists the files that are on their way."""
    return html.Div(id="downloads", className="downloads", role="status")


def _rows(ending: str) -> Download:
    return lambda snapshot: FORMATS[ending]([sheet_of(snapshot.study, snapshot.state.analysis)])


def _firmness(snapshot: Snapshot) -> Iterable[bytes]:
    analysis = snapshot.state.analysis
    firmness = SCHEDULER.finish(firmness_job(snapshot.study, snapshot.now, analysis.ranges))
    return FORMATS["csv"]([sheet_of(snapshot.study, analysis, firmness=firmness)])


def _workbook(snapshot: Snapshot) -> Iterable[bytes]:
    return segments_xlsx(snapshot.study, snapshot.state.analysis, SCHEDULER.finish)


def _report(snapshot: Snapshot) -> Iterable[bytes]:
    return [report_html(snapshot.study, snapshot.state.analysis, SCHEDULER.finish).encode()]


def _deck(snapshot: Snapshot) -> Iterable[bytes]:
    # python-pptx is slow to load.
    from commensura.clustering.exporting.deck import deck_pptx

    return [deck_pptx(snapshot.study, snapshot.state.analysis, SCHEDULER.finish)]


def _typing_tool(snapshot: Snapshot) -> Iterable[bytes]:
    rule = chosen_rule(snapshot, SCHEDULER.finish(typing_job(snapshot.study, snapshot.now)))
    return [typing_tool_xlsx(snapshot.study, snapshot.state.analysis, rule)]


def _model(snapshot: Snapshot) -> Iterable[bytes]:
    return [model_text(present_model(snapshot, SCHEDULER.finish)).encode()]


# The end of each file's name, and what makes its bytes.
DOWNLOADS: dict[str, tuple[str, Download]] = {
    **{ending: (f"segments.{ending}", _rows(ending)) for ending in ("csv", "tsv")},
    "xlsx": ("segments.xlsx", _workbook),
    "firmness": ("firmness.csv", _firmness),
    "report": ("report.html", _report),
    "deck": ("deck.pptx", _deck),
    "typing-tool": ("typing-tool.xlsx", _typing_tool),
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
