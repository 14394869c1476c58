"""One row a column: its label, its values, its unit and its role. The rest unfolds."""

from collections.abc import Iterator
from typing import Any

from dash import html

from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.wording import counted
from commensura.clustering.recipes.recipe import Recipe, Variable
from commensura.clustering.tables.answers.word_scales import answers_in
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.options import LONGEST_UNIT, ColumnReading
from commensura.clustering.tables.table import Table
from commensura.components.native import Bars, Select, TextBox, aria, button, data
from commensura.components.preparing.dialog import opener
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
SCALES = {"": "Its own", **{letter: f"Shared {letter}" for letter in "ABCD"}}
DECIMALS = {"point": "1,234.5", "comma": "1.234,5"}
DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first"}
CELLS = {"meant": "As meant", "as-typed": "As typed"}
HEADINGS = ("Column", "Unit", "Values", "Role", "Settings")
HINTS = {
    "Kind": "How differences in it are measured",
    "Spelling": "The decimal mark, or the order of day and month",
    "Answers": "As typed, no scale, code for no answer or list of options is read into them",
    "Outliers": "Cap pulls extreme values in. Exclude leaves those customers without a segment.",
    "Scale": "Columns with the same letter share one scale, so a pound stays a pound among them",
}


def draw(table: Table, recipe: Recipe, unfolded: str) -> list[Any]:
    """New columns come first, where they can be seen arriving."""
    formulas = {each.name: each.formula for each in table.reading.derived}
    rows = []
    for column in sorted(table.columns, key=lambda each: each.name not in formulas):
        variable, formula = recipe.variable(column.name), formulas.get(column.name)
        codes = ", ".join(table.reading.of(column.name).missing)
        rows.append(_row(column, variable, formula, codes, column.name == unfolded))
        if column.name == unfolded:
            asked = table.reading.of(column.name)
            rows.append(_settings(column, variable, asked, column.name in table.as_read))
    in_use = f"{len(recipe.in_use)} of {len(table.columns)} make the segments."
    head = [
        html.H2("Columns"),
        html.P(f"{in_use} Type over a name to label it.", className="hint"),
        opener("New column", "sum", look="button primary"),
    ]
    headings = html.Thead(html.Tr([html.Th(title, scope="col") for title in HEADINGS]))
    return [
        html.Div(head, className="card-head"),
        html.Div(html.Table([headings, html.Tbody(rows)]), className="wide"),
    ]


def _row(
    column: Column, variable: Variable, formula: str | None, codes: str, is_unfolded: bool
) -> html.Tr:
    name, shown, summary = column.name, column.shown, summarise(column)
    role = "cluster" if variable.on else "profile" if column.role == "cluster" else column.role
    reason = "" if variable.on or column.role == "cluster" else str(column.reason)
    reason = "" if reason == KINDS[column.kind].lower() else reason
    question = column.question if column.question != shown else ""
    about = " · ".join(filter(None, [column.label and name, question, formula and f"= {formula}"]))
    label = TextBox(f"Label of {name}", shown, maxLength=LONGEST_NAME, **data(edit="label"))
    heading = [label, html.Span(about or reason, title=about or reason, className="hint")]
    unit = None
    if column.kind == "numeric" and column.role != "id":
        edit = data(edit="measure")
        unit = TextBox(
            f"Unit of {shown}", column.unit, maxLength=LONGEST_UNIT, placeholder="–", **edit
        )
    caption = " · ".join(filter(None, [summary.caption, *_remarks(column, variable, codes)]))
    values = [Bars(summary.counts), html.Span(caption, title=caption, className="hint")]
    actions = [
        button(
            KINDS[column.kind],
            "Kind, outliers, scale and codes for no answer",
            "link unfolds",
            **data(unfolds=name),
            **aria(label=f"{KINDS[column.kind]}: settings of {shown}"),
            **aria(expanded=str(is_unfolded).lower()),
        )
    ]
    if formula:
        remove = button(
            "Remove", "", "link", **data(edit="underive"), **aria(label=f"Remove {shown}")
        )
        actions += [opener("Edit", "formula", name, of=shown), remove]
    cells = [unit, html.Div(values), Select(f"Role of {shown}", ROLES, role, **data(edit="role"))]
    return html.Tr(
        [html.Th(heading, scope="row"), *map(html.Td, [*cells, html.Div(actions)])],
        **data(column=name, role=role),
    )


def _remarks(column: Column, variable: Variable, codes: str) -> Iterator[str]:
    """So that no setting acts unseen while it is folded away."""
    if column.missing:
        yield counted(column.missing, "gap")
    if codes:
        yield f"no answer: {codes}"
    if variable.on and variable.outliers != "keep":
        yield "capped" if variable.outliers == "cap" else "outliers excluded"
    if variable.on and variable.unit:
        yield f"shared scale {variable.unit}"


def _settings(column: Column, variable: Variable, asked: ColumnReading, is_read: bool) -> html.Tr:
    """A column that was made, not read, has no codes and no spelling."""

    def choice(what: str, choices: dict[str, str], value: str, **edit: str) -> html.Label:
        select = Select(f"{what} of {column.shown}", choices, value, **data(**edit))
        return html.Label([what, select], title=HINTS[what])

    kind = "ordinal" if column.coding.lacks_order else column.kind
    parts = [choice("Kind", KINDS, kind, edit="read", setting="kind")]
    if is_read and column.written and (column.kind == "date" or column.usable):
        setting, choices = (
            ("date_order", DATE_ORDERS) if column.kind == "date" else ("decimal", DECIMALS)
        )
        parts.append(choice("Spelling", choices, column.written, edit="read", setting=setting))
    if variable.on and column.can_have_outliers:
        parts.append(choice("Outliers", OUTLIERS, variable.outliers, edit="outliers"))
    if variable.on and column.kind == "numeric":
        parts.append(choice("Scale", SCALES, variable.unit, edit="unit"))
    coding = column.coding
    if is_read and (coding.codes or coding.wordings or coding.options or asked.cells != "meant"):
        parts.append(choice("Answers", CELLS, asked.cells, edit="read", setting="cells"))
    if is_read:
        example = {"numeric": "-99, 999", "date": "1900-01-01"}.get(column.kind, "unknown, other")
        title = "Codes for no answer"
        box = TextBox(
            f"{title} in {column.shown}",
            ", ".join(asked.missing),
            placeholder=f"Such as {example}",
            **data(edit="codes"),
        )
        parts.append(html.Label([title, box]))
    lines = [html.Div(parts, className="setting-line")]
    if column.kind == "ordinal":
        lines.append(_order(column))
    elif coding.lacks_order:
        lines.append(order_asked(column, asked))
    cell = html.Td(lines, colSpan=len(HEADINGS))
    return html.Tr(cell, className="column-settings", **data(column=column.name))


def _order(column: Column) -> html.Div:
    levels = [
        button(level, "", "chip", **data(edit="lower", value=level), **aria(label=f"Lower {level}"))
        for level in column.levels
    ]
    hint = html.Span("Lowest first. Click a level to move it down.", className="hint")
    return html.Div([*levels, hint], className="order")


def order_asked(column: Column, asked: ColumnReading) -> html.Div:
    """Each click gives a level the next place."""
    places = {level: place for place, level in enumerate(asked.order_so_far, 1)}
    levels = [
        button(
            f"{places[level]}. {level}" if level in places else level,
            "",
            "chip",
            **data(edit="place", value=level),
            **aria(pressed=str(level in places).lower()),
        )
        for level in answers_in(column)
    ]
    hint = html.Span("Click them from lowest to highest.", className="hint")
    return html.Div([*levels, hint], className="order", **data(column=column.name))
