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

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job
from commensura.components import (
    apply_tab,
    compare_tab,
    data_check,
    delivering,
    purpose,
    robustness_tab,
    sample_effect,
    segments_tab,
    strips,
)
from commensura.components import transactions as signatures
from commensura.components.cards import Card, UnfinishedError
from commensura.components.snapshot import Json, Question, Snapshot
from commensura.server.scheduler import SCHEDULER

CARDS: dict[str, Card] = {
    card.id: card
    for card in (
        compare_tab.CARD,
        *segments_tab.CARDS,
        *robustness_tab.CARDS,
        *apply_tab.CARDS,
        *purpose.CARDS,
        signatures.CARD,
        delivering.CARD,
        *data_check.CARDS,
        sample_effect.LINE,
    )
}


class Lacking(Question):
    # Most urgent first: ("card", id), ("strip", column) or ("full-strip", column).
    wanted: tuple[tuple[str, str], ...]


def _card(snapshot: Snapshot, name: str) -> Any:
    try:
        return CARDS[name].draw(snapshot)
    except InputError as error:
        return [html.P(str(error), className="refusal")]


def _drawing(snapshot: Snapshot, kind: str, name: str) -> Callable[[], Any]:
    if kind != "card":
        return partial(strips.describe, snapshot, name, in_full=kind == "full-strip")
    if name not in CARDS:
        raise InputError("This page is out of date. Reload it.")
    return partial(_card, snapshot, name)


def work() -> Response:
    asked = Lacking.checked(request.get_json())
    snapshot = asked.snapshot()
    drawings = [_drawing(snapshot, kind, name) for kind, name in asked.wanted]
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

    SCHEDULER.take_steps(step)
    for at, job in waiting_on.items():
        parts[at] = {"progress": asdict(job.progress)}
    return Response(
        json.dumps({"parts": parts}, cls=PlotlyJSONEncoder), mimetype="application/json"
    )


def register(app: Dash) -> None:
    app.server.add_url_rule("/api/work", view_func=work, methods=["POST"])
