from dash import html

from commensura.clustering.base.wording import percent
from commensura.clustering.scaling.scalers import SCALERS
from commensura.components.cards import Card, Children, hint, shaded, table
from commensura.components.native import Scatter, aria, data
from commensura.components.robustness import findings_in
from commensura.components.snapshot import Snapshot


def draw(snapshot: Snapshot) -> Children:
    every, own = findings_in(snapshot).scalers, snapshot.state.recipe.scaler
    pictures = [
        html.Button(
            [
                html.Span([html.Strong(scaler.words), f" {scaler.term}"]),
                Scatter(f"Segments under {scaler.label}", every.pictures[name]),
                html.Span("In use" if name == own else f"{percent(every.moved[name])} move"),
                html.Span(f"shows {percent(every.pictures[name].share)}", className="hint"),
            ],
            className="multiple",
            title=f"{scaler.label}. {scaler.assumes}",
            **data(edit="scaler", value=name),
            **aria(pressed=str(name == own).lower()),
        )
        for name, scaler in SCALERS.items()
    ]
    rows = [
        [SCALERS[name].term, *(shaded(f"{scores[rival]:.2f}", scores[rival]) for rival in SCALERS)]
        for name, scores in every.agreement.items()
    ]
    drawn, everyone = len(every.pictures[own].segments), len(snapshot.now.partition.labels)
    return [
        html.Div(pictures, className="multiples"),
        html.Div(
            [
                table(["Agree", *(each.term for each in SCALERS.values())], rows, "heat"),
                hint(
                    "1 is the same segments, and 0 is chance (adjusted Rand index).",
                    "A picture shows only part of the variance.",
                    f"It draws {drawn:,} customers, and figures cover everyone."
                    if drawn < everyone
                    else "",
                ),
            ]
        ),
    ]


CARD = Card("scalers", "Would another scaler agree?", "Click a picture to adopt its scaler.", draw)
