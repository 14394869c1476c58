"""A later file against the one that a model was fitted on."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.applying.assigning import UNSEEN, Assigned, assign, codes_of
from clustering.applying.later_files import tables_for
from clustering.applying.model import Model
from clustering.applying.tally import Tally
from clustering.arrays import Indices, Labels
from clustering.comparison import adjusted_rand, jaccard, matched_to, overlap_of
from clustering.errors import InputError
from clustering.explaining.profiles import Trait, members_of, traits_of
from clustering.exporting.sheet import Sheet, added_to, moved_column, segment_column
from clustering.jobs import Progress, Steps
from clustering.limits import check_size
from clustering.reading.cells import flags
from clustering.reading.expected import Doubts, File
from clustering.reading.files import read_table
from clustering.reading.keys import keys_across_files
from clustering.study import Study
from clustering.table import Column, Table
from clustering.wording import counted, percent, quoted

# In old standard deviations.
NOTICEABLE = 0.01


@dataclass(frozen=True)
class Shift:
    segment: int
    trait: Trait  # as it is now
    then: float
    z: float  # the change, in the old standard deviations


@dataclass(frozen=True, eq=False)
class Movers:
    identifier: str
    sheet: str  # of the earlier file, if it has several
    earlier: Labels  # for each later row; 0 if it had no segment, or no match
    overlap: Indices
    new: int
    gone: int
    unmatched: int  # later rows whose ID is blank, or repeated in either file

    @property
    def compared(self) -> int:
        return int(self.overlap[1:, 1:].sum())

    @property
    def moved(self) -> int:
        return self.compared - int(np.trace(self.overlap[1:, 1:]))

    def __str__(self) -> str:
        share = f" ({percent(self.moved / self.compared, 1)})" if self.moved else ""
        unmatched = f" {self.unmatched:,} cannot be followed, as their ID is blank or repeated."
        return (
            (
                f"Of {counted(self.compared, 'customer')} with a segment in both files, matched by "
                f"{self.identifier}, {self.moved:,}{share} "
                f"changed segment. {self.new:,} are new, and {self.gone:,} have gone."
            )
            + unmatched * bool(self.unmatched)
            + f" The earlier sheet is {quoted(self.sheet)}." * bool(self.sheet)
        )


@dataclass(frozen=True, eq=False)
class Fresh:
    """The later file clustered by the same recipe, and numbered to match the old segments."""

    segments: Labels
    overlap: Indices  # rows by [old segment, fresh segment]

    @property
    def agreement(self) -> float:
        return adjusted_rand(self.overlap)

    def __str__(self) -> str:
        both = self.overlap[1:, 1:]
        return (
            f"Clustered afresh, {percent(np.trace(both) / max(1, both.sum()))} of customers get "
            "the segment "
            f"that the old model gives them (adjusted Rand index {self.agreement:.2f})."
        )

    def jaccard(self, number: int) -> float:
        return jaccard(self.overlap, number)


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


def drift(model: Model, later: File, earlier: File | None) -> Steps[Drift]:
    yield Progress(f"Assigning {later.name}", 0, 4)
    assigned, tally = _assigned(model, later), Tally(model)
    tally.add(assigned)
    yield Progress("Comparing the profiles", 1, 4)
    shifts = _shifts(model, assigned)
    yield Progress("Matching the IDs", 2, 4)
    movers: Movers | str
    try:
        movers = _movers(model, assigned, earlier)
    except InputError as error:
        movers = str(error)
    yield Progress("Clustering it afresh", 3, 4)
    try:
        return Drift(assigned, tally, shifts, movers, _fresh(model, assigned, later))
    except InputError as error:
        return Drift(assigned, tally, shifts, movers, f"It cannot be clustered afresh. {error}")


def _assigned(model: Model, file: File) -> Assigned:
    """Read in the same parts as for `apply`, so that the two always agree."""
    parts, doubts = list[Table](), Doubts()
    for part in tables_for(model, file):
        parts.append(part)
        doubts.add(part)
        check_size(
            size=sum(column.cells.nbytes for each in parts for column in each.columns),
            rows=sum(each.rows for each in parts),
        )
    if len(parts) == 1:
        return assign(model, parts[0])
    columns = tuple(map(_end_to_end, zip(*(each.columns for each in parts), strict=True)))
    return assign(model, replace(parts[0], columns=columns, file_notes=tuple(doubts.notes)))


def _end_to_end(parts: tuple[Column, ...]) -> Column:
    first, types = parts[0], [each.stored.types for each in parts if each.stored]
    return replace(
        first,
        cells=pa.concat_arrays([each.cells for each in parts]),
        values=np.concatenate([each.values for each in parts]),
        stored=first.stored and replace(first.stored, types=np.concatenate(types)),
        notes=(),
    )


def _shifts(model: Model, assigned: Assigned) -> list[Shift]:
    members = members_of(assigned.segments)
    traits = {
        (name, trait.level): trait
        for name in (model.inputs if members else ())
        for trait in traits_of(
            _in_old_levels(model, assigned.table[name]), members, True, every_level=True
        )
    }
    shifts = [
        Shift(number, trait, then, (trait.means[number] - then) / average.spread)
        for average in model.averages
        if average.spread and (trait := traits.get((average.column, average.level)))
        for number, then in average.means
        if number in trait.means
    ]
    return sorted(
        (each for each in shifts if abs(each.z) >= NOTICEABLE), key=lambda shift: -abs(shift.z)
    )


def _in_old_levels(model: Model, column: Column) -> Column:
    source = model.inputs[column.name]
    if not source.levels:
        return column
    codes, levels = codes_of(source, column.cells), tuple(each[0] for each in source.levels)
    values = np.where(codes == UNSEEN, len(levels), codes)
    return replace(column, kind=source.kind, values=values, levels=(*levels, "(unseen)"))


def _repeated(ids: pa.Array) -> pa.Array:
    counts = pc.value_counts(ids)
    return counts.field("values").filter(pc.greater(counts.field("counts"), 1))


def _movers(model: Model, later: Assigned, earlier_file: File | None) -> Movers:
    if not model.identifier:
        raise InputError(
            f"{model.table} had no ID column, or only row numbers, so nobody can be followed. If "
            "a column does identify them, put ID in its name, or use --id."
        )
    if not earlier_file:
        raise InputError(f"A model holds no customers. To see who moved, give {model.table} too.")
    earlier = _assigned(model, earlier_file)
    before, after = (
        keys_across_files(each.table[model.identifier].cells) for each in (earlier, later)
    )
    in_doubt = flags(
        pc.is_in(
            after, pa.concat_arrays([_repeated(before), _repeated(after), pa.nulls(1, pa.string())])
        )
    )
    rows = np.asarray(pc.index_in(after, before, skip_nulls=True).fill_null(-1))
    if (rows < 0).all():
        raise InputError(
            f"No {model.identifier} is in both files, so nobody can be followed. If they share "
            "customers, write the IDs the same way in both."
        )
    segments = np.where((rows < 0) | in_doubt, 0, earlier.segments[rows]).astype(np.uint8)
    gone = int((~flags(pc.is_in(before.drop_null().unique(), after))).sum())
    new = int(((rows < 0) & ~in_doubt).sum())
    overlap = overlap_of(segments, later.segments)
    sheet = earlier.table.form.chosen_sheet or ""
    return Movers(model.identifier, sheet, segments, overlap, new, gone, int(in_doubt.sum()))


def _fresh(model: Model, assigned: Assigned, later: File) -> Fresh:
    """On the very numbers that were assigned, and on the file's own levels."""
    reading, known = assigned.table.reading, assigned.table
    parsed = {name: known[name] for name, each in model.inputs.items() if not each.levels}
    for name in model.inputs.keys() - parsed.keys():
        old = model.work.reading.of(name)
        reading = reading.with_column(
            name, kind=model.inputs[name].kind, order=old.order, spellings=old.spellings
        )
    with later.open() as opened:
        table = read_table(opened.read(), later.name, reading)
    if table.rows != known.rows:
        raise InputError("Some of its rows may be totals. Remove them, and try again.")
    columns = {each.name: each for each in table.columns} | parsed
    result = Study(replace(table, columns=tuple(columns.values()))).segment(model.work.recipe)
    fresh, overlap = matched_to(assigned.segments, tuple(model.names), result)
    return Fresh(fresh.segments, overlap)
