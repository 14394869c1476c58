"""The live loop's server half: apply one edit, then let every panel describe the result.

It is a plain route, so that a drag's answers do not pass through React.
"""

from dash import Dash
from flask import request

from commensura.clustering.base.frozen import Frozen
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.operations import weighted
from commensura.clustering.recipes.slider import position_of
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
from commensura.components.purpose import figures
from commensura.components.snapshot import Json, Snapshot
from commensura.components.workbench import portraits
from commensura.page_state.edits import apply_edit
from commensura.page_state.link import unpacked
from commensura.page_state.state import Edit, PageState
from commensura.server.scheduler import SCHEDULER
from commensura.server.store import Store, current_store

DESCRIBED = {
    "header": header.describe,
    "export": export.describe,
    "settings": settings.describe,
    "weights": weights.describe,
    "headline": headline.describe,
    "stage": stage.describe,
    "segments": segments.describe,
    "purpose": figures.describe,
    "lesson": lesson.describe,
    "notes": notes.describe,
    "words": portraits.typed_words,
}


class Request(Frozen):
    table: str | None = None  # None: whatever the app opens on
    state: PageState | None = None  # None: as this browser left the file, or else its defaults
    afresh: bool = False  # the defaults in any case
    link: str = ""  # instead of a table and a state
    edit: Edit | None = None
    held: frozenset[str] = frozenset()


def answer() -> Json:
    asked = Request.checked(request.get_json())
    with current_store().answering(), SCHEDULER.foreground():
        return answer_to(asked, current_store())


def answer_to(asked: Request, store: Store) -> Json:
    key, state = asked.table or store.first_key(), asked.state
    if asked.link:
        key, state = unpacked(asked.link)
    source = store.get(key)
    resumed = None if state or asked.afresh else store.resumed_state(key, source)
    state = state or resumed or store.first_state(key, source)
    if asked.edit:
        snapshot = Snapshot(key, source, apply_edit(source, state, asked.edit), state, asked.held)
    else:
        snapshot = Snapshot(key, source, state, None, asked.held)
    found = described(snapshot, is_resumed=resumed is not None)
    store.remember(key, source, snapshot.state)
    return found


def described(snapshot: Snapshot, is_resumed: bool = False) -> Json:
    return {
        "table": snapshot.key,
        "digest": current_store().digest(snapshot.key, snapshot.source),
        "edition": f"{snapshot.key}-{hash(snapshot.state.analysis.reading):x}",
        "state": snapshot.state.model_dump(),
        "isResumed": is_resumed,
        "track": track_of(snapshot),
        **{panel: describe(snapshot) for panel, describe in DESCRIBED.items()},
    }


def track_of(snapshot: Snapshot) -> Json | None:
    """Where the last slider used stands. States that differ only in that have the same key.

    A drag gives one answer from all of them, so the browser may ask for it early. There is no
    track under a slow method, or in a room, whose cores and network are other people's too.
    """
    state, recipe, slider = snapshot.state, snapshot.state.recipe, snapshot.state.view.touched
    is_on = slider in recipe.sliders or slider in recipe.weights
    if not is_on or not METHODS[recipe.method].is_quick or current_store().is_shared:
        return None
    rest = state.with_recipe(weighted(recipe, slider, 1.0))
    return {
        "slider": slider,
        "position": round(position_of(recipe.weight_of(slider)), 6),
        "key": f"{hash((snapshot.key, rest.model_dump_json())):x}",
    }


def holds() -> Json:
    """Refuses a table that is gone, without working anything out."""
    current_store().get(Request.checked(request.get_json()).table or "")
    return {}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/holds", view_func=holds, methods=["POST"])
    app.server.add_url_rule("/api/answer", view_func=answer, methods=["POST"])
