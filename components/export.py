"""The Export menu: every row with its segment, the picture, and the recipe."""

from pathlib import PurePath

from dash import Dash, html
from flask import Response, abort, jsonify, request

from clustering.errors import InputError
from clustering.exporting.formats import FORMATS
from clustering.exporting.link import packed
from clustering.exporting.recipe_file import recipe_text
from clustering.exporting.sheet import sheet_of
from clustering.robustness.firmness import firmness_job
from components.native import Input, data
from components.scene import Json, Question, Scene


def layout() -> html.Details:
    def item(title: str, hint: str) -> list[html.Span]:
        return [html.Span(title), html.Span(hint, className="hint")]

    picker = Input("Load a recipe", type="file", id="recipe-file", className="unseen")
    items = [
        html.Button(item("CSV file", "Every row as typed, with its segment"), **data(export="csv")),
        html.Button(item("Excel workbook", "The same, as xlsx"), **data(export="xlsx")),
        html.Button(item("Picture", "The plots and sizes, as a PNG"), id="save-picture"),
        html.Button(item("Copy a link", "Opens this picture elsewhere"), id="copy-link"),
        html.Hr(),
        html.Button(item("Save the recipe", "Every choice, and no rows"), **data(export="recipe")),
        html.Label([picker, *item("Load a recipe", "Apply one to this file")]),
    ]
    return html.Details(
        [html.Summary("Export", className="button"), html.Div(items, className="menu card")],
        id="export",
        className="export",
    )


def describe(scene: Scene) -> Json:
    stem = PurePath(scene.study.table.name).stem
    endings = {each: f"segments.{each}" for each in (*FORMATS, "png")}
    endings |= {"recipe": "recipe.json", "firmness": "firmness.csv"}
    return {what: f"{stem}-{ending}" for what, ending in endings.items()}


def export(what: str) -> Response:
    scene = Question.checked(request.get_json()).scene()
    if what == "link":
        if not scene.is_shipped:
            raise InputError("A link cannot carry your file. Save the recipe instead.")
        place = f"learn?lesson={scene.state.lesson.name}" if scene.state.lesson else "./"
        return jsonify(link=f"{place}#view={packed(scene.key, scene.state)}")
    if what == "recipe":
        return Response(recipe_text(scene.state.work), mimetype="application/octet-stream")
    if what == "firmness":
        firmness = firmness_job(scene.study, scene.now, scene.state.work.latitude).result()
        chunks = FORMATS["csv"](sheet_of(scene.comparison, scene.state.work, firmness=firmness))
        return Response(chunks, mimetype="application/octet-stream")
    if what not in FORMATS:
        abort(404)
    return Response(
        FORMATS[what](sheet_of(scene.comparison, scene.state.work)),
        mimetype="application/octet-stream",
    )


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/export/<what>", view_func=export, methods=["POST"])
