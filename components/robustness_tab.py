"""The Robustness tab. It answers two questions, and gives the detail of each on request."""

from dash import html

from commensura.components import stage
from commensura.components.native import Input, aria, button, data
from commensura.components.robustness import (
    controls,
    every_k,
    firmness,
    groups,
    noise,
    ranges,
    scalers,
    verdict,
    why,
)

ON_REQUEST = (every_k.CARD, scalers.CARD, noise.CARD)
CARDS = (
    verdict.CARD,
    verdict.WEAK_SPOT_CARD,
    verdict.SEGMENTS_CARD,
    verdict.REMEDIES_CARD,
    verdict.GROUPS_CARD,
    groups.CARD,
    controls.CARD,
    ranges.CARD,
    why.CARD,
    firmness.CARD,
    *ON_REQUEST,
)


def layout() -> html.Main:
    return html.Main(
        [
            _whether_they_hold(),
            _whether_there_are_groups(),
            _customers(),
            *(card.folded() for card in ON_REQUEST),
        ],
        id="robustness",
        className="tab-page",
        hidden=True,
        **aria(label="Robustness"),
    )


def _whether_they_hold() -> html.Section:
    advice = html.Div([verdict.WEAK_SPOT_CARD.body(), verdict.REMEDIES_CARD.body()])
    return html.Section(
        [
            verdict.CARD.head(),
            verdict.CARD.body(),
            html.Div([verdict.SEGMENTS_CARD.body(), advice], className="particulars"),
        ],
        className="card verdict",
    )


def _whether_there_are_groups() -> html.Section:
    evidence = html.Details(
        [
            html.Summary("Show the evidence", className="link"),
            groups.CARD.body(),
            controls.CARD.head(),
            controls.CARD.body(),
        ]
    )
    return html.Section(
        [verdict.GROUPS_CARD.head(), verdict.GROUPS_CARD.body(), evidence], className="card reasons"
    )


def _customers() -> html.Section:
    save = button(
        "Export every customer",
        "With how often each keeps their segment",
        "link",
        **data(export="firmness"),
    )
    find = Input(
        "Find a customer", type="search", id="find-customer", placeholder="Find by ID or row"
    )
    beside_the_plot = [firmness.CARD.body(), save, why.CARD.head(find), why.CARD.body()]
    return html.Section(
        [
            firmness.CARD.head(stage.mode_buttons("two", "overview")),
            ranges.CARD.body(),
            html.Div(id="firmness-plot", className="lone-plot"),
            html.Div(beside_the_plot, className="beside"),
        ],
        className="card firmness",
    )
