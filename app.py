"""Builds the Dash app from the panels. `python app.py` serves it."""

from pathlib import Path
from urllib.parse import urlsplit

from dash import Dash

from components import answers, page
from server import guards
from server.room import Room
from server.shelf import Shelf


def build_app(shelf: Shelf, room: Room | None = None) -> Dash:
    app = Dash(
        __name__,
        title="Commensura",
        update_title=None,
        assets_folder=str(Path(__file__).with_name("assets")),
        # main.mjs imports these itself.
        assets_path_ignore=["modules"],
        external_scripts=[page.PLOTLY_SCRIPT],
        index_string=page.INDEX,
        routes_pathname_prefix="/",
        requests_pathname_prefix=urlsplit(room.address).path if room else "/",
        enable_mcp=False,
    )
    app.layout = page.layout(room)
    shelf.attach(app.server)
    page.register(app)
    answers.register(app)
    guards.register(app, room)
    return app


if __name__ == "__main__":
    from command_line import commensura

    commensura()
