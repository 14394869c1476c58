"""A later file against the one that a model was fitted on."""

from dataclasses import dataclass, replace

from commensura.clustering.base import weighted
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.models.assigning import Assigned, assign
from commensura.clustering.models.case_weights import case_weights_in
from commensura.clustering.models.drift_fresh import Fresh, clustered_afresh
from commensura.clustering.models.drift_movers import (
    Movers,
    movers_between,
    own_title,
    require_two_files,
)
from commensura.clustering.models.drift_shifts import Shift, shifts_of
from commensura.clustering.models.later_files import tables_for
from commensura.clustering.models.model import Model
from commensura.clustering.models.tally import Tally
from commensura.clustering.models.transactions import as_customers
from commensura.clustering.results.added_columns import moved_column, segment_column
from commensura.clustering.tables.column import joined
from commensura.clustering.tables.reading.expected import Doubts, File
from commensura.clustering.tables.sheet import Sheet, added_to
from commensura.clustering.tables.table import Table


@dataclass(frozen=True, eq=False)
class Drift:
    assigned: Assigned
    tally: Tally
    shifts: list[Shift]  # largest first
    # Each is the finding, or why there is none.
    movers: Movers | str
    fresh: Fresh | str

    def sheet(self) -> Sheet:
        sheet, added = self.assigned.sheet(self.tally.model), []
        if isinstance(self.movers, Movers):
            added.append(segment_column("earlier_segment", self.movers.earlier))
            added.append(moved_column(self.movers.earlier, self.assigned.segments))
        if isinstance(self.fresh, Fresh):
            added.append(segment_column("fresh_segment", self.fresh.segments))
        return added_to(sheet, added)


def drift(
    model: Model, later: File, earlier: File | None, may_be_same: bool = False
) -> Steps[Drift]:
    """Two files with the same rows are compared only if `may_be_same`."""
    yield Progress(f"Assigning {later.name}", 0, 4)
    later = yield from as_customers(model, later)
    assigned, tally = assigned_whole(model, later), Tally(model, later.origin)
    tally.add(assigned)
    weights = _weigh(tally, later, assigned)
    yield Progress("Comparing the profiles", 1, 4)
    shifts = shifts_of(model, assigned, weights)
    yield Progress("Matching the IDs", 2, 4)
    movers: Movers | str
    try:
        before = yield from _earlier(model, earlier)
        if not may_be_same:
            require_two_files(model, before.table, assigned.table)
        movers = movers_between(model, before, assigned, weights)
    except InputError as error:
        movers = str(error)
    yield Progress("Clustering it afresh", 3, 4)
    fresh: Fresh | str
    try:
        fresh = clustered_afresh(model, assigned, later, weights)
    except InputError as error:
        fresh = f"It cannot be clustered afresh. {error}"
    return Drift(assigned, tally, shifts, movers, fresh)


def assigned_whole(model: Model, file: File) -> Assigned:
    """Read in the same parts as for `apply`, so that the two always agree."""
    parts, doubts = list[Table](), Doubts()
    for part in tables_for(model, file):
        parts.append(part)
        doubts.add(part)
        file.limits.check(
            size=sum(column.held.nbytes for each in parts for column in each.columns),
            rows=sum(each.rows for each in parts),
        )
    if len(parts) == 1:
        return assign(model, parts[0])
    columns = tuple(map(joined, zip(*(each.columns for each in parts), strict=True)))
    return assign(model, replace(parts[0], columns=columns, file_notes=tuple(doubts.notes)))


def _weigh(tally: Tally, later: File, assigned: Assigned) -> CaseWeights:
    """The later file's case weights, if the model had some. The tally is told what came of it."""
    if not tally.model.weighting:
        return None
    try:
        weights = case_weights_in(tally.model, later, assigned.table)
    except InputError as error:
        tally.why_unweighted = str(error)
        return None
    totals = weighted.bincount(assigned.segments, weights, max(tally.model.names) + 1)
    tally.weighted_sizes = {number: float(totals[number]) for number in tally.model.names}
    return weights


def _earlier(model: Model, file: File | None) -> Steps[Assigned]:
    if not model.identifier:
        raise InputError(
            f"{model.table} had no ID column, or only row numbers, so nobody can be followed. If "
            "a column does identify them, put ID in its name, or name it as the ID to follow."
        )
    if not file:
        raise InputError(
            f"A model holds no customers. To see who moved, give {own_title(model)} too."
        )
    return assigned_whole(model, (yield from as_customers(model, file)))
