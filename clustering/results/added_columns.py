"""The columns about segments that an export adds to a table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Floats, Labels
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.results.segmentation import UNASSIGNED
from commensura.clustering.scaling.outliers import EXCLUDE_BEYOND
from commensura.clustering.scaling.scales import NumberScale, Scale
from commensura.clustering.tables.column import Column


def segment_column(name: str, segments: Labels) -> Column:
    cells = pa.array(["", *map(str, range(1, MOST_SEGMENTS + 1))]).take(segments)
    return Column(name, cells, "numeric", segments.astype(np.float64))


def moved_column(before: Labels, after: Labels) -> Column:
    moved = np.where((before == UNASSIGNED) | (after == UNASSIGNED), 0, 1 + (before != after))
    return _text_column("moved", pa.array(["", "no", "yes"]).take(moved))


def name_column(names: dict[int, str], segments: Labels) -> Column:
    cells = pa.array([names.get(number, "") for number in range(MOST_SEGMENTS + 1)])
    return _text_column("segment_name", cells.take(segments))


def note_column(reasons: dict[str, Flags], rows: int) -> Column:
    parts = [pc.if_else(each, f"{reason}. ", "") for reason, each in reasons.items() if each.any()]
    notes = pc.binary_join_element_wise(pa.repeat("", rows), *parts, "")
    return _text_column("segment_note", pc.utf8_rtrim(notes, ". "))


def _text_column(name: str, cells: pa.Array) -> Column:
    return Column(name, cells, "text", np.zeros(len(cells)))


def reasons_for(
    scales: dict[str, Scale],
    values: dict[str, Floats],
    assigned: Flags,
    blank: Flags,
    excluded: dict[str, Flags],
) -> dict[str, Flags]:
    """The rows that were left out, filled in or capped, by why."""
    reasons = {
        f"left out: {name} is beyond {EXCLUDE_BEYOND} standard deviations": rows
        for name, rows in excluded.items()
    }
    reasons["left out: no value in any variable in use"] = blank
    for name, scale in scales.items():
        if isinstance(scale, NumberScale):
            reasons[f"filled: {name} took the median"] = np.isnan(values[name]) & assigned
            reasons[f"capped: {name}"] = scale.is_capped(values[name]) & assigned
    return reasons
