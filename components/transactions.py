"""The form that turns transactions into one row for each customer, and opens the result."""

from dataclasses import replace
from pathlib import PurePath

from dash import Dash, html
from flask import request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Steps
from commensura.clustering.results.source import Source
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.guessing import guess_plan, unknown_roles
from commensura.clustering.tables.transactions.lines import gather
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.questions import UnansweredError
from commensura.clustering.tables.transactions.review import Review, review
from commensura.clustering.tables.transactions.summary import summarise
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.native import button
from commensura.components.snapshot import Json, Question, Snapshot
from commensura.components.transactions_form import PlanForm
from commensura.components.upload import ONE_AT_A_TIME
from commensura.page_state.state import first_state
from commensura.server.store import current_store


def _review(table: Table, plan: Plan) -> Steps[Review]:
    return review(plan, (yield from gather([table], plan)))


def draw(snapshot: Snapshot) -> Children:
    table, given, refusal = snapshot.study.table, snapshot.extras.plan, ""
    try:
        plan = guess_plan(table, given)
    except InputError as error:
        # The form stays, with what was chosen, so that it can be put right.
        plan, refusal = guess_plan(table), str(error)
    found = ready(snapshot.study.jobs.get(_review, table, plan))
    questions = [] if refusal else [*unknown_roles(table, plan, given), *found.questions]
    actions = [
        button("Make the table", "", "button primary", id="summarise"),
        hint("Each row gets recency, frequency, value and trend. Undo brings the lines back."),
        button("Try it on synthetic transactions", "", "link", id="use-transactions"),
    ]
    parts = PlanForm(table, plan, given, found, questions).parts()
    if refusal:
        parts.append(html.P(refusal, className="refusal"))
    return [html.Form([*parts, html.Div(actions, className="actions")])]


def make() -> Json:
    snapshot = Question.checked(request.get_json()).snapshot()
    table, given = snapshot.study.table, snapshot.extras.plan
    plan = guess_plan(table, given)
    if questions := unknown_roles(table, plan, given):
        raise UnansweredError(questions)
    with ONE_AT_A_TIME:
        made = Job(summarise(snapshot.source.file(snapshot.state.analysis.reading), plan)).result()
        file = made.file(f"{PurePath(table.name).stem} by {plan.customer}.csv")
        origin = tuple(replace(note, choice=None) for note in made.notes)
        source = Source(
            made.arrow, file.name, file.reading, origin, made.plan, file.limits, file.form
        )
        first_state(source)
    return {"table": current_store().add(source)}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/summarise", view_func=make, methods=["POST"])


CARD = Card(
    "transactions",
    "One row per customer",
    "For a file of transactions, or to group by store or town.",
    draw,
    follows=("plan",),
)
