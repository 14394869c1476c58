"""Answers for the positions that a slider is about to reach. Asking for them changes nothing."""

from typing import Annotated

from dash import Dash
from flask import request
from pydantic import Field

from commensura.clustering.recipes.slider import STEPS, weight_at
from commensura.components.answers import described, track_of
from commensura.components.snapshot import Json, Question, Snapshot
from commensura.page_state.edits import apply_edit
from commensura.page_state.state import Edit
from commensura.server.scheduler import SCHEDULER

MOST_POSITIONS = 8

Position = Annotated[int, Field(ge=-STEPS, le=STEPS)]


class Ahead(Question):
    # Of the slider that was last used, most urgent first.
    positions: tuple[Position, ...] = Field(max_length=MOST_POSITIONS)
    held: frozenset[str] = frozenset()


def ahead() -> Json:
    """As many as there is time for, which may be none."""
    asked = Ahead.checked(request.get_json())
    now, answers = asked.snapshot(), list[Json]()

    def step() -> bool:
        weight = weight_at(asked.positions[len(answers)])
        edit = Edit(kind="drag", column=now.state.view.touched, value=weight)
        state = apply_edit(now.source, now.state, edit)
        answers.append(described(Snapshot(now.key, now.source, state, held=asked.held)))
        return len(answers) < len(asked.positions)

    if asked.positions and track_of(now):
        SCHEDULER.look_ahead(step)
    return {"answers": answers}


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/ahead", view_func=ahead, methods=["POST"])
