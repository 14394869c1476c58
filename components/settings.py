"""The scaler, the method and the number of segments."""

from dash import Dash, html

from commensura.clustering.methods import METHODS
from commensura.clustering.scaling.scalers import SCALERS
from commensura.components.native import Input, aria, button, data, options
from commensura.components.purpose import aims
from commensura.components.snapshot import Json, Snapshot


def layout() -> html.Section:
    scaler = html.Select(
        options({name: scaler.label for name, scaler in SCALERS.items()}),
        id="scaler",
        **data(edit="scaler"),
        **aria(describedby="assumes"),
    )
    method = html.Select(
        options({name: each.label for name, each in METHODS.items()}),
        id="method",
        **data(edit="method"),
        **aria(describedby="about-method"),
    )
    k = Input("Number of segments", id="k", inputMode="numeric", **data(edit="k"))
    return html.Section(
        [
            html.Label("Scaler", htmlFor="scaler"),
            scaler,
            html.P(id="assumes", className="hint"),
            html.Label("Method", htmlFor="method"),
            method,
            html.P(id="about-method", className="hint"),
            html.Label("Segments", htmlFor="k"),
            html.Div(
                [
                    _step("−", "Fewer", -1),
                    k,
                    _step("+", "More", 1),
                    button("Undo", "Take back the last change (Ctrl+Z)", id="undo"),
                ],
                className="stepper",
            ),
            aims.layout(),
        ],
        id="settings",
        className="settings",
    )


def _step(sign: str, way: str, by: int) -> html.Button:
    label = f"{way} segments"
    return button(sign, label, **data(edit="step-k", value=by), **aria(label=label))


def describe(snapshot: Snapshot) -> Json:
    method = METHODS[snapshot.state.recipe.method]
    return {
        "assumes": SCALERS[snapshot.state.recipe.scaler].assumes,
        "about": method.about,
        "isDirected": method.is_directed,
        "isQuick": method.is_quick,
        "ignoresWeights": method.ignores_weights,
    }


def register(app: Dash) -> None:
    aims.register(app)
