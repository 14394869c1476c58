"""The Segments tab: who each segment is first, and the evidence on request."""

from dash import html

from commensura.components import questionnaire
from commensura.components.native import aria
from commensura.components.workbench import (
    choosing,
    heat_map,
    likelihood,
    method,
    outsiders,
    overview,
    portraits,
    quality,
    repeats,
    rules,
)

ON_REQUEST = (rules.CARD, quality.CARD, choosing.CARD, outsiders.CARD, repeats.CARD)
CARDS = (
    questionnaire.WARNING,
    overview.CARD,
    portraits.CARD,
    method.CARD,
    likelihood.CARD,
    heat_map.CARD,
    *ON_REQUEST,
    *choosing.BESIDE,
)


def layout() -> html.Main:
    return html.Main(
        [
            questionnaire.WARNING.body(),
            html.Section(
                overview.CARD.body(),
                className="card at-a-glance",
                **aria(label=overview.CARD.title),
            ),
            html.Section(portraits.CARD.body(), **aria(label=portraits.CARD.title)),
            html.Section(
                [method.CARD.body(), likelihood.CARD.body()],
                className="card method-view",
                **aria(label=method.CARD.title),
            ),
            heat_map.CARD.folded(is_open=True),
            *(
                card.folded(*choosing.BESIDE) if card is choosing.CARD else card.folded()
                for card in ON_REQUEST
            ),
        ],
        id="segments",
        className="tab-page",
        hidden=True,
        **aria(label="Segments"),
    )
