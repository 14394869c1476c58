"""One row a variable: on or off, its weight, its share of the distance and its exchange rate."""

from typing import Any

from dash import Dash, Output, html

from commensura.clustering.base.wording import amount, percent, shortened
from commensura.clustering.recipes.slider import STEPS
from commensura.clustering.results.exchange import (
    around_amount,
    choose_reference,
    exchange_rates,
    one_unit,
    where_it_holds,
)
from commensura.clustering.tables.column import Column
from commensura.components.native import Input, aria, button, data
from commensura.components.snapshot import TABLE_OPENED, Json, Snapshot, opened_table

SEARCHABLE_FROM = 12


def layout() -> html.Section:
    return html.Section(
        [
            html.Div(
                [
                    html.H2("Weights"),
                    button("All ×1", "Put every weight back to 1", "link", **data(edit="level")),
                    html.Span("Share of distance", className="hint"),
                ],
                className="weights-head",
            ),
            html.Div(id="variables", className="variables"),
            html.P(
                "Strips show how many would leave the baseline.",
                id="strip-key",
                className="strip-key hint",
            ),
            html.Label(
                ["Exchange rates in", html.Select(id="reference", **data(edit="reference"))],
                className="reference",
            ),
        ],
        className="weights",
    )


def variable_list(opened: Json) -> html.Div:
    columns = opened_table(opened).columns
    usable = [column for column in columns if column.usable]
    groups: dict[str, list[Any]] = {
        "": [_row(column) for column in usable if column.role == "cluster"],
        "Other columns": [_row(column) for column in usable if column.role != "cluster"],
        "Left out": [_left_out(column) for column in columns if not column.usable],
    }
    children: list[Any] = []
    if len(usable) >= SEARCHABLE_FROM:
        children.append(
            Input("Find a variable", type="search", id="find", placeholder="Find a variable")
        )
    for title, rows in groups.items():
        children += [html.H3(title)] * bool(title and rows) + rows
    return html.Div(children, key=opened["edition"], **data(edition=opened["edition"]))


def _row(column: Column) -> html.Div:
    name = column.name
    switch = Input(f"Use {name}", type="checkbox", **data(edit="on"))
    log = button(
        "log",
        "Take the logarithm, which tames a long tail",
        "chip",
        hidden=column.kind != "numeric",
        **data(edit="log"),
        **aria(label=f"Take the log of {name}"),
    )
    slider = Input(
        f"Weight of {name}",
        type="range",
        role="slider",
        min=-STEPS,
        max=STEPS,
        defaultValue=0,
    )
    typed = Input(f"Type the weight of {name}", inputMode="decimal", **data(edit="weight"))
    rate = [
        html.Span(f"{one_unit(column)} ="),
        html.Span(className="before"),
        Input(f"Exchange rate of {name}", inputMode="decimal", **data(edit="rate")),
        html.Span(className="after"),
    ]
    return html.Div(
        [
            html.Label([switch, html.Span(shortened(name, 23))], className="name", title=name),
            html.Span(column.reason, className="reason hint"),
            log,
            html.Span(className="share"),
            slider,
            html.Label(["×", typed], className="typed"),
            html.Div(className="strip", **aria(hidden="true")),
            html.Div(rate, className="rate"),
            html.Div("The others are priced in this", className="yardstick"),
        ],
        className="variable",
        **data(column=name),
    )


def _left_out(column: Column) -> html.P:
    return html.P(
        [html.Span(column.name, title=column.name), html.Span(column.reason, className="hint")],
        className="left-out",
    )


def describe(snapshot: Snapshot) -> Json:
    now = snapshot.comparison.now
    reference = choose_reference(now, snapshot.state.analysis.reference)
    rates = exchange_rates(now, reference)
    before, after = around_amount(snapshot.study.table[reference])
    rows = [
        {
            "column": each.column,
            "weight": amount(each.weight).replace(",", ""),
            "share": percent(now.shares[each.column]),
            "rate": amount(rates[each.column]),
            "after": after + where_it_holds(now, each.column, reference),
        }
        for each in now.recipe.in_use
    ]
    return {"rows": rows, "before": before, "reference": reference, "inUse": list(now.space.scales)}


def register(app: Dash) -> None:
    app.callback(Output("variables", "children"), TABLE_OPENED, prevent_initial_call=True)(
        variable_list
    )
