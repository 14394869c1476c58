"""Builds the Dash app from the panels."""

import logging
from pathlib import Path
from urllib.parse import urlsplit

from dash import Dash

from commensura.components import ahead, answers, page
from commensura.server import guards
from commensura.server.entrance import Entrance
from commensura.server.room import Room
from commensura.server.store import Store


def build_app(store: Store, room: Room | None = None, entrance: Entrance | None = None) -> Dash:
    path = urlsplit(room.address).path if room else "/"
    # Dash sets its logger's level, which belongs to the program that it runs in.
    logger = logging.getLogger("dash.dash")
    level = logger.level
    app = Dash(
        __name__,
        title="Commensura",
        update_title=None,
        assets_folder=str(Path(__file__).parents[1] / "assets"),
        # main.mjs imports the other modules itself.
        assets_ignore=r"(?<!^main)\.mjs$",
        external_scripts=[page.PLOTLY_SCRIPT],
        index_string=page.INDEX,
        routes_pathname_prefix="/",
        requests_pathname_prefix=entrance.path if entrance else path,
        enable_mcp=False,
        add_log_handler=False,
    )
    logger.setLevel(level)
    app.layout = page.layout(room, store.limits)
    store.attach(app.server)
    page.register(app)
    answers.register(app)
    ahead.register(app)
    guards.register(app, room, entrance.framers if entrance else ())
    return app
