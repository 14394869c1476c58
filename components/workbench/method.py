"""What the chosen method alone can show."""

from itertools import count

import numpy as np
from dash import html

from commensura.clustering.base import weighted
from commensura.clustering.base.wording import amount, percent
from commensura.clustering.explaining.membership import SURE, memberships
from commensura.clustering.explaining.outcome import FOLDS, explained_job
from commensura.clustering.methods.hierarchy import Branch, Dendrogram
from commensura.clustering.methods.latent_classes import Classes
from commensura.clustering.methods.rules import Gaussians, Tree
from commensura.clustering.methods.som import Grid
from commensura.components.cards import Card, Children, hint, meter, ready, table
from commensura.components.native import Chart, colour_of
from commensura.components.snapshot import Json, Snapshot
from commensura.components.workbench import named


def draw(snapshot: Snapshot) -> Children:
    partition = snapshot.now.partition
    match partition.detail or partition.rule:
        case Dendrogram() as dendrogram:
            return _dendrogram(snapshot, dendrogram)
        case Grid() as grid:
            return _grid(snapshot, grid)
        case Gaussians() | Classes():
            return _certainty(snapshot)
        case Tree():
            return _outcome(snapshot)
    return []


def _dendrogram(snapshot: Snapshot, dendrogram: Dendrogram) -> Children:
    number_of, places, lines = snapshot.now.number_of, count(), dict[str, Json]()

    def placed(branch: Branch) -> float:
        """Draws the branch's inside, and returns where it stands."""
        feet = [(placed(part), part) for part in branch.parts]
        at = float(np.mean([x for x, _ in feet])) if feet else float(next(places))
        for x, part in feet:
            colour = "var(--muted)" if part.label is None else colour_of(number_of[part.label])
            line = lines.setdefault(colour, {"x": [], "y": [], "line": {"color": colour}})
            line["x"] += [x, x, at, None]
            line["y"] += [part.height if part.parts else 0, branch.height, branch.height, None]
        return at

    placed(dendrogram.root)
    cut = {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": dendrogram.cut,
        "y1": dendrogram.cut,
    }
    chart = Chart(
        "The last merges, and the cut",
        [line | {"mode": "lines", "hoverinfo": "skip"} for line in lines.values()],
        height=260,
        xaxis={"visible": False},
        yaxis={"title": {"text": "Distance at the merge"}, "rangemode": "tozero"},
        shapes=[cut | {"line": {"color": "var(--ink)", "width": 1, "dash": "dash"}}],
    )
    lives = dict(
        sorted(
            (number_of[label], life)
            for label, life in dendrogram.durability.items()
            if label in number_of
        )
    )
    rows = [
        [named(n), [meter(life / (max(lives.values()) or 1), n), amount(life)]]
        for n, life in lives.items()
    ]
    about = hint(
        "The dashed line cuts the last merges into segments. Durability is how long one lasts "
        "between forming and merging: the longer, the more distinct."
    )
    return [
        html.H2("How they merged (dendrogram)"),
        chart,
        html.Div([table(["Segment", "Durability"], rows), about]),
    ]


def _grid(snapshot: Snapshot, grid: Grid) -> Children:
    ys, xs = np.nonzero(grid.rows)
    numbers = [snapshot.now.number_of[label] for label in grid.labels[ys, xs].tolist()]
    rows, side = grid.rows[ys, xs], len(grid.rows)
    cells = {
        "x": xs.tolist(),
        "y": ys.tolist(),
        "mode": "markers",
        "marker": {
            "symbol": "square",
            "size": (4 + (260 / side - 6) * np.sqrt(rows / rows.max())).tolist(),
            "color": list(map(colour_of, numbers)),
            "opacity": 1,
        },
        "text": [f"Segment {n}: {each:,}" for n, each in zip(numbers, rows.tolist(), strict=True)],
        "hoverinfo": "text",
    }
    axis = {"visible": False, "range": [-0.5, side - 0.5]}
    chart = Chart(
        "The map’s grid", [cells], height=280, xaxis=axis, yaxis=axis | {"scaleanchor": "x"}
    )
    key = table(
        ["Segment", "Cells"], [[named(n), str(numbers.count(n))] for n in sorted(set(numbers))]
    )
    about = hint(
        "Neighbouring cells hold similar customers, and a larger square holds more. "
        "A seam of small squares is a gap in the data."
    )
    return [html.H2("The map"), chart, html.Div([key, about])]


def _certainty(snapshot: Snapshot) -> Children:
    rows = []
    for number, chances in memberships(snapshot.now).items():
        members = snapshot.now.segments == number
        own, weights = chances[members], weighted.take(snapshot.study.table.case_weights, members)
        mean = weighted.mean(own, weights)
        rows.append(
            [
                named(number),
                [meter(mean, number), percent(mean)],
                percent(weighted.mean(own < SURE, weights)),
            ]
        )
    return [
        html.H2("How sure is each membership?"),
        table(["Segment", "Mean probability", f"Members under {percent(SURE)}"], rows),
        hint(
            "This method gives every customer a probability for each segment. Hover over a point "
            "in Explore to see theirs. An export has them all."
        ),
    ]


def _outcome(snapshot: Snapshot) -> Children:
    explained, target = (
        ready(explained_job(snapshot.study, snapshot.now)),
        snapshot.state.recipe.target,
    )
    shares = {
        "These segments (tree)": explained.directed,
        "Undirected segments (k-means)": explained.undirected,
    }
    rows = [
        [name, [meter(max(0, share)), percent(max(0, share))]] for name, share in shares.items()
    ]
    return [
        html.H2(f"How much of {target} do the segments explain?"),
        table(["", "Share of its variance"], rows),
        hint(
            f"Measured on held-out customers: {explained.rows:,} in {FOLDS} folds, each predicted "
            "from segments fitted without them. Both use the same variables and number of segments."
        ),
    ]


CARD = Card("method-view", "The method’s own view", "", draw)
