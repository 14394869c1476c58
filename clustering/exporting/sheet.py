"""What an export holds: every row with its cells as typed, and the columns that we add."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Flags, Floats, Labels
from clustering.comparison import Comparison
from clustering.explaining.membership import memberships
from clustering.explaining.names import names_of
from clustering.limits import MOST_SEGMENTS
from clustering.reading.layout import unused_name
from clustering.recipe import Work
from clustering.robustness.firmness import Firmness
from clustering.scaling.outliers import EXCLUDE_BEYOND
from clustering.scaling.scales import NumberScale
from clustering.scaling.space import Space
from clustering.segmentation import UNASSIGNED
from clustering.table import Column, Form, Table


@dataclass(frozen=True)
class Sheet:
    columns: list[Column]
    form: Form  # of the file that it came from

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells)


def sheet_of(
    comparison: Comparison, work: Work, in_full: bool = True, firmness: Firmness | None = None
) -> Sheet:
    """Unless `in_full`, only the segment is added, and any notes and probabilities."""
    table = comparison.now.space.table
    before, after = comparison.baseline.segments, comparison.now.segments
    added = [_segment_column("segment", after)]
    if firmness:
        added.append(share_column("firmness", firmness.kept, table))
        added.append(_segment_column("runner_up", firmness.runner_up))
    if in_full:
        moved = np.where((before == UNASSIGNED) | (after == UNASSIGNED), 0, 1 + (before != after))
        added.append(_segment_column("baseline_segment", before))
        added.append(_text_column("moved", pa.array(["", "no", "yes"]).take(moved)))
    reasons = _reasons(comparison.now.space)
    if in_full or reasons:
        added.append(_text_column("segment_note", _joined(reasons, table.rows)))
    if in_full:
        added.append(name_column(names_of(comparison.now, work.names), after))
    for number, chances in memberships(comparison.now).items():
        added.append(share_column(f"probability_{number}", chances, table))
    taken = {column.name for column in table.columns}
    return Sheet(
        [*table.columns, *(each.renamed(unused_name(each.name, taken)) for each in added)],
        table.form,
    )


def _segment_column(name: str, segments: Labels) -> Column:
    cells = pa.array(["", *map(str, range(1, int(segments.max()) + 1))]).take(segments)
    return Column(name, cells, "numeric", segments.astype(np.float64))


def name_column(names: dict[int, str], segments: Labels) -> Column:
    cells = pa.array([names.get(number, "") for number in range(MOST_SEGMENTS + 1)])
    return _text_column("segment_name", cells.take(segments))


def share_column(name: str, shares: Floats, table: Table) -> Column:
    """To four decimals, with the mark that the file's own numbers have."""
    marks = {column.written for column in table.columns if column.kind == "numeric"}
    with_comma = table.form.kind == "text" and "comma" in marks and table.form.separator != ","
    values = shares.round(4)
    cells = pc.fill_null(pa.array(values, from_pandas=True).cast(pa.string()), "")
    if with_comma:
        return Column(
            name, pc.replace_substring(cells, ".", ","), "numeric", values, written="comma"
        )
    return Column(name, cells, "numeric", values)


def _text_column(name: str, cells: pa.Array) -> Column:
    return Column(name, cells, "text", np.zeros(len(cells)))


def _reasons(space: Space) -> dict[str, Flags]:
    reasons = {
        f"left out: {name} is beyond {EXCLUDE_BEYOND} standard deviations": rows
        for name, rows in space.excluded.items()
    }
    reasons["left out: no value in any variable in use"] = space.blank
    for name, scale in space.scales.items():
        if isinstance(scale, NumberScale):
            values = space.table[name].values
            reasons[f"filled: {name} took the median"] = np.isnan(values) & space.assigned
            reasons[f"capped: {name}"] = scale.is_capped(values) & space.assigned
    return {reason: rows for reason, rows in reasons.items() if rows.any()}


def _joined(reasons: dict[str, Flags], rows: int) -> pa.Array:
    parts = [pc.if_else(flagged, f"{reason}. ", "") for reason, flagged in reasons.items()]
    return pc.utf8_rtrim(pc.binary_join_element_wise(pa.repeat("", rows), *parts, ""), ". ")
