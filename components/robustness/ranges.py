"""Where the user says which rulers they could equally defend."""

from dash import html

from commensura.clustering.base.wording import amount, shortened
from commensura.clustering.scaling.scalers import SCALERS
from commensura.components.cards import Card, Children
from commensura.components.native import Select, aria, button, data
from commensura.components.snapshot import Snapshot

FACTORS = (1, 1.25, 1.5, 2, 3, 5, 10)


def _range(label: str, factor: float) -> Select:
    choices = {
        amount(each): f"÷{amount(each)} to ×{amount(each)}" if each > 1 else "as it is"
        for each in sorted({*FACTORS, factor})
    }
    return Select(label, choices, amount(factor), **data(edit="range"))


def draw(snapshot: Snapshot) -> Children:
    ranges, own = snapshot.state.analysis.ranges, snapshot.state.recipe.scaler
    scalers = [
        button(
            scaler.term,
            f"{scaler.label}{', which is in use' * (name == own)}",
            "chip",
            disabled=name == own,
            **data(edit="defend", setting=name),
            **aria(pressed=str(name in ranges.scalers_beside(own)).lower()),
        )
        for name, scaler in SCALERS.items()
    ]
    rows = [
        html.Label(
            [shortened(name, 24), _range(f"Range of {name}", ranges.factor_of(name))],
            **data(column=name),
        )
        for name in snapshot.now.space.scales
    ]
    apart = sum(ranges.factor_of(name) != ranges.factor for name in snapshot.now.space.scales)
    summary = html.Summary(f"By variable{f' ({apart} differ)' * bool(apart)}", className="link")
    return [
        html.Label(
            [
                "A ruler is a scaler and its weights. I could defend each weight",
                _range("Range of every weight", ranges.factor),
            ]
        ),
        html.Div(
            ["and the scalers", *scalers], role="group", **aria(label="Scalers you could defend")
        ),
        html.Details([summary, html.Div(rows, className="ranges")]),
    ]


CARD = Card("ranges", "Rulers you could defend", "", draw, order=0)
