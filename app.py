"""Builds the Dash app from the panels. `python app.py` serves it."""

from pathlib import Path

from dash import Dash

from components import answers, page
from server import guards
from server.shelf import Shelf


def build_app(shelf: Shelf) -> Dash:
    app = Dash(
        __name__,
        title="Commensura",
        update_title=None,
        assets_folder=str(Path(__file__).with_name("assets")),
        # main.mjs imports these itself.
        assets_path_ignore=["modules"],
        external_scripts=[page.PLOTLY_SCRIPT],
        index_string=page.INDEX,
        enable_mcp=False,
    )
    app.layout = page.layout()
    shelf.attach(app.server)
    page.register(app)
    answers.register(app)
    guards.register(app)
    return app


if __name__ == "__main__":
    from command_line import commensura

    commensura()
