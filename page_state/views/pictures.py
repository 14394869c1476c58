"""Each plot as a sum of weighted lines, so that the page can stretch it without asking."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.wording import counted
from commensura.clustering.explaining.arrows import Arrow, leading_arrows, leading_direction
from commensura.clustering.explaining.membership import outlines
from commensura.clustering.explaining.overview import Projection, aligned_planes
from commensura.clustering.results.comparison import Comparison
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.scaling.centring import AGAINST_OWN_MEAN
from commensura.clustering.scaling.scales import CategoryScale, NumberScale
from commensura.clustering.scaling.ticks import is_in_ticks
from commensura.page_state.views.captions import captions
from commensura.page_state.views.lines import Line
from commensura.page_state.views.view import View

LONGEST_TITLE = 32
LONGEST_SMALL_TITLE = 22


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
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Picture:
    result: Segmentation
    x: Axis
    y: Axis
    share: float  # of the variance
    unequal: bool = False
    ellipses: tuple[int, ...] = ()  # the segments whose outlines follow the centres
    arrows: tuple[Arrow, ...] = ()


def pictures_of(comparison: Comparison, view: View, drawn: Indices) -> list[Picture]:
    baseline, now = comparison.baseline, comparison.now
    if view.mode == "pairs":
        names = captions(now.space.table, LONGEST_SMALL_TITLE)
        pairs = list(combinations(view.pairs, 2)) or [(view.pairs[0], view.pairs[0])]
        return [_two_variables(now, x, y, drawn, names) for x, y in pairs]
    if view.mode == "overview":
        names = captions(now.space.table, LONGEST_SMALL_TITLE)
        planes = zip((baseline, now), aligned_planes(baseline, now, drawn), strict=True)
        return [_overview(result, plane, view.touched, names) for result, plane in planes]
    names = captions(now.space.table, LONGEST_TITLE)
    # The baseline may not have a group, and is then drawn on the same variables.
    groups = {name: members for name, members in now.recipe.sliders.items() if name not in names}
    return [_two_variables(each, view.x, view.y, drawn, names, groups) for each in (baseline, now)]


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


def _two_variables(
    result: Segmentation,
    x: str,
    y: str,
    drawn: Indices,
    names: dict[str, str],
    groups: dict[str, tuple[str, ...]] | None = None,
) -> Picture:
    space, marks, ellipses = result.space, result.partition.centres, dict[int, Floats]()
    if x != y and all(isinstance(space.scales.get(name), NumberScale) for name in (x, y)):
        ellipses = outlines(
            result, np.eye(len(space.means))[:, [space.dims[x].start, space.dims[y].start]]
        )
        marks = np.vstack([marks, *ellipses.values()])

    def axis_and_share(name: str) -> tuple[Axis, float]:
        if groups and name in groups:
            members = tuple(each for each in groups[name] if each in space.dims)
            if members:
                return _group_axis(result, name, members)
            name = groups[name][0]
        axis = _variable_axis(result, name, names.get(name, name), drawn, marks)
        return axis, result.shares.get(name, 0.0)

    across, x_share = axis_and_share(x)
    # One variable against itself would be √2 too long on the diagonal, so it lies flat.
    up, y_share = axis_and_share(y) if x != y else (Axis("", [], ticked=False), 0.0)
    return Picture(result, across, up, x_share + y_share, ellipses=tuple(ellipses))


def _group_axis(result: Segmentation, name: str, members: tuple[str, ...]) -> tuple[Axis, float]:
    """Along the members' main direction, which the group's weight stretches and does not turn."""
    direction, variance = leading_direction(result, members)
    share = variance / float(result.weights**2 @ result.space.variances)
    terms = _terms(result, members, direction, result.partition.centres)
    remark = f"{counted(len(members), 'variable')} combined"
    return Axis(name, terms, ticked=False, remarks=(remark,)), share


def _variable_axis(
    result: Segmentation, name: str, title: str, drawn: Indices, marks: Floats
) -> Axis:
    column = result.space.table[name]
    if column.unshown_unit and not is_in_ticks(column):
        title += f" ({column.unit})"
    line, scale = Line(result.space, name), result.space.scale_of(name)
    remarks = []
    along: float | Floats = 1.0
    if isinstance(scale, CategoryScale):
        levels = scale.corners.shape[1]
        along = np.arange(levels, dtype=np.float64) * scale.slope
        is_nominal = result.space.table[name].kind == "nominal"
        remark = "levels equally far apart" if is_nominal else "levels not to scale"
        remarks += [remark] if levels > 2 or not is_nominal else []
    else:
        remarks += [AGAINST_OWN_MEAN] if result.space.is_centred(name) else []
        remarks += ["log"] if scale.log else []
        remarks += ["capped"] if scale.caps else []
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
    return Axis(title, [Term(line, along, centres)], ticked=True, remarks=tuple(remarks))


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


def _terms(
    result: Segmentation, columns: Iterable[str], direction: Floats, marks: Floats
) -> list[Term]:
    terms = []
    for name in columns:
        line, dims, scale = (
            Line(result.space, name),
            result.space.dims[name],
            result.space.scales[name],
        )
        part = direction[dims]
        along = part @ scale.corners if isinstance(scale, CategoryScale) else float(part[0])
        terms.append(Term(line, along, (marks[:, dims] - line.origin) @ part))
    return terms


def _overview(
    result: Segmentation, plane: Projection, touched: str, names: dict[str, str]
) -> Picture:
    ellipses = outlines(result, plane.directions * result.weights[:, None])
    marks, axes = np.vstack([result.partition.centres, *ellipses.values()]), []
    for direction in plane.directions.T:
        parts = result.space.by_variable(direction**2)
        # Nobody has more of a centred group as a whole, so its answers are named instead.
        centred = {name: part for name, part in parts.items() if result.space.is_centred(name)}
        loadings = result.by_slider(parts | dict.fromkeys(centred, 0.0)) | centred
        ranked = sorted(loadings, key=lambda name: -loadings[name])[:2]
        leading = [names.get(n, n) for n in ranked if loadings[n] > 0.3 * loadings[ranked[0]]]
        title = f"Led by {' and '.join(leading)}" if leading else ""
        axes.append(Axis(title, _terms(result, result.space.scales, direction, marks), False))
    arrows = tuple(leading_arrows(result, plane, always=touched))
    return Picture(result, axes[0], axes[1], plane.share, ellipses=tuple(ellipses), arrows=arrows)
