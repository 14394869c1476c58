"""The live loop's server half: apply one edit, then let every panel describe the result.

It is a plain route, so that a drag's answers do not pass through React.
"""

from dash import Dash
from flask import request

from commensura.clustering.base.frozen import Frozen
from commensura.components import (
    export,
    header,
    headline,
    lesson,
    notes,
    segments,
    settings,
    stage,
    weights,
)
from commensura.components.snapshot import Json, Snapshot
from commensura.page_state.edits import apply_edit
from commensura.page_state.lessons.playing import TABLE_PREFIX, state_at
from commensura.page_state.link import unpacked
from commensura.page_state.state import Edit, PageState, first_state
from commensura.server.scheduler import SCHEDULER
from commensura.server.store import current_store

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


@SCHEDULER.foreground()
def answer() -> Json:
    asked = Request.checked(request.get_json())
    key, state = asked.table or current_store().first_key(), asked.state
    if asked.link:
        key, state = unpacked(asked.link)
    source = current_store().get(key)
    if not state and key.startswith(TABLE_PREFIX):
        state = state_at(key.removeprefix(TABLE_PREFIX), 0, False)
    state = state or first_state(source)
    if asked.edit:
        snapshot = Snapshot(key, source, apply_edit(source, state, asked.edit), state, asked.held)
    else:
        snapshot = Snapshot(key, source, state, None, asked.held)
    parts = {panel: describe(snapshot) for panel, describe in DESCRIBED.items()}
    edition = f"{key}-{hash(snapshot.state.analysis.reading):x}"
    return {"table": key, "edition": edition, "state": snapshot.state.model_dump(), **parts}


def holds() -> Json:
    """Refuses a table that is gone, without working anything out."""
    current_store().get(Request.checked(request.get_json()).table or "")
    return {}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/holds", view_func=holds, methods=["POST"])
    app.server.add_url_rule("/api/answer", view_func=answer, methods=["POST"])
