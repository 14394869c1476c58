import json

from dash import html

from commensura.clustering.base.wording import listed, percent
from commensura.clustering.explaining.repeats import CORRELATED, Repeat, repeats_in
from commensura.components.cards import Card, Children, hint, table
from commensura.components.native import button, data
from commensura.components.snapshot import Snapshot
from commensura.page_state.views.captions import captions


def draw(snapshot: Snapshot) -> Children:
    rows = [_line(snapshot, each) for each in repeats_in(snapshot.now.space)]
    if not rows:
        return [html.P(f"No two variables in use are correlated by {CORRELATED} or more.")]
    return [
        table(
            ["Variables that move together", "Correlation", "Share of distance", "Cure"],
            rows,
            "repeats",
        ),
        hint("Each of these counts one thing several times, which is a weight that nobody chose."),
    ]


def _line(snapshot: Snapshot, repeat: Repeat) -> Children:
    names, best = (
        data(values=json.dumps(repeat.columns)),
        captions(snapshot.study.table, 22)[repeat.columns[0]],
    )
    cures: Children = [
        button(f"Keep only {best}", "Switch the others off", **data(edit="keep-first"), **names),
        button(
            "Group them",
            "One slider for all of them. At ×1 they count as one variable",
            **data(edit="group"),
            **names,
        ),
    ]
    groups = [set(each.members) for each in snapshot.state.recipe.groups]
    if any(members.issuperset(repeat.columns) for members in groups):
        cures[1] = html.Span("They are in one group", className="hint")
    return [
        listed([snapshot.study.table[name].shown for name in repeat.columns], 12),
        f"{repeat.correlation:.2f}",
        percent(sum(snapshot.now.shares[name] for name in repeat.columns)),
        html.Div(cures, className="cures"),
    ]


CARD = Card("repeats", "Is anything counted twice?", "Variables that say the same thing.", draw)
