"""A later file against the one that a model was fitted on."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Indices, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import counted, percent, quoted
from commensura.clustering.explaining.profiles import Trait, members_of, traits_of
from commensura.clustering.models.assigning import Assigned, assign
from commensura.clustering.models.case_weights import case_weights_in
from commensura.clustering.models.later_files import tables_for
from commensura.clustering.models.levels import UNSEEN, codes_of
from commensura.clustering.models.model import Model
from commensura.clustering.models.tally import Tally
from commensura.clustering.models.transactions import as_customers
from commensura.clustering.results.added_columns import moved_column, segment_column
from commensura.clustering.results.comparison import (
    Overlap,
    adjusted_rand,
    jaccard,
    matched_to,
    overlap_of,
)
from commensura.clustering.results.study import Study
from commensura.clustering.tables.column import Column, joined
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.cells import flags
from commensura.clustering.tables.reading.expected import DOUBTS, Doubts, File
from commensura.clustering.tables.reading.keys import keys_across_files
from commensura.clustering.tables.reading.layout import unused_name
from commensura.clustering.tables.sheet import Sheet, added_to
from commensura.clustering.tables.table import Table

# In old standard deviations.
NOTICEABLE = 0.01


@dataclass(frozen=True)
class Shift:
    segment: int
    trait: Trait  # as it is now
    then: float
    z: float  # the change, in the old standard deviations

    @property
    def title(self) -> str:
        """By the column's label, where the trait's own title has its name."""
        shown, level = self.trait.column.shown, self.trait.level
        return shown if level is None else f"{shown}: {level}"

    @property
    def texts(self) -> tuple[str, str]:
        """Then and now. A measure that has fallen to 0 for everyone only looks like a flag."""
        trait, column = self.trait, self.trait.column
        is_measure = trait.level is None and (column.unit or not 0 <= self.then <= 1)
        text = column.text if trait.is_share and is_measure else trait.text
        return text(self.then), text(trait.means[self.segment])


@dataclass(frozen=True, eq=False)
class Movers:
    identifier: str
    files: tuple[str, str]  # the earlier and the later, with any sheets
    sheet: str  # of the earlier file, if it has several
    earlier: Labels  # for each later row; 0 if it had no segment, or no match
    overlap: Indices
    new: int
    gone: int
    unmatched: int  # later rows whose ID is blank, or repeated in either file
    weighted_share: float | None = None  # who moved, by the later file's case weights

    @property
    def compared(self) -> int:
        return int(self.overlap[1:, 1:].sum())

    @property
    def moved(self) -> int:
        return self.compared - int(np.trace(self.overlap[1:, 1:]))

    def __str__(self) -> str:
        share = f" ({percent(self.moved / self.compared, 1)})" if self.moved else ""
        if self.moved and self.weighted_share is not None:
            share = f" ({percent(self.weighted_share, 1)} weighted)"
        text = (
            f"From {self.files[0]} to {self.files[1]}, matched by {self.identifier}: of "
            f"{counted(self.compared, 'customer')} with a segment in both, {self.moved:,}{share} "
            f"changed segment. {self.new:,} are new, and {self.gone:,} have gone."
        )
        if self.unmatched:
            text += f" {self.unmatched:,} cannot be followed, as their ID is blank or repeated."
        return text


@dataclass(frozen=True, eq=False)
class Fresh:
    """The later file clustered by the same recipe, and numbered to match the old segments."""

    segments: Labels
    overlap: Indices  # rows by [old segment, fresh segment]
    weighted_overlap: Overlap

    @property
    def agreement(self) -> float:
        return adjusted_rand(self.weighted_overlap)

    def __str__(self) -> str:
        both = self.weighted_overlap[1:, 1:]
        return (
            f"Clustered afresh, {percent(np.trace(both) / max(1, both.sum()))} of customers get "
            "the segment "
            f"that the old model gives them (adjusted Rand index {self.agreement:.2f})."
        )

    def jaccard(self, number: int) -> float:
        return jaccard(self.weighted_overlap, number)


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
    shifts = _shifts(model, assigned, weights)
    yield Progress("Matching the IDs", 2, 4)
    movers: Movers | str
    try:
        before = yield from _earlier(model, earlier)
        if not may_be_same and _has_same_rows(model, before.table, assigned.table):
            raise InputError(
                f"{_title(before.table)} would be compared with itself. The model is of "
                f"{_own_title(model)}. To see who moved, give an earlier file or a later one."
            )
        movers = _movers(model, before, assigned, weights)
    except InputError as error:
        movers = str(error)
    yield Progress("Clustering it afresh", 3, 4)
    try:
        return Drift(assigned, tally, shifts, movers, _fresh(model, assigned, later, weights))
    except InputError as error:
        return Drift(assigned, tally, shifts, movers, f"It cannot be clustered afresh. {error}")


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


def _shifts(model: Model, assigned: Assigned, weights: CaseWeights) -> list[Shift]:
    segments, averages = assigned.segments, model.averages
    if weights is not None:
        segments = np.where(weights > 0, segments, np.uint8(0))
    elif model.weighting:
        # Or else the weighting itself would pass for drift.
        averages = model.weighting.plain_averages
    members = members_of(segments)
    traits = {
        (name, trait.level): trait
        for name in (model.inputs if members else ())
        for trait in traits_of(
            _labelled(model, _in_old_levels(model, assigned.prepared[name])),
            members,
            True,
            every_level=True,
            case_weights=weights,
        )
    }
    shifts = [
        Shift(number, trait, then, (trait.means[number] - then) / average.spread)
        for average in averages
        if average.spread and (trait := traits.get((average.column, average.level)))
        for number, then in average.means
        if number in trait.means
    ]
    return sorted(
        (each for each in shifts if abs(each.z) >= NOTICEABLE), key=lambda shift: -abs(shift.z)
    )


def _labelled(model: Model, column: Column) -> Column:
    """With the label and the unit that the user gave it when the model was made."""
    asked = model.analysis.reading.of(column.name)
    return replace(
        column,
        label=asked.label or model.inputs[column.name].label,
        unit=column.unit if asked.unit is None else asked.unit,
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


def _title(table: Table) -> str:
    return _with_sheet(table.name, table.form.chosen_sheet)


def _own_title(model: Model) -> str:
    return _with_sheet(model.table, model.analysis.reading.sheet)


def _with_sheet(name: str, sheet: str | None) -> str:
    return f"{name} (sheet {quoted(sheet)})" if sheet else name


def _has_same_rows(model: Model, one: Table, other: Table) -> bool:
    names = [name for name in (model.identifier, *model.columns) if name]
    return all(one[name].cells.equals(other[name].cells) for name in names)


def _earlier(model: Model, file: File | None) -> Steps[Assigned]:
    if not model.identifier:
        raise InputError(
            f"{model.table} had no ID column, or only row numbers, so nobody can be followed. If "
            "a column does identify them, put ID in its name, or name it as the ID to follow."
        )
    if not file:
        raise InputError(
            f"A model holds no customers. To see who moved, give {_own_title(model)} too."
        )
    return assigned_whole(model, (yield from as_customers(model, file)))


def _movers(model: Model, earlier: Assigned, later: Assigned, weights: CaseWeights) -> Movers:
    identifier = model.identifier or ""
    before, after = (keys_across_files(each.table[identifier].cells) for each in (earlier, later))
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
    files = _title(earlier.table), _title(later.table)
    share, in_both = None, (segments > 0) & (later.segments > 0)
    if weights is not None and weights[in_both].any():
        share = weighted.mean((segments != later.segments)[in_both], weights[in_both])
    unmatched = int(in_doubt.sum())
    return Movers(identifier, files, sheet, segments, overlap, new, gone, unmatched, share)


def _fresh(model: Model, assigned: Assigned, later: File, weights: CaseWeights) -> Fresh:
    """On the very numbers that were assigned, and on the file's own levels."""
    reading, known = assigned.table.reading, assigned.table
    sources = model.columns
    parsed = {name: known[name] for name, each in sources.items() if each.kind in DOUBTS}
    for name in (name for name, each in sources.items() if each.levels):
        old = model.analysis.reading.of(name)
        order = sources[name].level_names if sources[name].kind == "ordinal" else None
        reading = reading.with_column(
            name, kind=sources[name].kind, order=old.order or order, spellings=old.spellings
        )
    table = later.whole(reading).as_read
    if table.rows != known.rows:
        raise InputError("Some of its rows may be totals. Remove them, and try again.")
    columns = {each.name: each for each in table.columns} | parsed
    for name, each in sources.items():
        # The options are the model's, whatever this file would suggest.
        coding = replace(columns[name].coding, options=each.options)
        columns[name] = replace(columns[name], coding=coding)
    recipe, then = model.analysis.recipe, model.analysis.reading
    used = tuple(
        each for each in model.preparation.columns if each.column in (*sources, *model.formulas)
    )
    preparation = model.preparation.but(columns=used, drop_repeats=then.drop_repeats)
    # A file that was exported has the derived columns already.
    own = tuple(each for name, each in columns.items() if name not in model.formulas)
    if weights is not None:
        name = unused_name("case weight", {*columns, *model.formulas})
        own += (Column(name, pa.array(weights), "numeric", weights),)
        preparation = preparation.but(case_weight=name)
    table = prepared(replace(table, columns=own), preparation)
    # A share of a level that has gone is 0 for everyone.
    varying = (each for each in recipe.in_use if table[each.column].varies)
    result = Study(table).segment(recipe.but(variables=tuple(varying)))
    in_use = assigned.segments[table.whole.rows] if table.whole else assigned.segments
    fresh, overlap = matched_to(in_use, tuple(model.names), result)
    return Fresh(table.spread(fresh.segments), overlap_of(in_use, fresh.segments), overlap)
