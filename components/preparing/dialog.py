"""The dialog that writes a new column or a filter. assets/panels/preparing.mjs fills it in."""

from dataclasses import asdict

from dash import Dash, html
from flask import request

from commensura.components.native import Input, aria, button, data
from commensura.components.snapshot import Json, Question
from commensura.page_state.drafts.columns import WAYS
from commensura.page_state.drafts.draft import Draft, preview_of


class DraftQuestion(Question):
    draft: Draft


def opener(text: str, way: str, editing: str = "", look: str = "link", of: str = "") -> html.Button:
    name = aria(label=f"{text} {of}") if of else {}
    return button(text, "", look, **data(drafts=way, editing=editing), **name)


def layout() -> html.Dialog:
    ways = [button(way.title, "", **data(way=name)) for name, way in WAYS.items()]
    formula = html.Textarea(id="draft-formula", rows="2", spellCheck="false")
    parts = [
        html.H2(id="draft-title"),
        html.Div(ways, id="draft-ways", className="joined", role="group", **aria(label="Kind")),
        html.Div(id="draft-fields", className="draft-fields"),
        html.Label([html.Span(id="draft-formula-label"), formula]),
        html.Div(id="draft-completions", className="draft-completions"),
        html.Div(id="draft-result", className="draft-result", **aria(live="polite")),
        html.Div(
            [
                html.Label(
                    [
                        html.Span(id="draft-name-label"),
                        Input("Name", id="draft-name", inputMode="text"),
                    ]
                ),
                html.Label(["Use", html.Select(id="draft-use")]),
                html.Span(className="spring"),
                button("Cancel", "", id="draft-cancel"),
                html.Button(id="draft-submit", type="submit", className="button primary"),
            ],
            className="draft-foot",
        ),
    ]
    return html.Dialog(
        html.Form(parts), id="draft", className="draft card", **aria(labelledby="draft-title")
    )


def preview() -> Json:
    question = DraftQuestion.checked(request.get_json())
    snapshot = question.snapshot()
    found = preview_of(snapshot.study.table, snapshot.state.analysis, question.draft)
    return asdict(found) | {
        # As pairs, since JSON's objects lose their order.
        "formulas": list(found.formulas.items()),
        "edit": found.edit and found.edit.model_dump(),
    }


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/draft", view_func=preview, methods=["POST"])
