"""Plotly figures. Plotly is imported only when one is drawn."""

import html
from typing import TYPE_CHECKING, Any

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.overview import principal_plane
from commensura.clustering.results.segmentation import UNASSIGNED, Segmentation
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.scaling.ticks import ticks_for

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# The page's. Past them the colours repeat, on a second shape.
COLOURS = "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #332288 #b5b232 #882255 #77797f".split()
MOST_TICKS = 8
# In pixels. With equal aspect, a low figure would leave the points in a narrow strip.
HEIGHT = 600

Axis = tuple[Floats, dict[str, Any]]  # each point's position, and the axis's layout


def as_text(text: str) -> str:
    """Plotly would take tags for markup, %{ for a field, and dollars for mathematics."""
    return html.escape(text, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def figure_with(**layout: Any) -> "Figure":
    from plotly.graph_objects import Figure

    # That button would upload the customers to Plotly's cloud.
    modebar = {"remove": ["sendChartToCloud"]}
    return Figure(layout={"template": "plotly_white", "modebar": modebar, **layout})


def scatter(
    result: Segmentation, names: dict[int, str], drawn: Indices, x: str | None, y: str | None
) -> "Figure":
    """One scaled, weighted unit is equally long on both axes."""
    rows = drawn[result.segments[drawn] != UNASSIGNED]
    if x is None and y is None:
        (across, x_axis), (up, y_axis), share = _overview(result, rows)
    elif x is None or y is None or x == y:
        raise InputError("Give two different variables as x and y, or neither for an overview.")
    else:
        (across, x_axis), (up, y_axis) = (_variable(result, name, rows) for name in (x, y))
        share = result.shares[x] + result.shares[y]
    title, total = f"{percent(share)} of the variance", len(result.partition.labels)
    if len(rows) < total:
        title += f", for a sample of {len(rows):,} of the {total:,} customers"
    figure = figure_with(
        title=title,
        height=HEIGHT,
        margin={"t": 50, "b": 50},
        xaxis=x_axis | {"zeroline": False},
        yaxis=y_axis | {"zeroline": False, "scaleanchor": "x", "scaleratio": 1},
    )
    table, segments = result.space.table, result.segments[rows]
    for number, name in names.items():
        members, (lap, colour) = segments == number, divmod(number - 1, len(COLOURS))
        figure.add_scattergl(
            x=across[members],
            y=up[members],
            name=f"{number} {as_text(name)}",
            mode="markers",
            marker={"color": COLOURS[colour], "symbol": lap, "size": 5, "opacity": 0.75},
            text=[as_text(table.title_of(row)) for row in rows[members].tolist()],
            hoverinfo="text+name",
        )
    return figure


def _overview(result: Segmentation, rows: Indices) -> tuple[Axis, Axis, float]:
    space, plane = result.space, principal_plane(result)
    points = space.coordinates[:, np.searchsorted(space.rows, rows)].T - space.means
    positions = points * result.weights @ plane.directions

    def axis(at: int) -> Axis:
        loadings = space.by_variable(plane.directions[:, at] ** 2)
        leader = max(loadings, key=loadings.__getitem__)
        title = f"Led by {as_text(space.table[leader].shown)}" if loadings[leader] else ""
        return positions[:, at], {"title": title, "showticklabels": False}

    return axis(0), axis(1), plane.share


def _variable(result: Segmentation, name: str, rows: Indices) -> Axis:
    """With ticks in its original units."""
    scale = result.space.scales[check_known("variable in use", name, result.space.scales)]
    column, stretch = result.space.measured[name], result.recipe.weights[name]
    sets, title = ticks_for(column, scale, origin=0).sets, as_text(column.shown)
    if isinstance(scale, CategoryScale):
        values, stretch = scale.codes(column.values[rows]).astype(np.float64), stretch * scale.slope
        title += " · levels not to scale"
    else:
        values = scale.coordinates(column.values[rows])[0]
    ticks = max((each for each in sets if len(each) <= MOST_TICKS), key=len, default=sets[0])
    return values * stretch, {
        "title": title,
        "tickvals": [position * stretch for position, _ in ticks],
        "ticktext": [as_text(label) for _, label in ticks],
    }
