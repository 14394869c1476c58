"""Opinions on the number of segments, and how the segments split as it grows."""

from typing import Any

import numpy as np
from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.choosing.counts import Ladder, elbow_of, gaps_job, ladder_job
from commensura.clustering.robustness.representative import sampling_of
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.native import Chart, button, colour_of, data
from commensura.components.robustness import every_k
from commensura.components.snapshot import Json, Snapshot

# A flow of less than this share of the customers is not drawn.
THINNEST = 0.004


def draw(snapshot: Snapshot) -> Children:
    ladder, k = ready(ladder_job(snapshot.study, snapshot.now)), snapshot.state.recipe.k
    scores, everyone = ladder.silhouettes, len(snapshot.now.partition.labels)
    return [
        opinion(
            "Spread left (scree plot)",
            "The elbow",
            ladder.objectives,
            elbow_of(ladder.objectives),
            k,
        ),
        opinion(
            "Distinctness (silhouette)",
            "The peak",
            scores,
            max(scores, key=scores.__getitem__, default=None),
            k,
        ),
        html.Div(
            [
                html.H3("How the segments split"),
                _splits(ladder, sum(snapshot.now.weighted_sizes.values())),
                hint(
                    "Click a point on any chart to use that number.",
                    "They are for the present weights only.",
                    f"Silhouettes use a sample of {ladder.scored_rows:,}."
                    if ladder.scored_rows < everyone
                    else "",
                ),
            ],
            className="splits",
        ),
    ]


def draw_gaps(snapshot: Snapshot) -> Children:
    gaps = ready(gaps_job(snapshot.study, snapshot.now))
    bars = {
        "array": list(gaps.errors.values()),
        "color": "var(--muted)",
        "thickness": 1,
        "width": 2,
    }
    sample = sampling_of(snapshot.now.space, gaps.rows)
    return [
        opinion(
            "Against uniform data (gap)",
            "The gap",
            gaps.gaps,
            gaps.best,
            snapshot.state.recipe.k,
            error_y=bars,
        ),
        hint(
            f"On {sample}." if sample else "",
            "One segment means no groups." if gaps.best == 1 else "",
        ),
    ]


def _adopting(k: int) -> Json:
    return {"kind": "k", "value": k}


def opinion(
    title: str, who: str, curve: dict[int, float], best: int | None, k: int, **more: Any
) -> html.Div:
    trace = {
        "x": list(curve),
        "y": list(curve.values()),
        "customdata": list(map(_adopting, curve)),
        "mode": "lines+markers",
        "line": {"color": "var(--line)"},
        "marker": {
            "size": [12 if each == best else 7 for each in curve],
            "color": ["var(--accent)" if each == best else "var(--muted)" for each in curve],
            "opacity": 1,
        },
        "hovertemplate": "%{x} segments: %{y:.3~r}<extra></extra>",
    }
    now = {"type": "line", "x0": k, "x1": k, "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    chart = Chart(
        title,
        [trace | more],
        height=160,
        xaxis={"dtick": 1 + len(curve) // 13, "showgrid": False, "tickangle": 0},
        shapes=[now | {"line": {"color": "var(--muted)", "width": 1, "dash": "dot"}}],
    )
    adopt = (
        button(f"{who} says {best}", f"Use {best} segments", **data(edit="k", value=best))
        if best
        else hint(f"{who} picks none of these.")
    )
    return html.Div([html.H3(title), chart, adopt], className="opinion")


def _heights(ladder: Ladder) -> dict[tuple[int, int], float]:
    """Each segment stands near those that it came from."""
    heights: dict[tuple[int, int], float] = {}
    for k, sizes in ladder.sizes.items():
        earlier = {n: heights[k - 1, n] for n in ladder.sizes.get(k - 1, ())}
        pull = {
            n: sum(ladder.flows[k][old, n] * at for old, at in earlier.items()) / size
            for n, size in sizes.items()
        }
        for place, number in enumerate(sorted(pull, key=pull.__getitem__)):
            heights[k, number] = place - (len(sizes) - 1) / 2
    return heights


def _splits(ladder: Ladder, everyone: float) -> Chart:
    heights, lines = _heights(ladder), dict[int, Json]()
    for k, flows in ladder.flows.items():
        for old, new in (np.argwhere(flows[1:, 1:] >= THINNEST * everyone) + 1).tolist():
            width = round(1 + 14 * flows[old, new] / everyone)
            style = {"color": "var(--line)", "width": width}
            line = lines.setdefault(
                width, {"x": [], "y": [], "mode": "lines", "line": style, "hoverinfo": "skip"}
            )
            line["x"] += [k - 1, k, None]
            line["y"] += [heights[k - 1, old], heights[k, new], None]
    shares = [ladder.sizes[k][number] / everyone for k, number in heights]
    nodes = {
        "x": [k for k, _ in heights],
        "y": list(heights.values()),
        "customdata": [_adopting(k) for k, _ in heights],
        "mode": "markers",
        "marker": {
            "size": [6 + 30 * s**0.5 for s in shares],
            "color": [colour_of(n) for _, n in heights],
            "opacity": 1,
        },
        "text": [
            f"Segment {n} of {k}: {percent(s)}" for (k, n), s in zip(heights, shares, strict=True)
        ],
        "hoverinfo": "text",
    }
    return Chart(
        "How the segments split as their number grows",
        [*lines.values(), nodes],
        height=60 + 24 * len(ladder.sizes),
        xaxis={"dtick": 1, "title": {"text": "Number of segments"}, "showgrid": False},
        yaxis={"visible": False},
    )


CARD = Card("choosing", "How many segments?", "Several opinions. They often differ.", draw)
GAP_CARD = Card("gaps", "The gap statistic", "", draw_gaps, order=6)
BESIDE = (GAP_CARD, every_k.BRIEF_CARD)
