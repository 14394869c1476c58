"""The live loop's server half: apply one edit, then let every panel describe the result.

It is a plain route, so that a drag's answers do not pass through React.
"""

from dash import Dash
from flask import request

from clustering.editing.edits import apply_edit
from clustering.editing.state import Edit, PageState, first_state
from clustering.exporting.link import unpacked
from clustering.frozen import Frozen
from clustering.lessons.playing import TABLE_PREFIX, state_at
from components import export, header, headline, lesson, notes, segments, settings, stage, weights
from components.scene import Json, Scene
from server.shelf import current_shelf
from server.turns import TURNS

DESCRIBED = {
    "header": header.describe,
    "export": export.describe,
    "settings": settings.describe,
    "weights": weights.describe,
    "headline": headline.describe,
    "stage": stage.describe,
    "segments": segments.describe,
    "lesson": lesson.describe,
    "notes": notes.describe,
}


class Request(Frozen):
    table: str | None = None  # None: whatever the app opens on
    state: PageState | None = None  # None: the table's defaults
    link: str = ""  # instead of those two
    edit: Edit | None = None
    held: frozenset[str] = frozenset()


@TURNS.foreground()
def answer() -> Json:
    asked = Request.checked(request.get_json())
    key, state = asked.table or current_shelf().first_key(), asked.state
    if asked.link:
        key, state = unpacked(asked.link)
    source = current_shelf().get(key)
    if not state and key.startswith(TABLE_PREFIX):
        state = state_at(key.removeprefix(TABLE_PREFIX), 0, False)
    state = state or first_state(source)
    if asked.edit:
        scene = Scene(key, source, apply_edit(source, state, asked.edit), state, asked.held)
    else:
        scene = Scene(key, source, state, None, asked.held)
    parts = {panel: describe(scene) for panel, describe in DESCRIBED.items()}
    edition = f"{key}-{hash(scene.state.work.reading):x}"
    return {"table": key, "edition": edition, "state": scene.state.model_dump(), **parts}


def holds() -> Json:
    """Refuses a table that is gone, without working anything out."""
    current_shelf().get(Request.checked(request.get_json()).table or "")
    return {}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/holds", view_func=holds, methods=["POST"])
    app.server.add_url_rule("/api/answer", view_func=answer, methods=["POST"])
