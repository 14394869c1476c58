"""A step's plots as shapes on paper, at equal aspect like those on the page."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels, sampled
from commensura.components import stage
from commensura.components.snapshot import Json, Snapshot
from commensura.page_state.views.pictures import Axis, Picture, Term

# The plotting area, and the space inside it that no point enters, in the drawing's units.
WIDTH, HEIGHT, PADDING = 300, 210, 16
MOST_POINTS = 3000
MOST_TICKS = 7
# The least distance between two ticks' labels, across and up.
TICK_GAPS = (40, 18)

Spot = tuple[float, float]


@dataclass(frozen=True)
class Drawing:
    title: str
    axes: tuple[str, str]
    ticks: list[list[tuple[float, str]]]  # across, then up
    points: dict[int, list[Spot]]  # by segment
    rings: dict[int, list[Spot]]  # around movers, by their old segment
    centres: dict[int, Spot]  # their numbers tell the segments apart when printed in grey
    names: list[tuple[Spot, str]]
    links: list[tuple[Spot, Spot, str]]

    @property
    def dot(self) -> float:
        """The diameter of a point."""
        count = sum(map(len, self.points.values()))
        return round(float(np.clip(60 / np.sqrt(max(count, 1)), 2.5, 9)), 1)


def drawings_of(snapshot: Snapshot) -> list[Drawing]:
    """The baseline is left out where it would be the same picture."""
    described, baseline, now = stage.describe(snapshot), snapshot.comparison.baseline, snapshot.now
    differs = baseline.recipe != now.recipe or not np.array_equal(baseline.segments, now.segments)
    return [
        _drawing(snapshot, picture, labels, described["rings"] and labels["live"])
        for picture, labels in zip(snapshot.pictures, described["pictures"], strict=True)
        if labels["live"] or differs
    ]


def _drawing(snapshot: Snapshot, picture: Picture, labels: Json, has_rings: bool) -> Drawing:
    drawn, result = snapshot.study.drawn, picture.result
    rows = drawn[sampled(len(drawn), MOST_POINTS)]
    axes = (picture.x, picture.y)
    positions, centres = np.zeros((len(rows), 2)), np.zeros((len(result.numbers), 2))
    for way, axis in enumerate(axes):
        for term in axis.terms:
            positions[:, way] += _positions(picture, term, term.line.values(rows))
            centres[:, way] += _weight(picture, term) * term.centres[: len(centres)]
    middle = (positions.min(axis=0) + positions.max(axis=0)) / 2
    size = np.array([WIDTH, HEIGHT])
    units = float((np.ptp(positions, axis=0) / (size - 2 * PADDING)).max()) or 1.0
    # On paper, down is positive.
    scale = np.array([1, -1]) / units
    spots = (positions - middle) * scale + size / 2
    segments, before = result.segments_at(rows), snapshot.comparison.baseline.segments_at(rows)
    moved = (segments != before) & has_rings
    named, marks = _rounded(spots), _rounded((centres - middle) * scale + size / 2)
    title = labels["title"] + (", on unequal axes" if picture.unequal else "")
    if len(rows) < snapshot.study.table.rows:
        title += f", for a sample of {len(rows):,}"
    return Drawing(
        title=title,
        axes=(picture.x.title, picture.y.title),
        ticks=[
            _ticks(picture, axis, middle[way], scale[way], way) for way, axis in enumerate(axes)
        ],
        points=_by_segment(spots, segments),
        rings=_by_segment(spots[moved], before[moved]),
        centres={} if labels["names"] else dict(zip(result.numbers, marks, strict=True)),
        names=list(zip(named, labels["names"], strict=False)),
        links=[(named[each["from"]], named[each["to"]], each["text"]) for each in labels["links"]],
    )


def _weight(picture: Picture, term: Term) -> float:
    return picture.result.recipe.weights.get(term.line.name, 1.0)


def _positions(picture: Picture, term: Term, values: Floats) -> Floats:
    weight = _weight(picture, term)
    if isinstance(term.along, np.ndarray):
        return weight * term.along[values.astype(np.intp)]
    return weight * term.along * values


def _ticks(
    picture: Picture, axis: Axis, middle: float, scale: float, way: int
) -> list[tuple[float, str]]:
    """The fullest set whose labels have room, or else as many of the coarsest as have."""
    if not axis.ticked:
        return []
    term, length = axis.terms[0], (WIDTH, HEIGHT)[way]
    best: list[tuple[float, str]] = []
    for offered in term.line.ticks().sets:
        places = _positions(picture, term, np.array([at for at, _ in offered], dtype=np.float64))
        spots = ((places - middle) * scale + length / 2).round(1).tolist()
        inside = [
            (at, label) for at, (_, label) in zip(spots, offered, strict=True) if 0 <= at <= length
        ]
        spaced: list[tuple[float, str]] = []
        for tick in sorted(inside):
            if not spaced or abs(tick[0] - spaced[-1][0]) >= TICK_GAPS[way]:
                spaced.append(tick)
        if not best or len(best) < len(spaced) == len(inside) <= MOST_TICKS:
            best = spaced
    return best


def _rounded(spots: Floats) -> list[Spot]:
    return [(x, y) for x, y in spots.round(1).tolist()]


def _by_segment(spots: Floats, segments: Labels) -> dict[int, list[Spot]]:
    return {int(number): _rounded(spots[segments == number]) for number in np.unique(segments)}
