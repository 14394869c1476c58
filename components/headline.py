"""How many moved, what was changed to move them, and the buttons that keep or undo it."""

from dash import html

from commensura.clustering.base.wording import amount, counted, listed, percent
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.scaling.scalers import SCALERS
from commensura.components.native import button, data
from commensura.components.snapshot import Json, Snapshot
from commensura.page_state.lessons.catalogue import LESSONS

INVITATION = "Drag a weight or change the scaler, and watch who moves."
OUTLIERS = {"keep": "kept", "cap": "capped", "exclude": "left out"}


def layout() -> html.Section:
    return html.Section(
        [
            html.Div(
                [
                    html.H2(
                        [html.Strong(id="moved-count"), html.Span(id="moved-of")],
                        **data(testid="moved"),
                    ),
                    html.P("Finding the segments…", id="moved-detail"),
                ],
                className="count",
            ),
            button("Reset", "Go back to the baseline’s settings", id="reset", **data(edit="reset")),
            button("Pin as baseline", "Count movers from here on", id="pin", **data(edit="pin")),
        ],
        className="headline",
    )


def describe(snapshot: Snapshot) -> Json:
    comparison, analysis = snapshot.comparison, snapshot.state.analysis
    moved, compared = comparison.moved, comparison.compared
    share = f" ({percent(moved / compared, 1)})" if moved else ""
    noun = LESSONS[snapshot.state.lesson.name].noun if snapshot.state.lesson else "customer"
    changes = _changes(analysis.baseline, analysis.recipe)
    detail = [
        f"Changed: {listed(changes, 2)}",
        f"Agreement {comparison.adjusted_rand:.2f} (adjusted Rand index)",
    ]
    if one_sided := int(comparison.overlap[0, 1:].sum() + comparison.overlap[1:, 0].sum()):
        detail.insert(0, f"{one_sided:,} more not in both results")
    return {
        "count": f"{moved:,}",
        "of": f" of {counted(compared, noun)}{share} changed segment",
        "detail": " · ".join(detail) if changes else INVITATION,
        "changed": bool(changes),
    }


def _changes(before: Recipe, after: Recipe) -> list[str]:
    changes = []
    if after.scaler != before.scaler:
        changes.append(f"scaler to {SCALERS[after.scaler].words}")
    if after.method != before.method:
        changes.append(f"method to {METHODS[after.method].label}")
    changes += [f"outcome {after.target}"] * (after.is_directed and after.target != before.target)
    changes += [f"{len(after.aside)} set aside"] * (after.aside != before.aside)
    changes += [f"segments {before.k} → {after.k}"] * (after.k != before.k)
    changes += [f"seed {after.seed}"] * (after.seed != before.seed)
    was, now = ({each.column: each for each in recipe.in_use} for recipe in (before, after))
    changes += [f"{name} off" for name in was if name not in now]
    for name, variable in now.items():
        if name not in was and variable.weight == 1:
            changes.append(f"{name} on")
        elif name not in was or variable.weight != was[name].weight:
            changes.append(f"{name} ×{amount(variable.weight)}")
        elif variable.log != was[name].log:
            changes.append(f"{'log' if variable.log else 'no log'} of {name}")
        elif variable.outliers != was[name].outliers:
            changes.append(f"outliers of {name} {OUTLIERS[variable.outliers]}")
        elif variable != was[name]:
            changes.append(f"scale of {name}")
    return changes
