import numpy as np
from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.robustness.noise import RESAMPLES, stability_text
from commensura.components.cards import Card, Children, hint, meter, table
from commensura.components.native import Chart, badge
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot

# Each cause's label, and whether it is the user's choice.
CAUSES = {
    "weights": ("Other weights", True),
    "scaler": ("Another scaler", True),
    "seed": ("Another seed", False),
    "rows": ("Resampled rows", False),
}


def draw(snapshot: Snapshot) -> Children:
    found = findings_in(snapshot)
    moves, typical, stability = found.moves, found.typical_moves, found.noise.stability
    rows = [
        [badge(n), meter(stability.get(n, 0), n), stability_text(stability.get(n))]
        for n in snapshot.now.sizes
        if n not in snapshot.now.aside
    ]
    return [
        html.Div(
            [
                html.P(found.blame),
                _chart(moves, typical),
                hint("Each dot is one re-clustering. The line and the figure are the median."),
            ]
        ),
        html.Div(
            [
                table(["Segment", "Stability", "when rows are resampled"], rows, "stability"),
                hint(
                    f"Its mean overlap with the most similar segment in {RESAMPLES} resamples "
                    "(bootstrap Jaccard).",
                    *found.noise_sampling,
                ),
            ]
        ),
    ]


def _chart(moves: dict[str, list[float]], typical: dict[str, float]) -> Chart:
    traces = []
    for line, (cause, (_, is_chosen)) in enumerate(CAUSES.items()):
        colour = "var(--accent)" if is_chosen else "var(--muted)"
        # Scattered up and down, so that equal runs can be counted.
        heights = line + np.random.default_rng(line).uniform(-0.22, 0.22, len(moves[cause]))
        dots = {"color": colour, "size": 6, "opacity": 0.45}
        tick = {"symbol": "line-ns", "size": 24, "line": {"color": "var(--ink)", "width": 2}}
        traces += [
            {"x": moves[cause], "y": heights.tolist(), "marker": dots},
            {"x": [typical[cause]], "y": [line], "marker": tick},
        ]
    shared = {"mode": "markers", "hovertemplate": "%{x:.1%} move<extra></extra>"}
    labels = [f"{label}  <b>{percent(typical[cause])}</b>" for cause, (label, _) in CAUSES.items()]
    most = max(0.05, *(max(each) for each in moves.values()))
    return Chart(
        "Share of customers moved by other weights, scalers, seeds and rows",
        [shared | trace for trace in traces],
        height=210,
        xaxis={
            "title": {"text": "Customers who change segment"},
            "tickformat": ".0%",
            "range": [-0.02 * most, 1.04 * most],
        },
        yaxis={
            "tickvals": [0, 1, 2, 3],
            "ticktext": labels,
            "range": [3.5, -0.5],
            "showgrid": False,
        },
    )


CARD = Card(
    "noise",
    "Is it the weights, or just chance?",
    "Beside other seeds and resampled rows.",
    draw,
)
