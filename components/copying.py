"""Text to copy, for a browser that does not lend its clipboard."""

from dash import html

from commensura.components.native import aria, button


def layout() -> html.Dialog:
    return html.Dialog(
        [
            html.H2(id="copying-title"),
            html.Textarea(
                id="copying-text", readOnly="readOnly", rows="6", **aria(label="Text to copy")
            ),
            button("Close", "", id="copying-close"),
            button("Copy", "", "button primary", id="copying-done"),
        ],
        id="copying",
        className="copying card",
        **aria(labelledby="copying-title"),
    )
