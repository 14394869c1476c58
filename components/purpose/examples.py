"""Weights from examples: one question at a time, or two customers that the user picks."""

import json

from dash import html

from commensura.clustering.base.wording import counted
from commensura.clustering.choosing.examples import (
    MOST_JUDGEMENTS,
    Agreed,
    deciding_variables,
)
from commensura.clustering.tables.table import Table
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.native import Input, aria, button, data
from commensura.components.snapshot import Snapshot
from commensura.page_state.judging import Judging

MOST_VALUES = 5


def pair_layout() -> html.Div:
    boxes = [
        Input(f"{place} customer", type="search", placeholder="ID, or click a point")
        for place in ("First", "Second")
    ]
    marks = [
        button("Alike", "They belong in one segment", **data(mark="alike")),
        button("Different", "They belong in different segments", **data(mark="different")),
    ]
    return html.Div([html.Span("Or mark a pair"), *boxes, *marks], id="pair", className="pair")


def draw(snapshot: Snapshot) -> Children:
    judging = Judging.of(snapshot.study, snapshot.state)
    agreed = ready(judging.job)
    actions = [button("Skip", "I can’t say (↓)", "link", **data(edit="skip", key="ArrowDown"))]
    if judging.judgements:
        actions += [
            button("Take back", "Forget the last answer", "link", **data(edit="take-back")),
            button("Clear", "Forget every answer", "link", **data(edit="take-back", value="all")),
        ]
    is_full = len(judging.judgements) >= MOST_JUDGEMENTS
    asked = hint("No more answers can be used.") if is_full else _question(judging, agreed)
    head = [
        html.H2("Which is more like the one in the middle?"),
        html.P(_tally(judging, agreed), className="hint", role="status"),
        html.Div(actions, className="actions"),
    ]
    return [html.Div(head, className="asked"), asked]


def _tally(judging: Judging, agreed: Agreed) -> str:
    if not judging.judgements:
        return "Click it, or press ← or →. The weights will follow."
    honoured = agreed.honoured if judging.is_followed else agreed.honoured_before
    text = f"These weights honour {honoured} of your {counted(len(judging.judgements), 'answer')}."
    if honoured == agreed.honoured_before:
        return text
    return f"{text} The old ones honour {agreed.honoured_before}."


def _question(judging: Judging, agreed: Agreed) -> html.Div:
    question = agreed.questions[judging.skipped % len(agreed.questions)]
    table, (first, left, right) = judging.study.table, question
    space = judging.study.space(judging.start)
    names = deciding_variables(space, agreed.plausible, question, MOST_VALUES)

    def choice(row: int, other: int, key: str, arrow: str) -> html.Button:
        rows = json.dumps([str(each) for each in (first, row, other)])
        return html.Button(
            [html.Kbd(arrow, **aria(hidden="true")), *_customer(table, row, names)],
            type="button",
            className="example",
            **data(edit="judge", setting="nearer", values=rows, key=key),
            **aria(keyshortcuts=key),
        )

    return html.Div(
        [
            choice(left, right, "ArrowLeft", "←"),
            html.Div(_customer(table, first, names), className="example"),
            choice(right, left, "ArrowRight", "→"),
        ],
        className="question",
    )


def _customer(table: Table, row: int, names: list[str]) -> Children:
    parts: Children = [html.Strong(table.title_of(row))]
    for column in table.require(names):
        parts += [html.Span(column.shown, title=column.shown), html.Span(column.text_at(row))]
    return parts


CARD = Card("examples", "Weights from examples", "", draw, order=0)
