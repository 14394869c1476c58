"""Each plot as a sum of weighted lines, so that the page can stretch it without asking."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.explaining.membership import outlines
from commensura.clustering.explaining.overview import Projection, aligned_planes
from commensura.clustering.results.comparison import Comparison
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.scaling.scales import CategoryScale, NumberScale
from commensura.page_state.views.lines import Line
from commensura.page_state.views.view import View


@dataclass(frozen=True)
class Term:
    """One variable's part in an axis: its weight times `along` of the row's value in `line`."""

    line: Line
    along: float | Floats  # a factor, or for a category one position for each level
    centres: Floats  # the same part of each centre and then of any outlines, before the weight


@dataclass(frozen=True)
class Axis:
    title: str
    terms: list[Term]
    ticked: bool  # it is one variable, so it has original units


@dataclass(frozen=True)
class Picture:
    result: Segmentation
    x: Axis
    y: Axis
    share: float  # of the variance
    unequal: bool = False
    ellipses: tuple[int, ...] = ()  # the segments whose outlines follow the centres


def pictures_of(comparison: Comparison, view: View, drawn: Indices) -> list[Picture]:
    baseline, now = comparison.baseline, comparison.now
    if view.mode == "pairs":
        pairs = list(combinations(view.pairs, 2)) or [(view.pairs[0], view.pairs[0])]
        return [_two_variables(now, x, y, drawn) for x, y in pairs]
    if view.mode == "overview":
        before, after = aligned_planes(baseline, now, drawn)
        return [_overview(baseline, before), _overview(now, after)]
    return [_two_variables(result, view.x, view.y, drawn) for result in (baseline, now)]


def stretched(picture: Picture, drawn: Indices) -> Picture:
    """Each axis stretched to the same length, as charting tools do. For one lesson only."""

    def filling(axis: Axis) -> Axis:
        terms = []
        for term in axis.terms:
            weight = picture.result.recipe.weights.get(term.line.name, 1.0)
            factor = 1 / (weight * float(np.ptp(term.line.values(drawn))))
            terms.append(Term(term.line, term.along * factor, term.centres * factor))
        return replace(axis, terms=terms)

    return replace(picture, x=filling(picture.x), y=filling(picture.y), unequal=True)


def _two_variables(result: Segmentation, x: str, y: str, drawn: Indices) -> Picture:
    space, marks, ellipses = result.space, result.partition.centres, dict[int, Floats]()
    if x != y and all(isinstance(space.scales.get(name), NumberScale) for name in (x, y)):
        ellipses = outlines(
            result, np.eye(len(space.means))[:, [space.dims[x].start, space.dims[y].start]]
        )
        marks = np.vstack([marks, *ellipses.values()])
    # One variable against itself would be √2 too long on the diagonal, so it lies flat.
    up = _variable_axis(result, y, drawn, marks) if x != y else Axis("", [], ticked=False)
    share = sum(result.shares.get(name, 0.0) for name in {x, y})
    return Picture(
        result, _variable_axis(result, x, drawn, marks), up, share, ellipses=tuple(ellipses)
    )


def _variable_axis(result: Segmentation, name: str, drawn: Indices, marks: Floats) -> Axis:
    line, scale = Line(result.space, name), result.space.scale_of(name)
    remarks = []
    along: float | Floats = 1.0
    if isinstance(scale, CategoryScale):
        levels = scale.corners.shape[1]
        along = np.arange(levels, dtype=np.float64) * scale.slope
        is_nominal = result.space.table[name].kind == "nominal"
        remark = "any two levels are one step apart" if is_nominal else "levels not to scale"
        remarks += [remark] * (levels > 2 or not is_nominal)
    else:
        remarks += ["log"] * scale.log + ["capped"] * bool(scale.caps)
    if name not in result.space.dims:
        remarks = ["not in this distance"]
        centres = _mean_positions(result, line, along, drawn)
    else:
        centres = marks[:, result.space.dims[name]]
        centres = (
            scale.level_shares(centres) @ np.asarray(along)
            if isinstance(scale, CategoryScale)
            else centres[:, 0] - line.origin
        )
    return Axis(" · ".join([name, *remarks]), [Term(line, along, centres)], ticked=True)


def _mean_positions(
    result: Segmentation, line: Line, along: float | Floats, drawn: Indices
) -> Floats:
    values, segments = line.values(drawn), result.segments_at(drawn)
    positions = values * along if isinstance(along, float) else along[values.astype(np.intp)]
    room = max(result.numbers) + 1
    means = np.bincount(segments, positions, room) / np.maximum(
        np.bincount(segments, None, room), 1
    )
    return np.asarray(means[list(result.numbers)])


def _overview(result: Segmentation, plane: Projection) -> Picture:
    ellipses = outlines(result, plane.directions * result.weights[:, None])
    marks, axes = np.vstack([result.partition.centres, *ellipses.values()]), []
    for direction in plane.directions.T:
        terms = []
        for name, scale in result.space.scales.items():
            line, dims = Line(result.space, name), result.space.dims[name]
            part = direction[dims]
            along = part @ scale.corners if isinstance(scale, CategoryScale) else float(part[0])
            terms.append(Term(line, along, (marks[:, dims] - line.origin) @ part))
        loadings = result.space.by_variable(direction**2)
        leading = sorted(loadings, key=lambda name: -loadings[name])[:2]
        names = [name for name in leading if loadings[name] > 0.3 * loadings[leading[0]]]
        axes.append(Axis(f"Led by {' and '.join(names)}" if names else "", terms, ticked=False))
    return Picture(result, axes[0], axes[1], plane.share, ellipses=tuple(ellipses))
