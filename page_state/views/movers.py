"""The movers in the order that a table asks for."""

import numpy as np
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Indices
from commensura.clustering.results.comparison import Comparison
from commensura.clustering.tables.column import Column


def movers_in(comparison: Comparison, flow: tuple[int, int] | None) -> Indices:
    if flow is None:
        return comparison.movers
    source, target = flow
    return np.flatnonzero(
        (comparison.baseline.segments == source) & (comparison.now.segments == target)
    )


def ordered_by(rows: Indices, key: Column | Indices, descending: bool) -> Indices:
    """By a column's values, with gaps last, or by a number for each of the rows."""
    if isinstance(key, Column) and key.kind == "text":
        way = "descending" if descending else "ascending"
        return rows.take(np.asarray(pc.array_sort_indices(pc.utf8_lower(key.cells_at(rows)), way)))
    values = key.values[rows] if isinstance(key, Column) else key
    return rows[np.argsort(-values if descending else values, kind="stable")]
