from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.robustness.controls import COPIES
from commensura.components.cards import Card, Children, hint
from commensura.components.native import Scatter
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot

TITLES = {
    "real": ("Your data", ""),
    "shuffled": ("Each column shuffled", "The same values, with no link between variables"),
    "blob": ("One crowd", "The same correlations and skew, with a single peak"),
}


def draw(snapshot: Snapshot) -> Children:
    found = findings_in(snapshot)
    controls = found.controls
    pictures = [
        html.Figure(
            [
                html.Strong(TITLES[name][0]),
                html.Span(TITLES[name][1], className="hint"),
                Scatter(f"Segments in {TITLES[name][0].lower()}", trial.picture),
                html.Span(["Silhouette ", html.Strong(f"{trial.silhouette:.2f}")]),
                html.Span(
                    f"Shows {percent(trial.picture.share)} of the variance", className="hint"
                ),
            ],
            className="multiple",
        )
        for name, trial in controls.trials.items()
    ]
    return [
        html.Div(pictures, className="multiples"),
        hint(
            "The silhouette is near 1 when segments stand well apart, and near 0 when they run "
            f"together. A control’s is the mean of {COPIES} synthetic copies.",
            "Long tails raise it too, so it does not decide whether there are groups.",
            *found.controls_sampling,
        ),
    ]


CARD = Card(
    "controls-with-no-groups",
    "Would data with no groups look the same?",
    "Clustering always returns segments. Here it is run on data that has none.",
    draw,
)
