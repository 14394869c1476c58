"""A menu that drops from a button. assets/panels/menu.mjs closes it."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from commensura.components.native import aria


def layout(
    name: str, label: str | Sequence[Component], items: Sequence[Component], look: str = "button"
) -> html.Details:
    return html.Details(
        [html.Summary(label, className=look), html.Div(items, className="menu card")],
        id=name,
        className="dropdown",
    )


def section(title: str, *items: Component) -> html.Div:
    """Short items, side by side under what they are for."""
    parts = [html.P(title, className="hint", **aria(hidden="true")), *items]
    return html.Div(parts, className="menu-section", role="group", **aria(label=title))


def item(title: str, hint: str) -> list[html.Span]:
    return [html.Span(title), html.Span(hint, className="hint")]
