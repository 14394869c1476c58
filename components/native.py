"""Plain browser controls for Dash layouts. assets/modules/edits.mjs turns their events into edits.

dcc.Slider has no accessible name, and every dcc control goes through React on each move.
"""

from typing import Any

from dash import html
from dash.development.base_component import Component


class Input(Component):
    """An <input> with any attributes, drawn by assets/native.js."""

    _namespace = "commensuraNative"
    _type = "Input"

    def __init__(self, label: str, **attributes: Any) -> None:
        self._prop_names = self.available_properties = ["attributes"]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        attributes |= {"aria-label": label, "autoComplete": "off"}
        super().__init__(attributes=attributes)  # type: ignore[no-untyped-call]


def data(**values: object) -> dict[str, Any]:
    return {f"data-{name}": value for name, value in values.items()}


def aria(**values: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in values.items()}


def button(text: str, hint: str, className: str = "button", **attributes: Any) -> html.Button:
    return html.Button(text, title=hint, type="button", className=className, **attributes)


def options(labels: dict[str, str]) -> list[html.Option]:
    return [html.Option(label, value=value) for value, label in labels.items()]
