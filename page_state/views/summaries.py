"""A glance at one column: a histogram, or its commonest levels."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.tables.column import Column

BINS = 24


@dataclass(frozen=True)
class Summary:
    counts: list[int]
    caption: str


def summarise(column: Column) -> Summary:
    values = column.present
    if not len(values):
        return Summary([], "")
    if column.kind == "text":
        first = column.cells_at(np.flatnonzero(~np.isnan(column.values))[:3]).to_pylist()
        return Summary([], ", ".join(cell[:60] for cell in first) + ", …")
    if column.levels:
        counts = np.bincount(values.astype(np.intp), minlength=len(column.levels))
        order = np.argsort(-counts, kind="stable") if column.is_category else np.arange(len(counts))
        caption = ", ".join(f"{column.levels[at]} {counts[at]:,}" for at in order[:BINS])
        return Summary(counts[order[:BINS]].tolist(), caption)
    low, high = float(values.min()), float(values.max())
    one_bin_a_value = high - low < BINS and bool((values == np.round(values)).all())
    bins = int(high - low) + 1 if one_bin_a_value else BINS
    counts = np.bincount(((values - low) / (high - low or 1) * (bins - 1e-9)).astype(np.intp))
    ends = [column.text(end, 4) for end in (low, high)]
    return Summary(counts.tolist(), " to ".join(dict.fromkeys(ends)))
