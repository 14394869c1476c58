"""The presenter's side of a room: showing a step, and the vote on its question."""

from typing import Any

from dash import Dash
from flask import json, request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.components.answers import Request, answer_to
from commensura.components.snapshot import Json
from commensura.page_state.lessons.finding import lesson_named
from commensura.page_state.lessons.playing import TABLE_PREFIX, choices_of, state_at
from commensura.page_state.state import LessonPlace
from commensura.server.channel import Channel, RoomQuestion, ShownStep
from commensura.server.channel_routes import CHANNEL_PATH
from commensura.server.room import presenters_channel
from commensura.server.store import current_store

VOTE = "vote"


class Lead(Frozen):
    """It names no table and no settings, so nothing of the presenter's own can reach the room."""

    place: LessonPlace | None  # None: the presenter has left the lessons


def vote_on(name: str, step: int) -> RoomQuestion:
    choices = range(len(choices_of(name, step).options))

    def checked(sent: Any) -> int:
        if type(sent) is not int or sent not in choices:
            raise InputError("That is not one of the choices.")
        return sent

    return RoomQuestion(VOTE, f"{VOTE} {name} {step}", {"name": name, "step": step}, checked)


def tally(channel: Channel, name: str, step: int) -> list[int]:
    votes = channel.answers(vote_on(name, step).key)
    return [votes.count(at) for at in range(len(choices_of(name, step).options))]


def _step_at(place: LessonPlace) -> ShownStep:
    table = TABLE_PREFIX + place.name
    state = state_at(place.name, place.step, place.revealed).but(lesson=place)
    answer = answer_to(Request(table=table, state=state), current_store())
    return ShownStep(table, place, json.dumps(answer).encode())


def lead() -> Json:
    """It takes no turn among the drags, since the whole room is waiting for it."""
    channel, place = presenters_channel(), Lead.checked(request.get_json()).place
    if place and lesson_named(place.name).is_private:
        place = None
    step = _step_at(place) if place else None
    vote = (
        vote_on(place.name, place.step)
        if place and choices_of(place.name, place.step).options
        else None
    )
    with channel.lock:
        channel.show(step)
        if not (place and vote):
            channel.withdraw(VOTE)
        elif place.revealed:
            channel.ask(vote)
            channel.close(VOTE)
            channel.publish(VOTE, {"counts": tally(channel, place.name, place.step)})
        else:
            channel.ask(vote)
            channel.publish(VOTE, None)
    return {}


def vote_again() -> Json:
    channel = presenters_channel()
    with channel.lock:
        if channel.shown and not channel.shown.place.revealed:
            channel.start_again(VOTE)
    return {}


def register(app: Dash) -> None:
    app.server.add_url_rule(f"{CHANNEL_PATH}lead", view_func=lead, methods=["POST"])
    app.server.add_url_rule(f"{CHANNEL_PATH}vote-again", view_func=vote_again, methods=["POST"])
