"""Where the user names an outcome and a value."""

from dash import Dash, Output, html

from commensura.clustering.results.aims import can_be_outcome, can_be_value
from commensura.clustering.tables.column import Column
from commensura.components.native import aria, button, data, options
from commensura.components.snapshot import TABLE_OPENED, Json, opened_table
from commensura.page_state.views.captions import told_apart

LONGEST_OPTION = 40


def layout() -> html.Details:
    finders = [
        button("By outcome", "The weights that best tell the outcome apart", id="learn-weights"),
        button("By examples", "Say which customers are alike", id="give-examples"),
    ]
    fields = [
        html.Label("Outcome", htmlFor="target"),
        html.Select(id="target", **data(edit="outcome"), **aria(describedby="about-aims")),
        html.Label("Value", htmlFor="value"),
        html.Select(id="value", **data(edit="value"), **aria(describedby="about-aims")),
        html.P(
            "An outcome is what they should tell apart, like churn. A value adds up, like spend.",
            id="about-aims",
            className="hint",
        ),
        html.Div(
            [html.Span("Weights", id="finders-label"), html.Div(finders)],
            id="finders",
            role="group",
            **aria(labelledby="finders-label"),
        ),
    ]
    return html.Details(
        [html.Summary("What are the segments for?"), html.Div(fields)], id="aims", className="aims"
    )


def choices(opened: Json) -> tuple[list[html.Option | html.Optgroup], list[html.Option]]:
    columns = opened_table(opened).columns
    outcomes = [each for each in columns if can_be_outcome(each)]
    kinds = {
        "Yes or no": [each for each in outcomes if each.is_two_valued],
        "Numbers": [each for each in outcomes if not each.is_two_valued],
    }
    groups = [html.Optgroup(_options(each), label=kind) for kind, each in kinds.items() if each]
    if others := [each for each in columns if each.can_be_outcome and each not in outcomes]:
        groups.append(html.Optgroup(_options(others), label="Categories", id="for-a-tree"))
    nothing = html.Option("None", value="")
    return [nothing, *groups], [nothing, *_options(list(filter(can_be_value, columns)))]


def _options(columns: list[Column]) -> list[html.Option]:
    return options(told_apart({each.name: each.shown for each in columns}, LONGEST_OPTION))


def register(app: Dash) -> None:
    outputs = Output("target", "children"), Output("value", "children")
    app.callback(*outputs, TABLE_OPENED, prevent_initial_call=True)(choices)
