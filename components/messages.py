"""What has just happened, such as a refusal, a resumed file or a server out of reach."""

from dash import html

from commensura.components.native import aria, button


def layout() -> html.Div:
    return html.Div(
        [
            html.P(id="message-text", role="alert"),
            button("", "", id="message-offer", hidden=True),
            button("×", "Dismiss", "button quiet", id="dismiss", **aria(label="Dismiss")),
        ],
        id="message",
        className="message",
    )
