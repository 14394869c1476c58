"""Follows customers by their ID from an earlier file to a later one."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Indices, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import counted, percent, quoted
from commensura.clustering.models.assigning import Assigned
from commensura.clustering.models.model import Model
from commensura.clustering.results.comparison import (
    overlap_of,
)
from commensura.clustering.tables.reading.cells import flags
from commensura.clustering.tables.reading.keys import keys_across_files
from commensura.clustering.tables.table import Table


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


def movers_between(
    model: Model, earlier: Assigned, later: Assigned, weights: CaseWeights
) -> Movers:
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


def require_two_files(model: Model, earlier: Table, later: Table) -> None:
    names = [name for name in (model.identifier, *model.columns) if name]
    if all(earlier[name].cells.equals(later[name].cells) for name in names):
        raise InputError(
            f"{_title(earlier)} would be compared with itself. The model is of "
            f"{own_title(model)}. To see who moved, give an earlier file or a later one."
        )


def _repeated(ids: pa.Array) -> pa.Array:
    counts = pc.value_counts(ids)
    return counts.field("values").filter(pc.greater(counts.field("counts"), 1))


def _title(table: Table) -> str:
    return _with_sheet(table.name, table.form.chosen_sheet)


def own_title(model: Model) -> str:
    return _with_sheet(model.table, model.analysis.reading.sheet)


def _with_sheet(name: str, sheet: str | None) -> str:
    return f"{name} (sheet {quoted(sheet)})" if sheet else name
