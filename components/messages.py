"""Why something was refused, or that the server is out of reach."""

from dash import html

from commensura.components.native import aria, button


def layout() -> html.Div:
    return html.Div(
        [
            html.P(id="message-text", role="alert"),
            button("×", "Dismiss", "button quiet", id="dismiss", **aria(label="Dismiss")),
        ],
        id="message",
        className="message",
    )
