"""The cards of the Segments tab."""

from dash import html

from commensura.components.native import badge, data


def named(number: int) -> html.Span:
    """The browser fills in the name, so that typing one redraws no card."""
    return html.Span([badge(number), html.Span(**data(named=number))], className="named")
