"""What the segments are for, and the two ways of finding weights that follow from it."""

from dash import html

from commensura.components.native import aria, button
from commensura.components.purpose import examples, figures, learning

CARDS = (figures.CARD, learning.CARD, examples.CARD)


def layout() -> html.Section:
    """Above the plots, so that the picture and the sliders can be seen to follow."""
    return html.Section(
        [
            button("×", "Close", "button quiet", id="close-finder", **aria(label="Close")),
            html.Div(learning.CARD.body(), id="from-outcome"),
            html.Div([examples.CARD.body(), examples.pair_layout()], id="from-examples"),
        ],
        id="finder",
        className="finder card",
        hidden=True,
        tabIndex=-1,
        **aria(label="Find weights"),
    )
