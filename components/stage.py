"""The equal-aspect plots. Coordinates are sent once; after that a weight only stretches them."""

import numpy as np
from dash import Dash, Output, html
from dash.development.base_component import Component

from commensura.clustering.base.wording import amount, percent, shortened
from commensura.clustering.explaining.membership import OUTLINE_SDS
from commensura.clustering.recipes.recipe import Recipe
from commensura.components.native import aria, as_typed, button, data, encoded, options
from commensura.components.snapshot import TABLE_OPENED, Json, Snapshot, opened_table
from commensura.page_state.views.captions import captions, told_apart
from commensura.page_state.views.lines import Line
from commensura.page_state.views.pictures import Axis, Picture

MODES = {
    "two": ("Two variables", "Baseline and Now on any two variables"),
    "overview": ("Overview", "All variables at once, flattened (principal components)"),
    "pairs": ("All pairs", "Every pair of the variables that separate the segments most"),
}
ZOOMS = {"out": ("−", "Zoom out"), "in": ("+", "Zoom in"), "fit": ("Fit", "Fit everyone in view")}
LONGEST_TICK = 12
LONGEST_ARROW_LABEL = 24
# In characters. An axis's remarks are left out where they do not fit.
TITLE_ROOM, SMALL_TITLE_ROOM = 56, 26
MOST_NAMED = 12
MOST_IN_PAIRS = 2000
RING = "A mover’s ring is its old colour."
FANNED = " Equal values are fanned out."
GESTURES = "Drag to zoom, Shift-drag to pan"


def mode_buttons(*modes: str) -> html.Div:
    buttons = [button(*MODES[mode], **data(edit="mode", value=mode)) for mode in modes]
    return html.Div(buttons, className="joined", role="group", **aria(label="View"))


def layout() -> html.Section:
    axes = [
        html.Label([axis, html.Select(id=f"axis-{axis}", **data(edit=axis))], className="axis")
        for axis in "xy"
    ]
    zooms = [
        button(text, hint, **data(zoom=way), **aria(label=hint))
        for way, (text, hint) in ZOOMS.items()
    ]
    toolbar = [
        mode_buttons(*MODES),
        *axes,
        html.Span(className="spring"),
        html.Div(zooms, className="joined", role="group", **aria(label="Zoom")),
    ]
    return html.Section(
        [
            html.Div(toolbar, className="toolbar"),
            html.Div(id="plots", className="plots"),
            html.P(
                [
                    html.Span(
                        [html.Span(id="stage-key"), html.Span(FANNED, id="fanned", hidden=True)]
                    ),
                    html.Span(GESTURES, className="gestures"),
                ],
                className="hint",
            ),
        ],
        id="stage",
        className="stage card",
        **data(testid="stage", rows=0, answers=0, settled="false"),
        **aria(label="Plots"),
    )


def describe(snapshot: Snapshot) -> Json:
    comparison, drawn, rows = snapshot.comparison, snapshot.study.drawn, snapshot.study.table.rows
    analysis = snapshot.state.analysis
    baseline_key = f"baseline-{hash((analysis.reading, analysis.baseline, analysis.numbers)):x}"
    arrays: dict[str, Json] = {}
    if baseline_key not in snapshot.held:
        arrays[baseline_key] = {"bytes": encoded(comparison.baseline.segments[drawn])}
    for key, line in lines_in(snapshot).items():
        if key not in snapshot.held:
            values = line.values(drawn).astype("<f4")
            arrays[key] = {"floats": encoded(values), "ticks": _ticks(line)}
    rings = not snapshot.step or snapshot.step.rings
    ring = RING if rings else ""
    key = f"Equal distances look equal. {ring}"
    if snapshot.pictures[-1].arrows:
        key = f"Arrows point to more of each. {ring}"
    if snapshot.pictures[-1].ellipses:
        key = f"Ellipses lie {OUTLINE_SDS} standard deviations out. {ring}"
    if snapshot.pictures[0].unequal:
        key = "Unequal axes: each is stretched to fill the plot, so these distances mislead."
    points = min(len(drawn), MOST_IN_PAIRS) if snapshot.state.view.mode == "pairs" else len(drawn)
    if points < rows:
        key = f"A fixed sample of {points:,} is drawn. Counts cover everyone. {ring}"
    return {
        "rows": rows,
        "arrays": arrays,
        "baseline": baseline_key,
        "segments": encoded(comparison.now.segments_at(drawn)),
        "points": points,
        "pictures": [
            _picture(snapshot, each) | _labels(snapshot, each) for each in snapshot.pictures
        ],
        "key": key,
        "rings": rings,
    }


def lines_in(snapshot: Snapshot) -> dict[str, Line]:
    axes = (axis for picture in snapshot.pictures for axis in (picture.x, picture.y))
    return {term.line.key: term.line for axis in axes for term in axis.terms}


def _picture(snapshot: Snapshot, picture: Picture) -> Json:
    result, baseline = picture.result, snapshot.state.analysis.baseline
    is_now, sizes = result is snapshot.now, result.partition.weighted_sizes
    room = SMALL_TITLE_ROOM if len(snapshot.pictures) > 2 else TITLE_ROOM
    return {
        "title": "Now" if is_now else "Baseline",
        "live": is_now,
        "share": "Unequal axes"
        if picture.unequal
        else f"Shows {percent(picture.share)} of the variance",
        "unequal": picture.unequal,
        "numbers": picture.result.numbers,
        "ellipses": picture.ellipses,
        "x": _axis(picture.x, result.recipe, baseline, room),
        "y": _axis(picture.y, result.recipe, baseline, room),
        "arrows": _arrows(picture, snapshot.pictures[0]),
        "sizes": (sizes / sizes.sum()).tolist(),
    }


def _arrows(picture: Picture, first: Picture) -> list[Json]:
    """An arrow that outgrows the baseline's longest is drawn longer than it."""
    if not picture.arrows:
        return []
    unit = min(max(a.length for a in each.arrows) for each in (picture, first) if each.arrows)
    names = captions(picture.result.space.table, LONGEST_ARROW_LABEL)
    arrows = []
    for arrow in picture.arrows:
        label = names.get(arrow.slider, arrow.slider)
        arrows.append(
            {
                "label": f"{label}: {shortened(arrow.level, LONGEST_TICK)}"
                if arrow.level
                else label,
                "tip": (arrow.tip / unit).tolist(),
                "sliders": _sliders(picture.result.recipe, arrow.slider),
            }
        )
    return arrows


def _sliders(recipe: Recipe, name: str) -> list[tuple[str, float]]:
    """Its own slider, and its group's. One that is off is drawn at ×1, whatever they say."""
    if not (recipe.group(name) or recipe.variable(name).on):
        return []
    groups = (group.name for group in recipe.groups if name in group.members)
    return [(each, recipe.weight_of(each)) for each in (name, *groups)]


def _labels(snapshot: Snapshot, picture: Picture) -> Json:
    """A tiny table's points are named, and a lesson may draw the distances between them."""
    table, result, step = snapshot.study.table, picture.result, snapshot.step
    if table.rows > MOST_NAMED or not table.identifier or result.unassigned:
        return {"names": [], "links": []}
    drawn = snapshot.study.drawn
    names = table.identifier.cells_at(drawn).to_pylist()
    pairs = [(names.index(link[0]), names.index(link[1])) for link in step.links] if step else []
    lengths = {(a, b): result.distance(drawn[a], drawn[b]) for a, b in pairs}
    nearest = min(lengths.values()) if step and step.marks_nearest else None
    links = [
        {"from": a, "to": b, "text": amount(length, 2), "strong": length == nearest}
        for (a, b), length in lengths.items()
    ]
    return {"names": [shortened(name, LONGEST_TICK) for name in names], "links": links}


def _axis(axis: Axis, recipe: Recipe, baseline: Recipe, room: int) -> Json:
    in_full = " · ".join([axis.title, *axis.remarks])
    weights, resting = recipe.weights, baseline.weights
    terms = [
        {
            "line": term.line.key,
            "sliders": _sliders(recipe, term.line.name),
            "weight": weights.get(term.line.name, 1.0),
            "resting": resting.get(term.line.name, 1.0),
            "along": np.asarray(term.along).tolist(),
            "centres": term.centres.tolist(),
        }
        for term in axis.terms
    ]
    column = axis.terms[0].line.space.table[axis.terms[0].line.name] if axis.ticked else None
    labels = "none" if not column else "levels" if column.levels else column.kind
    return {
        "title": as_typed(in_full if len(in_full) <= room else axis.title),
        "terms": terms,
        "labels": labels,
    }


def _ticks(line: Line) -> Json:
    ticks = line.ticks()
    levels = {level: level for level in line.space.table[line.name].levels}
    cut = told_apart(levels, LONGEST_TICK)
    sets = [[(at, as_typed(cut.get(text, text))) for at, text in each] for each in ticks.sets]
    return {"sets": sets, "even": ticks.even}


def axis_options(opened: Json) -> list[list[Component]]:
    """The page fills in the groups, which come and go."""
    return [[*options(captions(opened_table(opened), 40)), html.Optgroup(label="Groups")]] * 2


def register(app: Dash) -> None:
    selects = [Output(f"axis-{axis}", "children") for axis in "xy"]
    app.callback(selects, TABLE_OPENED, prevent_initial_call=True)(axis_options)
