"""Plain browser controls for Dash layouts. assets/core/edits.mjs turns their events into edits.

dcc.Slider has no accessible name, and every dcc control goes through React on each move.
"""

import base64
import json
from html import escape
from typing import Any

from dash import html
from dash.development.base_component import Component
from numpy.typing import NDArray

from commensura.clustering.explaining.thumbnails import Thumbnail


class _Native(Component):
    """Drawn by the component of the same name in assets/native.js."""

    _namespace = "commensuraNative"

    def __init__(self, children: Component | None = None, **attributes: Any) -> None:
        self._type = type(self).__name__
        self._prop_names = self.available_properties = ["children", "attributes"]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        super().__init__(children=children, attributes=attributes)  # type: ignore[no-untyped-call]


class Input(_Native):
    def __init__(self, label: str, **attributes: Any) -> None:
        super().__init__(autoComplete="off", **aria(label=label), **attributes)


class Select(_Native):
    def __init__(self, label: str, choices: dict[str, str], value: str, **attributes: Any) -> None:
        offered = [*choices.items(), *([] if value in choices else [(value, value)])]
        super().__init__(choices=offered, value=value, **aria(label=label), **attributes)


class TextBox(_Native):
    """Shows `value` again whenever it is drawn."""

    def __init__(self, label: str, value: str, **attributes: Any) -> None:
        typing: dict[str, Any] = {"autoComplete": "off", "inputMode": "text", "spellCheck": False}
        super().__init__(value=value, **typing, **aria(label=label), **attributes)


class Bars(_Native):
    def __init__(self, counts: list[int]) -> None:
        super().__init__(counts=counts)


class AfterFirstPicture(_Native):
    """Holds back a child that is slow to start and is below the fold, until its `script` is in."""


class Scatter(_Native):
    """A small, still, equal-aspect picture."""

    def __init__(self, label: str, thumbnail: Thumbnail) -> None:
        super().__init__(**thumbnail_json(label, thumbnail))


class Chart(_Native):
    """A Plotly figure in the theme's colours, such as var(--accent).

    A click on a mark sends the edit in its `customdata`.
    """

    def __init__(self, label: str, traces: list[dict[str, Any]], **layout: Any) -> None:
        super().__init__(label=label, figure=json.dumps({"data": traces, "layout": layout}))


def encoded(values: NDArray[Any]) -> str:
    return base64.b64encode(values.tobytes()).decode()


def thumbnail_json(label: str, thumbnail: Thumbnail) -> dict[str, Any]:
    """For assets/plot/thumbnail.mjs."""
    xs, ys = (encoded(line.astype("<f4")) for line in thumbnail.points.T)
    return {"label": label, "xs": xs, "ys": ys, "segments": encoded(thumbnail.segments)}


def as_typed(text: str) -> str:
    """Plotly would read tags as markup, and %{ as a field."""
    return escape(text, quote=False).replace("%{", "&#37;{")


def colour_of(number: int) -> str:
    """For a Chart. Past the palette the colours repeat."""
    return f"var(--segment-{(number - 1) % 10 + 1})"


def badge(number: int) -> html.Span:
    return html.Span(str(number), className="badge", **data(segment=number))


def data(**values: object) -> dict[str, Any]:
    return {f"data-{name}": value for name, value in values.items()}


def aria(**values: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in values.items()}


def button(text: str, hint: str, className: str = "button", **attributes: Any) -> html.Button:
    return html.Button(text, title=hint, type="button", className=className, **attributes)


def options(labels: dict[str, str]) -> list[html.Option]:
    return [html.Option(label, value=value) for value, label in labels.items()]
