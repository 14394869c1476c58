"""A handout to print: the steps that were shown, with the room's answers. It is one HTML file."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dash import Dash
from flask import Response, request
from pydantic import Field, NonNegativeInt

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.exporting.printing import templates_in
from commensura.components import lesson
from commensura.components.handout import drawing
from commensura.components.leading import tally
from commensura.components.snapshot import Json, Snapshot
from commensura.page_state.lessons.playing import TABLE_PREFIX, state_at
from commensura.server.channel import MOST_STEPS, Channel
from commensura.server.scheduler import SCHEDULER
from commensura.server.store import current_store

_TEMPLATES = templates_in(Path(__file__).parent)


class Wanted(Frozen):
    # The lessons and steps that this tab has revealed.
    steps: tuple[tuple[str, NonNegativeInt], ...] = Field(default=(), max_length=MOST_STEPS)


@dataclass(frozen=True)
class PrintedStep:
    words: Json  # as on the lesson's card
    data_name: str
    pictures: str  # HTML


@lru_cache(MOST_STEPS)
def _printed(name: str, step: int) -> PrintedStep:
    """Kept, because a whole room asks for the same steps."""
    table = TABLE_PREFIX + name
    with SCHEDULER.foreground():
        state = state_at(name, step, True)
        snapshot = Snapshot(table, current_store().get(table), state)
        pictures = _TEMPLATES.get_template("pictures.html").render(
            drawings=drawing.drawings_of(snapshot), width=drawing.WIDTH, height=drawing.HEIGHT
        )
        return PrintedStep(lesson.describe(snapshot) or {}, snapshot.study.table.name, pictures)


def _by_lesson(
    steps: Iterable[tuple[str, int]], channel: Channel | None
) -> list[list[tuple[PrintedStep, list[int]]]]:
    """Lessons in the order shown, and each one's steps in its own order, with their tallies."""
    lessons: dict[str, dict[int, tuple[PrintedStep, list[int]]]] = {}
    for name, step in steps:
        # A teacher's own lesson may have gone, or be private to another browser.
        with suppress(InputError):
            current_store().get(TABLE_PREFIX + name)
            printed, counts = _printed(name, step), tally(channel, name, step) if channel else []
            lessons.setdefault(name, {})[step] = printed, counts
    return [[each[step] for step in sorted(each)] for each in lessons.values()]


def _other_results(channel: Channel) -> list[str]:
    return [
        question.printed(answers)
        for question in channel.questions()
        if question.printed and (answers := channel.answers(question.key))
    ]


def handout() -> Response:
    steps, room = Wanted.checked(request.get_json()).steps, current_store().room
    if room and (revealed := room.channel.revealed_steps()):
        # The room was not shown the steps of a presenter's private lesson.
        own = steps if room.is_presenter() else ()
        lessons = _by_lesson(dict.fromkeys((*revealed, *own)), room.channel)
    else:
        lessons = _by_lesson(steps, None)
    # These may be about the presenter's own file.
    results = _other_results(room.channel) if room and room.is_presenter() else []
    if not (lessons or results):
        raise InputError("There is nothing for a handout yet. Reveal a step of a lesson first.")
    page = _TEMPLATES.get_template("handout.html").render(lessons=lessons, results=results)
    return Response(page, mimetype="application/octet-stream")


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/handout", view_func=handout, methods=["POST"])
