"""One chart above the cards: each segment's size beside its value and its outcome."""

import math
from dataclasses import dataclass
from textwrap import wrap

from dash import html

from commensura.clustering.base.wording import percent, shortened
from commensura.clustering.explaining.description import Description, describe
from commensura.clustering.explaining.profile_table import EVERYONE, profile_rows
from commensura.clustering.explaining.profiles import profiles_job
from commensura.components.cards import Card, Children, hint, ready
from commensura.components.native import Chart, as_typed, button, colour_of, data
from commensura.components.snapshot import Json, Snapshot

# In pixels, but for the gap, which is a share of the width.
ROW, CROWDED_ROW, HEAD, GAP = 24, 19, 12, 0.03
CROWDED_FROM = 9
LONGEST_NAME, LONGEST_TITLE = 44, 44
# The characters that the titles share on a narrow page, and the height of a line of them.
TITLES_ACROSS, TITLE_LINE = 54, 14


@dataclass(frozen=True)
class Bars:
    title: str
    figures: dict[
        int, tuple[float, str]
    ]  # by segment number, with its text. A mean has EVERYONE's.


def draw(snapshot: Snapshot) -> Children:
    found = describe(snapshot.study, snapshot.state.analysis, ready, brief=True)
    if len(found.segments) < 2:
        return []
    sizes = {each.number: (each.share, percent(each.share)) for each in found.segments}
    panels = [Bars("Share of customers", sizes), *(_aims(found) or _widest_apart(snapshot))]
    offer = None
    if not (found.value or found.outcome):
        about = "Such as spend or churn, to see which segments matter most"
        offer = button("Name a value or an outcome", about, "link", **data(opens="target"))
    finding = _finding(found)
    parts: Children = [html.Header([html.H2(finding), offer]), _chart(finding, found, panels)]
    return [*parts, hint(found.weighting)] if found.weighting else parts


def _aims(found: Description) -> list[Bars]:
    panels = []
    if found.value:
        shares = {
            s.number: (s.value.share, percent(s.value.share)) for s in found.segments if s.value
        }
        panels.append(Bars(f"Share of {found.value.title}", shares))
    if outcome := found.outcome:
        means = {s.number: (s.outcome.mean, s.outcome.text) for s in found.segments if s.outcome}
        title = outcome.title if outcome.is_share else f"Average {outcome.title}"
        panels.append(Bars(title, means | {EVERYONE: (outcome.everyone, outcome.text)}))
    return panels


def _widest_apart(snapshot: Snapshot) -> list[Bars]:
    """With nothing named, the variable on which the segments differ most."""
    study = snapshot.study
    traits = ready(profiles_job(study, study.compare(snapshot.state.analysis).now))
    rows = profile_rows(traits, untested={each.column.name for each in traits})
    for row in (each for each in rows if each.adds_up or each.scale):
        means = {number: (mean, row.texts[number]) for number, mean in row.means.items()}
        return [Bars(row.title if row.is_share else f"Average {row.title}", means)]
    return []


def _finding(found: Description) -> str:
    said = []
    if found.value:
        share, top = max((s.value.share, -s.number) for s in found.segments if s.value)
        size = next(each.share for each in found.segments if each.number == -top)
        said.append(
            f"Segment {-top} has {percent(size)} of the customers and {percent(share)} of "
            f"{found.value.title}."
        )
    if found.outcome:
        # By the foot of its interval, so that a lucky handful does not lead.
        _, top, text = max(
            (s.outcome.interval[0] if s.outcome.interval else -math.inf, -s.number, s.outcome.text)
            for s in found.segments
            if s.outcome
        )
        said.append(
            f"{found.outcome.title} is {text} in segment {-top}, "
            f"against {found.outcome.text} for everyone."
        )
    return " ".join(said) or f"{found.customers:,} customers in {len(found.segments)} segments"


def _chart(label: str, found: Description, panels: list[Bars]) -> Chart:
    place = {each.number: at for at, each in enumerate(found.segments)}
    names = [
        f"{as_typed(shortened(each.name, LONGEST_NAME))}  <b>{each.number}</b> "
        for each in found.segments
    ]
    if any(EVERYONE in panel.figures for panel in panels):
        place[EVERYONE] = len(place)
        names.append("Everyone ")
    traces, titles, axes = [], [], dict[str, Json]()
    across = TITLES_ACROSS // len(panels)
    lines = [wrap(shortened(panel.title, LONGEST_TITLE), across) for panel in panels]
    head = HEAD + TITLE_LINE * max(map(len, lines))
    for at, panel in enumerate(panels):
        suffix, start = str(at + 1) if at else "", at / len(panels)
        traces.append(_trace(panel, place) | {"xaxis": f"x{suffix}"})
        axes[f"xaxis{suffix}"] = {
            "domain": [start, start + 1 / len(panels) - GAP],
            "range": _range(panel),
            "visible": False,
        }
        titles.append(_title(lines[at]) | {"x": start})
    rows = {
        "tickvals": list(place.values()),
        "ticktext": names,
        "tickfont": {"size": 12, "color": "var(--ink)"},
        "range": [len(place) - 0.5, -0.5],
        "showgrid": False,
    }
    height = head + len(place) * (ROW if len(place) < CROWDED_FROM else CROWDED_ROW)
    return Chart(
        label,
        traces,
        height=height,
        margin={"t": head - 4, "b": 4},
        meta={"hasNames": True},
        annotations=titles,
        yaxis=rows,
        **axes,
    )


def _trace(panel: Bars, place: dict[int, int]) -> Json:
    return {
        "type": "bar",
        "orientation": "h",
        "y": [place[number] for number in panel.figures],
        "x": [figure for figure, _ in panel.figures.values()],
        "text": [as_typed(text) for _, text in panel.figures.values()],
        "textposition": "outside",
        "textfont": {"size": 12, "color": "var(--ink)"},
        "constraintext": "none",
        "cliponaxis": False,
        "width": 0.66,
        "marker": {
            "color": [
                colour_of(number) if number != EVERYONE else "var(--line)"
                for number in panel.figures
            ]
        },
        "hoverinfo": "skip",
    }


def _range(panel: Bars) -> list[float]:
    """From zero, with room for the figure at the end of each bar."""
    figures = [0, *(figure for figure, _ in panel.figures.values())]
    low, high = min(figures), max(figures)
    room = 0.4 * (high - low) or 1
    return [low - room if low < 0 else 0, high + room]


def _title(lines: list[str]) -> Json:
    text = f"<b>{'<br>'.join(map(as_typed, lines))}</b>"
    anchors = {"xanchor": "left", "yanchor": "bottom", "align": "left"}
    return {"text": text, "xref": "paper", "yref": "paper", "y": 1, "showarrow": False} | anchors


CARD = Card("segment-overview", "The segments at a glance", "", draw, follows=("names",), order=2)
