"""One row a column: what it holds, its kind, its role, and how it is treated."""

from typing import Any

from dash import html

from commensura.clustering.base.wording import shortened
from commensura.clustering.recipes.recipe import Recipe, Variable
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table
from commensura.components.native import Bars, Select, aria, button, data
from commensura.page_state.views.summaries import summarise

KINDS = {
    "numeric": "Number",
    "nominal": "Category",
    "ordinal": "Ordered levels",
    "hierarchy": "Hierarchy",
    "date": "Date",
    "text": "Text",
}
ROLES = {"cluster": "Cluster on it", "profile": "Profile only", "id": "ID", "ignore": "Ignore"}
OUTLIERS = {"keep": "Keep", "cap": "Cap at 1%, 99%", "exclude": "Exclude past 3 sd"}
UNITS = {"": "Its own", **{letter: f"Shared {letter}" for letter in "ABCD"}}
DECIMALS = {"point": "1,234.5", "comma": "1.234,5"}
DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first"}
HEADINGS = {
    "Column": "",
    "Values": "",
    "Gaps": "Cells with no value",
    "Kind": "How differences in it are measured",
    "Written": "The decimal mark, or the order of day and month",
    "Role": "Only “Cluster on it” enters the distance",
    "Outliers": "Cap pulls extreme values in. Exclude leaves those customers without a segment.",
    "Scale": "Columns with the same letter share one scale, so a pound stays a pound among them",
}
HINT = "Give columns in the same unit a shared scale, and a pound stays a pound among them."


def draw(table: Table, recipe: Recipe) -> list[Any]:
    headings = [html.Th(title, title=hint, scope="col") for title, hint in HEADINGS.items()]
    rows = [row for each in table.columns for row in _rows(each, recipe.variable(each.name))]
    return [
        html.Div([html.H2("Columns"), html.P(HINT, className="hint")], className="card-head"),
        html.Div(html.Table([html.Thead(html.Tr(headings)), html.Tbody(rows)]), className="wide"),
    ]


def _rows(column: Column, variable: Variable) -> list[html.Tr]:
    name, summary = column.name, summarise(column)
    role = "cluster" if variable.on else "profile" if column.role == "cluster" else column.role

    def choice(what: str, choices: dict[str, str], value: str, **edit: str) -> Select:
        return Select(f"{what} of {name}", choices, value, **data(**edit))

    written = outliers = unit = None
    if column.written and (column.kind == "date" or column.usable):
        setting, choices = (
            ("date_order", DATE_ORDERS) if column.kind == "date" else ("decimal", DECIMALS)
        )
        written = choice("Spelling", choices, column.written, edit="read", setting=setting)
    if variable.on and column.can_have_outliers:
        outliers = choice("Outliers", OUTLIERS, variable.outliers, edit="outliers")
    if variable.on and column.kind == "numeric":
        unit = choice("Scale", UNITS, variable.unit, edit="unit")
    reason = "" if variable.on or column.role == "cluster" else column.reason
    cells = [
        [Bars(summary.counts), html.Span(summary.caption, title=summary.caption, className="hint")],
        f"{column.missing:,}" if column.missing else "",
        choice("Kind", KINDS, column.kind, edit="read", setting="kind"),
        written,
        choice("Role", ROLES, role, edit="role"),
        outliers,
        unit,
    ]
    heading = html.Th(
        [html.Span(shortened(name, 21), title=name), html.Span(reason, className="hint")],
        scope="row",
    )
    row = html.Tr([heading, *map(html.Td, cells)], **data(column=name, role=role))
    return [row, _order(column)] if column.kind == "ordinal" else [row]


def _order(column: Column) -> html.Tr:
    levels = [
        button(level, "", "chip", **data(edit="lower", value=level), **aria(label=f"Lower {level}"))
        for level in column.levels
    ]
    hint = html.Span("Lowest first. Click a level to move it down.", className="hint")
    cell = html.Td(html.Div([*levels, hint]), colSpan=len(HEADINGS))
    return html.Tr(cell, className="order", **data(column=column.name))
