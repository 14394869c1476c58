"""A menu that drops from the header. assets/panels/menu.mjs closes it."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component


def layout(name: str, label: str | Sequence[Component], items: Sequence[Component]) -> html.Details:
    return html.Details(
        [html.Summary(label, className="button"), html.Div(items, className="menu card")],
        id=name,
        className="dropdown",
    )


def item(title: str, hint: str) -> list[html.Span]:
    return [html.Span(title), html.Span(hint, className="hint")]
