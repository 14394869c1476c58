"""The Robustness tab: which segments are in the data, and which came from the ruler."""

from dash import html

from commensura.components import stage
from commensura.components.native import Input, aria, button, data
from commensura.components.robustness import (
    controls,
    firmness,
    groups,
    noise,
    scalers,
    verdict,
    why,
)
from commensura.components.robustness import ranges as ranges

CARDS = (
    ranges.CARD,
    why.CARD,
    firmness.CARD,
    verdict.CARD,
    verdict.REASONS_CARD,
    groups.CARD,
    controls.CARD,
    scalers.CARD,
    noise.CARD,
)


def layout() -> html.Main:
    save = button(
        "Export firmness", "Every row with its firmness", "link", **data(export="firmness")
    )
    find = Input(
        "Find a customer", type="search", id="find-customer", placeholder="Find by ID or row"
    )
    beside_the_plot = [firmness.CARD.body(), save, why.CARD.head(find), why.CARD.body()]
    return html.Main(
        [
            html.Section(
                [verdict.CARD.body(), verdict.REASONS_CARD.body(), ranges.CARD.body()],
                className="card verdict",
                **aria(label=verdict.CARD.title),
            ),
            html.Section(
                [
                    firmness.CARD.head(stage.mode_buttons("two", "overview")),
                    html.Div(id="firmness-plot", className="lone-plot"),
                    html.Div(beside_the_plot, className="beside"),
                ],
                className="card firmness",
            ),
            groups.CARD.layout(),
            scalers.CARD.layout(),
            noise.CARD.layout(),
            controls.CARD.folded(),
        ],
        id="robustness",
        className="tab-page",
        hidden=True,
        **aria(label="Robustness"),
    )
