"""What was read and assumed, with a way to overrule each part."""

import codecs
from typing import Any

from dash import html

from commensura.clustering.base.codes import SEPARATOR_NAMES, Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.sentences import offer
from commensura.clustering.base.wording import counted
from commensura.clustering.tables.coding import PLAIN
from commensura.clustering.tables.labels import naming_in
from commensura.clustering.tables.table import Form, Table
from commensura.components.columns import order_asked
from commensura.components.native import Select, button, data
from commensura.components.notes import text_of

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
    "mac-roman": "Mac Western",
}
EXTRA_ROWS = {
    "skip": "Skip when certain",
    "skip-doubtful": "Skip doubtful ones too",
    "keep": "Keep as customers",
}
ANSWERS = {"meant": "As meant", "keep-codes": "Keep codes such as −99", "as-typed": "As typed"}


def layout() -> html.Details:
    head = [html.H2("How it was read"), html.Span(id="account-size", className="hint")]
    return html.Details(
        [html.Summary(head, className="card-head"), html.Div(id="account")],
        className="account card",
    )


def size(table: Table) -> str:
    file = table.as_read
    return f"{counted(file.rows, 'row')} and {counted(len(file.columns), 'column')}"


def doubts(table: Table) -> list[html.Div]:
    """These are not folded away."""
    return [_note(table, note) for note in table.notes if note.doubtful]


def draw(table: Table) -> list[Any]:
    notes = (n for n in table.notes if not n.doubtful and n.code is not Code.ROWS_NOT_IN_USE)
    return [
        html.Div(_file_settings(table), className="file-settings"),
        html.Div([_note(table, note) for note in notes], className="account-notes"),
    ]


def sheet_choice(form: Form) -> html.Label:
    return _setting("Sheet", "sheet", {name: name for name in form.sheets}, form.sheet)


def _file_settings(table: Table) -> list[html.Label]:
    form, settings = table.form, []
    if form.kind == "text":
        encoding = codecs.lookup(form.encoding).name.removesuffix("-sig")
        separators = {mark: name.title() for mark, name in SEPARATOR_NAMES.items()} | {
            " ": "Spaces"
        }
        settings.append(_setting("Encoding", "encoding", ENCODINGS, encoding))
        separator = " " if form.is_spaced else form.separator
        settings.append(_setting("Separator", "separator", separators, separator))
    if form.first_rows:
        rows = {str(at): f"{at}: {glimpse}" for at, glimpse in enumerate(form.first_rows, 1)}
        settings.append(
            _setting("Header row", "header_row", {"0": "None"} | rows, str(form.header_row))
        )
        settings.append(
            _setting("Totals and units rows", "extra_rows", EXTRA_ROWS, table.reading.extra_rows)
        )
    if table.reading.answers != "meant" or any(each.coding != PLAIN for each in table.columns):
        settings.append(_setting("Survey answers", "answers", ANSWERS, table.reading.answers))
    return settings


def _setting(label: str, setting: str, choices: dict[str, str], value: str) -> html.Label:
    return html.Label([label, Select(label, choices, value, **data(edit="read", setting=setting))])


def _note(table: Table, note: Note) -> html.Div:
    name = naming_in(table)
    parts: list[Any] = [html.P(text_of(note, name))]
    if choice := note.choice:
        edit = data(edit="read", column=choice.column, setting=choice.setting, value=choice.value)
        parts.append(button(offer(note, name), "", "button" if note.doubtful else "link", **edit))
    if note.code is Code.ORDER_UNKNOWN:
        parts.append(order_asked(table[note.column], table.reading.of(note.column)))
        edit = data(edit="read", column=note.column, setting="kind", value="nominal")
        parts.append(button("They have no order", "", "link", **edit))
    return html.Div(parts, className="note", **data(warning=str(note.doubtful).lower()))
