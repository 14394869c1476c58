"""The check of the data: the whole list on the Data tab, and one line on Explore."""

import json
from typing import Any

from dash import html

from commensura.clustering.base.sentences import Naming, sentence
from commensura.clustering.base.wording import counted, listed
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.checking import check_job
from commensura.clustering.explaining.checking.concern import Concern, Cure
from commensura.clustering.tables.labels import naming_in
from commensura.components.cards import Card, Children, ready
from commensura.components.native import aria, button, data
from commensura.components.snapshot import Snapshot

MOST_UNFOLDED = 6


def _concerns(snapshot: Snapshot) -> list[Concern]:
    """A lesson's data is as its author meant it."""
    if snapshot.state.lesson:
        return []
    recipe = snapshot.state.recipe
    return ready(check_job(snapshot.study, recipe)).ranked(snapshot.now.space, recipe)


def _draw_list(snapshot: Snapshot) -> Children:
    name = naming_in(snapshot.study.table)
    items = [
        html.Li(_item(each, each.cures, name), className="concern") for each in _concerns(snapshot)
    ]
    if len(items) <= MOST_UNFOLDED + 1:
        return [html.Ol(items)] if items else []
    first, rest = items[:MOST_UNFOLDED], items[MOST_UNFOLDED:]
    return [html.Ol(first), html.Details([html.Summary(f"{len(rest)} more"), html.Ol(rest)])]


def _draw_line(snapshot: Snapshot) -> Children:
    if not (concerns := _concerns(snapshot)):
        return []
    top, *others = concerns
    warnings = [note for note in advise(snapshot.now) if note.doubtful]
    # A warning about the result already names the column, with cures of its own. It cannot
    # tell that a value is a code, though, and would cap it.
    if top.kind != "codes" and any(note.column in top.columns for note in warnings):
        parts = [_to_the_list(f"{counted(len(concerns), 'thing')} to check in the data")]
    else:
        parts = _item(top, top.cures[:1], naming_in(snapshot.study.table))
        parts += [_to_the_list(f"{len(others)} more to check")] if others else []
    return [html.Div(parts, className="concern")]


def _to_the_list(words: str) -> html.A:
    return html.A(words, href="data", className="link")


def _item(concern: Concern, cures: tuple[Cure, ...], name: Naming) -> list[Any]:
    buttons = [_button(cure, name, is_first=cure is cures[0]) for cure in cures]
    return [html.P(sentence(concern.note, name)), *buttons]


def _button(cure: Cure, name: Naming, is_first: bool) -> html.Button:
    names, label = listed(list(map(name, cure.columns)), 20), cure.label(name)
    column, columns = next(iter(cure.columns), ""), json.dumps(cure.columns)
    value = next(iter(cure.values), "")
    edit = {
        "filter": data(
            edit="filter", value=value, setting=cure.reason or f"{names} far from the rest"
        ),
        "cap": data(edit="outliers", column=column, value="cap"),
        "drop-repeats": data(edit="drop-repeats", value="true"),
        "codes": data(edit="add-codes", column=column, values=json.dumps(cure.values)),
        "log": data(edit="logs", values=columns),
        "switch-off": data(edit="untick", values=columns),
        "group": data(edit="group", values=columns),
    }[cure.action]
    # Several buttons can read alike.
    told_apart = aria(label=f"{label}: {names}") if names else {}
    return button(label, names, "button" if is_first else "link", **edit, **told_apart)


LIST = Card(
    "data-check",
    "To check",
    "What bears most on the segments comes first. Undo takes back any change.",
    _draw_list,
    order=1,
    stays=True,
)
LINE = Card("check-line", "To check", "", _draw_line, order=1)
CARDS = (LIST, LINE)
