"""The scaler and the number of segments."""

from dash import html

from clustering.scaling.scalers import SCALERS
from components.native import Input, aria, button, data, options
from components.scene import Json, Scene


def layout() -> html.Section:
    scaler = html.Select(
        options({name: scaler.label for name, scaler in SCALERS.items()}),
        id="scaler",
        **data(edit="scaler"),
        **aria(describedby="assumes"),
    )
    k = Input("Number of segments", id="k", inputMode="numeric", **data(edit="k"))
    return html.Section(
        [
            html.Label("Scaler", htmlFor="scaler"),
            scaler,
            html.P(id="assumes", className="hint"),
            html.Label("Segments", htmlFor="k"),
            html.Div([_step("−", "Fewer", -1), k, _step("+", "More", 1)], className="stepper"),
        ],
        className="settings",
    )


def _step(sign: str, way: str, by: int) -> html.Button:
    label = f"{way} segments"
    return button(sign, label, **data(edit="step-k", value=by), **aria(label=label))


def describe(scene: Scene) -> Json:
    return {"assumes": SCALERS[scene.state.recipe.scaler].assumes}
