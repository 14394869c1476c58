"""The background loop's server half: work for a moment on what the page still lacks.

Work moves on only while a page keeps asking, so what has gone stale simply stops.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from dash import Dash, html
from flask import Response, request
from plotly.utils import PlotlyJSONEncoder

from clustering.errors import InputError
from clustering.jobs import Job
from components import apply_tab, robustness_tab, segments_tab, signatures, strips
from components.cards import Card, UnfinishedError
from components.scene import Json, Question, Scene
from server.turns import TURNS

CARDS: dict[str, Card] = {
    card.id: card
    for card in (*segments_tab.CARDS, *robustness_tab.CARDS, *apply_tab.CARDS, signatures.CARD)
}


class Lacking(Question):
    # Most urgent first: ("card", id), ("strip", column) or ("full-strip", column).
    wanted: tuple[tuple[str, str], ...]


def _card(scene: Scene, name: str) -> Any:
    try:
        return CARDS[name].draw(scene)
    except InputError as error:
        return [html.P(str(error), className="refusal")]


def _drawing(scene: Scene, kind: str, name: str) -> Callable[[], Any]:
    if kind != "card":
        return partial(strips.describe, scene, name, in_full=kind == "full-strip")
    if name not in CARDS:
        raise InputError("This page is out of date. Reload it.")
    return partial(_card, scene, name)


def work() -> Response:
    asked = Lacking.checked(request.get_json())
    scene = asked.scene()
    drawings = [_drawing(scene, kind, name) for kind, name in asked.wanted]
    parts: list[Json] = [{} for _ in drawings]
    waiting_on: dict[int, Job[Any]] = {}

    def try_drawing(at: int) -> None:
        try:
            parts[at] = {"drawn": drawings[at]()}
            waiting_on.pop(at, None)
        except UnfinishedError as unfinished:
            waiting_on[at] = unfinished.job

    def step() -> bool:
        """On the first part that is not drawn."""
        at = next((at for at, part in enumerate(parts) if not part), None)
        if at is None:
            return False
        if at not in waiting_on or waiting_on[at].is_done:
            try_drawing(at)
        # A busy room may allow only one step, so even the first must reach the job.
        if at in waiting_on:
            waiting_on[at].step()
        return True

    TURNS.take_steps(step)
    for at, job in waiting_on.items():
        parts[at] = {"progress": asdict(job.progress)}
    return Response(
        json.dumps({"parts": parts}, cls=PlotlyJSONEncoder), mimetype="application/json"
    )


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/work", view_func=work, methods=["POST"])
