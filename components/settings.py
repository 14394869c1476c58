"""The scaler, the method and the number of segments."""

from dash import Dash, Output, html

from commensura.clustering.base.wording import shortened
from commensura.clustering.methods import METHODS
from commensura.clustering.scaling.scalers import SCALERS
from commensura.components.native import Input, aria, button, data, options
from commensura.components.snapshot import TABLE_OPENED, Json, Snapshot, opened_table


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
            html.Label("Outcome", htmlFor="target", className="directed"),
            html.Select(id="target", className="directed", **data(edit="target")),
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


def outcome_options(opened: Json) -> list[html.Option]:
    columns = opened_table(opened).columns
    return options({each.name: shortened(each.name, 40) for each in columns if each.can_be_outcome})


def register(app: Dash) -> None:
    app.callback(Output("target", "children"), TABLE_OPENED, prevent_initial_call=True)(
        outcome_options
    )
