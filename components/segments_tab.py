"""The Segments tab: who each segment is first, and the evidence on request."""

from dash import html

from commensura.components.native import aria
from commensura.components.workbench import (
    choosing,
    heat_map,
    method,
    outsiders,
    portraits,
    quality,
    repeats,
    rules,
)

ON_REQUEST = (rules.CARD, quality.CARD, choosing.CARD, outsiders.CARD, repeats.CARD)
CARDS = (portraits.CARD, method.CARD, heat_map.CARD, *ON_REQUEST, choosing.GAP_CARD)


def layout() -> html.Main:
    return html.Main(
        [
            html.Section(portraits.CARD.body(), **aria(label=portraits.CARD.title)),
            html.Section(
                method.CARD.body(), className="card method-view", **aria(label=method.CARD.title)
            ),
            heat_map.CARD.folded(is_open=True),
            *(card.folded(*[choosing.GAP_CARD] * (card is choosing.CARD)) for card in ON_REQUEST),
        ],
        id="segments",
        className="tab-page",
        hidden=True,
        **aria(label="Segments"),
    )
