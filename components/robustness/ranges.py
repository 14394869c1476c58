"""Where the user says which weights and scalers they could equally defend."""

from dash import html

from commensura.clustering.base.wording import amount
from commensura.clustering.robustness.holding import FACTORS
from commensura.clustering.robustness.verdict import slider_label
from commensura.clustering.scaling.scalers import SCALERS
from commensura.components.cards import Card, Children
from commensura.components.native import Select, aria, button, data
from commensura.components.snapshot import Snapshot
from commensura.page_state.views.captions import told_apart


def _range(label: str, factor: float) -> Select:
    choices = {
        amount(each): f"÷{amount(each)} to ×{amount(each)}" if each > 1 else "as it is"
        for each in sorted({1, *FACTORS, factor})
    }
    return Select(label, choices, amount(factor), **data(edit="range"))


def draw(snapshot: Snapshot) -> Children:
    ranges, own = snapshot.state.analysis.ranges, snapshot.state.recipe.scaler
    scalers = [
        button(
            scaler.term,
            f"{scaler.label}, which is in use" if name == own else scaler.label,
            "chip",
            disabled=name == own,
            **data(edit="defend", setting=name),
            **aria(pressed=str(name in ranges.scalers_beside(own)).lower()),
        )
        for name, scaler in SCALERS.items()
    ]
    labels = {
        name: slider_label(snapshot.now, name)
        for name in snapshot.now.by_slider(snapshot.now.shares)
    }
    short = told_apart(labels, 32)
    rows = [
        html.Label(
            [short[name], _range(f"Range of {label}", ranges.factor_of(name))],
            title=label,
            **data(column=name),
        )
        for name, label in labels.items()
    ]
    changed = sum(ranges.factor_of(name) != ranges.factor for name in labels)
    changed += len(ranges.scalers_beside(own)) - 1
    more = "By weight, and other scalers"
    summary = html.Summary(f"{more} ({changed} set)" if changed else more, className="link")
    chips = html.Div(["Scalers to try", *scalers], role="group", **aria(label="Scalers to try"))
    return [
        html.Label(["Try each weight", _range("Range of every weight", ranges.factor)]),
        html.Details([summary, chips, html.Div(rows, className="ranges")]),
    ]


CARD = Card("ranges", "Weights and scalers to try", "", draw, order=0)
