import json

from dash import html

from commensura.clustering.base.wording import listed, percent, shortened
from commensura.clustering.explaining.repeats import CORRELATED, Repeat, repeats_in
from commensura.components.cards import Card, Children, hint, table
from commensura.components.native import button, data
from commensura.components.snapshot import Snapshot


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
        hint("Each group counts one thing several times, which is a weight that nobody chose."),
    ]


def _line(snapshot: Snapshot, repeat: Repeat) -> Children:
    names, best = data(values=json.dumps(repeat.columns)), shortened(repeat.columns[0], 22)
    cures = [
        button(f"Keep only {best}", "Switch the others off", **data(edit="keep-first"), **names),
        button(
            "Share one weight",
            "Together they count as one variable at ×1",
            **data(edit="share"),
            **names,
        ),
    ]
    return [
        listed(repeat.columns, 12),
        f"{repeat.correlation:.2f}",
        percent(sum(snapshot.now.shares[name] for name in repeat.columns)),
        html.Div(cures, className="cures"),
    ]


CARD = Card("repeats", "Is anything counted twice?", "Variables that say the same thing.", draw)
