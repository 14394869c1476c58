"""The live loop's server half: apply one edit, then let every panel describe the result.

It is a plain route, because a Dash callback's trip through React costs more than the clustering.
"""

from dash import Dash
from flask import request

from clustering.editing import apply_edit
from clustering.editing.state import Edit, PageState, first_state
from clustering.frozen import Frozen
from components import export, header, headline, notes, segments, settings, stage, weights
from components.scene import Json, Scene
from server.shelf import current_shelf

DESCRIBED = {
    "header": header.describe,
    "export": export.describe,
    "settings": settings.describe,
    "weights": weights.describe,
    "headline": headline.describe,
    "stage": stage.describe,
    "segments": segments.describe,
    "notes": notes.describe,
}


class Step(Frozen):
    table: str | None = None  # None: whatever the app opens on
    state: PageState | None = None  # None: the table's defaults
    edit: Edit | None = None
    held: frozenset[str] = frozenset()


def answer() -> Json:
    step = Step.checked(request.get_json())
    key = step.table or current_shelf().first_key()
    source = current_shelf().get(key)
    state = step.state or first_state(source)
    if step.edit:
        scene = Scene(source, apply_edit(source, state, step.edit), state, step.held)
    else:
        scene = Scene(source, state, None, step.held)
    parts = {panel: describe(scene) for panel, describe in DESCRIBED.items()}
    edition = f"{key}-{hash(scene.state.work.reading):x}"
    return {"table": key, "edition": edition, "state": scene.state.model_dump(), **parts}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/answer", view_func=answer, methods=["POST"])
