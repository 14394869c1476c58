"""The evidence of natural groups: how many customers lie along the way from one to the next."""

from dash import html

from commensura.clustering.robustness.gaps import EDGES, Crossing
from commensura.components.cards import Card, Children, hint
from commensura.components.native import Chart
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot

MOST_CHARTS = 3


def draw(snapshot: Snapshot) -> Children:
    found = findings_in(snapshot)
    groups = found.groups
    drawable = [each for each in groups.crossings if each.counts[1:-1].any()]
    shown = sorted(drawable, key=lambda each: not each.has_gap)[:MOST_CHARTS]
    if not shown:
        return [hint("There are no two places where customers gather to compare.")]
    return [
        html.Div([_figure(each) for each in shown], className="crossings"),
        hint(
            "Bars count customers along the way between two neighbouring places where they gather.",
            "The line is what one crowd would give. Groups show as two humps, with bars well under "
            "the line between them. Groups that overlap a great deal cannot be seen.",
            f"{len(shown)} of {len(drawable)} pairs are shown."
            if len(drawable) > len(shown)
            else "",
            *found.controls_sampling,
        ),
    ]


def _figure(crossing: Crossing) -> html.Figure:
    title = "A gap" if crossing.has_gap else "No clear gap"
    middles = ((EDGES[1:] + EDGES[:-1]) / 2).tolist()
    bars = {
        "type": "bar",
        "y": crossing.counts[1:-1].tolist(),
        "marker": {"color": "var(--accent)", "opacity": 0.6},
        "hovertemplate": "%{y} customers<extra></extra>",
    }
    line = {
        "mode": "lines",
        "y": crossing.without_groups[1:-1].tolist(),
        "line": {"color": "var(--ink)", "width": 1.5},
        "hovertemplate": "%{y:.0f} in one crowd<extra></extra>",
    }
    chart = Chart(
        f"Customers between two places where they gather. {title}.",
        [{"x": middles} | trace for trace in (bars, line)],
        height=160,
        bargap=0.1,
        xaxis={"tickvals": [0, 1], "ticktext": ["One place", "The next"]},
        yaxis={"title": {"text": "Customers"}, "rangemode": "tozero"},
    )
    return html.Figure([html.Strong(title), chart])


CARD = Card(
    "natural-groups",
    "The evidence",
    "Do customers thin out anywhere?",
    draw,
)
