"""Values that stand apart from the rest of their column, and what they do to its scale."""

import math
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.explaining.checking.concern import Concern, Cure
from commensura.clustering.explaining.checking.tails import SKEWED, skewness, thinned
from commensura.clustering.results.space import Space
from commensura.clustering.scaling.outliers import signed_log
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.scaling.scales import NumberScale
from commensura.clustering.scaling.treatment import Treatment
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.writing import comparison, or_gap

# How many times as far from the median as the next value. A long tail has wide gaps of its own.
APART, APART_IN_A_TAIL = 2, 5
DEVIATIONS, LOG_DEVIATIONS = 5, 4
STRETCH_WORTH_SAYING = 0.01


@dataclass(frozen=True)
class FarEnd:
    count: int
    furthest: float
    nearest: float
    next: float  # the last of the rest

    @property
    def is_high(self) -> bool:
        return self.nearest > self.next

    @property
    def cut(self) -> float:
        """A round number near the middle of the gap, which will suit a later file too."""
        digits = -math.floor(math.log10(abs(self.nearest - self.next) / 2))
        return round((self.nearest + self.next) / 2, digits)


def far_ends(ordered: Floats) -> list[FarEnd]:
    return [end for end in (_far_end(ordered), _far_end(ordered[::-1])) if end]


def _far_end(values: Floats) -> FarEnd | None:
    """`values` are sorted towards the end in question."""
    # Any more would be a segment.
    most = max(len(values) // 100, min(3, len(values) // 10))
    reach = np.abs(values[: -most - 2 : -1] - values[len(values) // 2])
    for at in np.flatnonzero((reach[:-1] > APART * reach[1:]) & (reach[1:] > 0))[::-1]:
        count = int(at) + 1
        # The other end is drawn in, so that a far value there cannot hide one here.
        rest = thinned(values[:-count]).clip(*sorted((values[most], values[-count - 1])))
        is_in_tail = reach[at] < APART_IN_A_TAIL * reach[count] and _leads_to(rest, values[-count])
        if reach[at] > DEVIATIONS * rest.std() and not is_in_tail:
            return FarEnd(count, *values[[-1, -count, -count - 1]].tolist())
    return None


def _leads_to(rest: Floats, value: float) -> bool:
    """The rest have a long tail, or after a log this would be no great way out on its side."""
    logs = signed_log(np.append(rest[len(rest) // 2 :], value))
    squares = (logs - logs[0]) ** 2
    return skewness(rest) >= SKEWED or squares[-1] < LOG_DEVIATIONS**2 * squares[:-1].mean()


def far_concern(space: Space, column: Column, end: FarEnd) -> Concern:
    """Its bearing is on its own column: the share of the variance that those rows make."""
    is_far = column.values > end.cut if end.is_high else column.values < end.cut
    dim = space.dims[column.name].start
    squares = (space.coordinates[dim] - space.means[dim]) ** 2
    bearing = float(squares[is_far[space.assigned]].sum() / (squares.sum() or 1))
    stretch = _stretch(space, column, is_far)
    code = Code.STRETCHES_SCALE if stretch < 1 else Code.MULTIPLIES_SCALE
    note = Note.of(
        code if stretch >= STRETCH_WORTH_SAYING else Code.STANDS_APART,
        column.name,
        count=end.count,
        reach=(tuple(column.text(each, 5) for each in sorted((end.nearest, end.furthest))),),
        next=column.text(end.next, 5),
        stretch=stretch,
        times=1 + stretch,
    )
    cut = date(1970, 1, 1) + timedelta(int(end.cut)) if column.kind == "date" else end.cut
    condition = comparison(column.name, "<" if end.is_high else ">", cut)
    # In a later file too, a row with a gap is not one of these.
    leaving_out = Cure("filter", (column.name,), (or_gap(column.name, condition),), end.count)
    # A cap is at the 99th percentile, or at the neighbour of one value in a small table.
    can_cap = end.count <= max(1, (len(column.present) - 1) // 100)
    cures = (leaving_out, Cure("cap", (column.name,))) if can_cap else (leaving_out,)
    return Concern(note, cures, bearing)


def _stretch(space: Space, column: Column, is_far: Flags) -> float:
    """How much longer the scaler's unit is with them than without."""
    variable, scaler = space.geometry.variable(column.name), SCALERS[space.geometry.scaler]
    if variable.unit:
        return 0.0
    with_them, without = (
        NumberScale.fit(column, Treatment(variable.log, "keep", ""), scaler, rows)
        for rows in (space.assigned, space.assigned & ~is_far)
    )
    return without.slope / with_them.slope - 1 if with_them.slope else 0.0
