"""The Apply tab: the segments put to use on another file, or in a database."""

from dash import html

from commensura.clustering.models.dialects import DIALECTS
from commensura.components.applying import later, model
from commensura.components.native import Input, aria, button, options

CARDS = (model.MODEL_CARD, later.CARD, model.SQL_CARD)


def _picker(label: str, id: str) -> html.Label:
    return html.Label(
        [Input(label, type="file", id=id, className="unseen"), label], className="button"
    )


def layout() -> html.Main:
    dialects = options({name: each.label for name, each in DIALECTS.items()})
    table = Input("The table’s name", id="sql-table", inputMode="text", defaultValue="customers")
    return html.Main(
        [
            model.MODEL_CARD.layout(_picker("Load a saved model", "model-file")),
            later.CARD.layout(
                button("Remove the file", "", "link", id="drop-later", hidden=True),
                _picker("Choose a file to assign", "later-file"),
            ),
            # The card draws a button for it, where the earlier file is named.
            Input("The earlier file", type="file", id="earlier-file", hidden=True),
            model.SQL_CARD.layout(
                html.Label(["Database", html.Select(dialects, id="dialect")]),
                html.Label(["Table", table]),
            ),
        ],
        id="apply",
        className="tab-page apply",
        hidden=True,
        **aria(label="Apply"),
    )
