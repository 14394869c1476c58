"""How browsers reach the room's channel. Each reply is immediate, so no phone holds a thread."""

from hashlib import sha256
from typing import Any

from flask import Flask, Response, jsonify, request

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.server.room import current_room
from commensura.server.store import COOKIE

# Requests under this path have threads of their own, so nothing that waits its turn belongs there.
CHANNEL_PATH = "/api/channel/"
MOST_BYTES = 16_000


class Answered(Frozen):
    key: str
    value: Any


def _browser() -> str:
    """Short whatever the cookie holds, and no key to that browser's uploads."""
    name = request.cookies.get(COOKIE, "")
    return name and sha256(name.encode()).hexdigest()[:32]


def _news() -> Response:
    room = current_room()
    return jsonify(room.channel.news(_browser()) | {"isPresenter": room.is_presenter()})


def news() -> Response:
    """Nothing, for a participant who has `seen` this revision. The presenter's counts go on."""
    room = current_room()
    if not room.is_presenter():
        if browser := _browser():
            room.channel.hear_from(browser)
        if request.args.get("seen") == str(room.channel.revision):
            return Response(status=204)
    return _news()


def answer() -> Response:
    if not (browser := _browser()):
        raise InputError("Allow cookies for this page, which give you one vote, and reload.")
    if (request.content_length or 0) > MOST_BYTES:
        raise InputError("That answer is too long.")
    answered = Answered.checked(request.get_json())
    current_room().channel.answer(browser, answered.key, answered.value)
    return _news()


def step() -> Response:
    shown = current_room().channel.shown
    return Response(shown.answer if shown else b"{}", mimetype="application/json")


def register(server: Flask) -> None:
    for view in (news, step, answer):
        name = view.__name__
        server.add_url_rule(CHANNEL_PATH + name, f"channel_{name}", view, methods=["POST"])
