"""The form that turns transactions into one row for each customer, and opens the result."""

from pathlib import PurePath

from dash import Dash, html
from flask import request

from clustering.editing.state import first_state
from clustering.exporting.delimited import csv_chunks
from clustering.jobs import Job
from clustering.reading.options import Reading
from clustering.signatures.guessing import guess_plan, with_signs
from clustering.signatures.plan import Plan
from clustering.signatures.summary import summarise
from clustering.source import Source
from clustering.table import Column, Form, Note
from clustering.wording import shortened
from components.cards import Card, Children, hint
from components.native import Input, Select, button
from components.scene import Json, Question, Scene
from components.upload import ONE_AT_A_TIME
from server.shelf import current_shelf

MOST_TICK_BOXES = 40
AMOUNT_OF = {"": "Work it out", "line": "Its own line", "order": "The whole order"}


class Planned(Question):
    plan: Plan


def draw(scene: Scene) -> Children:
    table = scene.study.table
    plan, columns = guess_plan(table), list(table.columns)
    numbers = [each for each in columns if each.kind == "numeric" and each.role != "id"]
    labels = [each for each in columns if each.kind != "date"]

    def choice(label: str, name: str, among: list[Column]) -> html.Label:
        offered = {"": "None"} if name != "customer" else {}
        offered |= {each.name: shortened(each.name, 30) for each in among}
        return html.Label([label, Select(label, offered, getattr(plan, name), name=name)])

    def ticks(legend: str, name: str, among: list[Column]) -> html.Fieldset:
        boxes = [
            html.Label(
                [
                    Input(
                        f"{legend} {each.name}", type="checkbox", name=name, defaultValue=each.name
                    ),
                    shortened(each.name, 24),
                ]
            )
            for each in among[:MOST_TICK_BOXES]
        ]
        return html.Fieldset([html.Legend(legend), *boxes], hidden=not among)

    period = Input(
        "Days in a period", name="period", inputMode="numeric", placeholder="Half of the file"
    )
    fields = [
        choice("One row for each", "customer", labels),
        choice("Date", "date", [each for each in columns if each.kind == "date"]),
        choice("Order number", "order", labels),
        choice("Amount, or unit price", "amount", numbers),
        html.Label(
            ["That amount is for", Select("That amount is for", AMOUNT_OF, "", name="amount_of")]
        ),
        choice("Times a quantity", "quantity", numbers),
        choice("Also per head of", "per", numbers),
        html.Label(["Days in a trend’s period", period]),
    ]
    actions = [
        button("Make the table", "", "button primary", id="summarise"),
        hint("Each row gets recency, frequency, value and trend. Undo brings the lines back."),
        button("Try it on synthetic transactions", "", "link", id="use-transactions"),
    ]
    return [
        html.Form(
            [
                html.Div(fields, className="file-settings"),
                ticks(
                    "Shares by",
                    "shares",
                    [
                        each
                        for each in columns
                        if each.levels and each.name not in (plan.customer, plan.order)
                    ],
                ),
                ticks("Total of", "sums", numbers),
                ticks("Mean of", "means", numbers),
                html.Div(actions, className="actions"),
            ]
        )
    ]


def _for_the_page(doubt: Note) -> Note:
    """Its choice is about the lines, which are no longer open."""
    is_in_form = doubt.choice and doubt.choice.setting in Plan.model_fields
    return Note(
        doubt.text + " To change that, undo and use the form." * bool(is_in_form), doubt.doubtful
    )


def make() -> Json:
    asked = Planned.checked(request.get_json())
    scene = asked.scene()
    plan = with_signs(asked.plan, scene.study.table)
    with ONE_AT_A_TIME:
        made = Job(summarise(scene.source.file(scene.state.work.reading), plan)).result()
        # In the dialect of the lines, so that an export opens in the same Excel.
        form = made.sheet.form if made.sheet.form.kind == "text" else Form()
        reading = Reading(
            encoding=form.encoding, separator=form.separator, header_row=1, extra_rows="keep"
        )
        for column in made.sheet.columns:
            role = made.roles.get(column.name)
            reading = reading.with_column(column.name, role=role, decimal=column.written)
        origin = (*map(Note, made.remarks), *(_for_the_page(each) for each in made.doubts))
        name = f"{PurePath(scene.study.table.name).stem} by {plan.customer}.csv"
        source = Source(b"".join(csv_chunks([made.sheet])), name, reading, origin)
        first_state(source)
    return {"table": current_shelf().add(source)}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/summarise", view_func=make, methods=["POST"])


CARD = Card(
    "signatures",
    "One row per customer",
    "For a file of transactions, or to group by store or town.",
    draw,
)
