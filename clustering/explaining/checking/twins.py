"""Variables that say the same thing: twins, and a total beside its parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.row_order import sample_along
from commensura.clustering.explaining.checking.concern import FEWEST_ROWS, Concern, Cure
from commensura.clustering.explaining.grouping import unused_group_name
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table

TWIN_CORRELATION = 0.98
# How far a total may be from the sum of its parts, in its own standard deviations.
ROUNDING = 0.02
MOST_LOOKED_AT = 2000


@dataclass(frozen=True)
class Overlap:
    kept: tuple[str, ...]
    spare: tuple[str, ...]
    is_total: bool = False


def overlaps_among(columns: Sequence[Column]) -> list[Overlap]:
    if len(columns) < 2 or len(columns[0].values) < FEWEST_ROWS:
        return []
    rows = sample_along([each.values for each in columns], MOST_LOOKED_AT)
    lines = {each.name: each.values[rows] for each in columns}
    totals = list(_totals(lines))
    spare = {name for each in totals for name in each.spare}
    return [*totals, *_twins({name: lines[name] for name in lines if name not in spare})]


def _twins(lines: dict[str, Floats]) -> Iterator[Overlap]:
    names, values = list(lines), np.ma.masked_invalid(list(lines.values()))
    centred = (values - values.mean(axis=1, keepdims=True)).filled(0)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    units = centred / np.where(lengths, lengths, 1)
    is_twin = np.triu(np.abs(units @ units.T) >= TWIN_CORRELATION, 1)
    # Columns that are nearly all gaps can agree on their few values by chance.
    is_free = values.count(axis=1) >= FEWEST_ROWS
    for at, name in enumerate(names):
        if is_free[at] and len(others := np.flatnonzero(is_twin[at] & is_free)):
            is_free[others] = False
            yield Overlap((name,), tuple(names[other] for other in others))


def _totals(lines: dict[str, Floats]) -> Iterator[Overlap]:
    """Smallest first, a total is a column to which those before it leave nothing to add."""
    # A spreadsheet's SUM takes a gap for 0. Where a total has a gap, so may its parts.
    values = np.nan_to_num(np.column_stack(list(lines.values())))
    order = np.argsort(np.abs(values).sum(axis=0), kind="stable")
    names = np.array(list(lines))[order]
    is_whole = ~np.isnan(list(lines.values())).any(axis=0)
    enough = max(FEWEST_ROWS, 2 * len(names))
    values = (values[is_whole] if is_whole.sum() >= enough else values)[:, order]
    if len(values) < enough:
        return
    centred, slack = values - values.mean(axis=0), ROUNDING * values.std(axis=0)
    is_new = np.abs(np.diagonal(np.linalg.qr(centred, "r"))) > slack * np.sqrt(len(values))
    if is_new.all() or not is_new.any():
        return
    factors = np.linalg.lstsq(centred[:, is_new], centred[:, ~is_new])[0]
    for total, is_part in zip(np.flatnonzero(~is_new), factors.T.round() == 1, strict=True):
        parts = np.flatnonzero(is_new)[is_part]
        misses = values[:, parts].sum(axis=1) - values[:, total]
        if len(parts) > 1 and np.sqrt((misses**2).mean()) <= slack[total]:
            kept = tuple(name for name in lines if name in names[parts])
            yield Overlap(kept, (str(names[total]),), is_total=True)


def overlap_concern(
    table: Table, overlap: Overlap, recipe: Recipe, shares: dict[str, float]
) -> Concern | None:
    """None once they are under one weight, where they count once."""
    columns = (*overlap.kept, *overlap.spare)
    if any(set(columns) <= set(group.members) for group in recipe.groups):
        return None
    cures: tuple[Cure, ...] = (Cure("switch-off", overlap.spare),)
    if overlap.is_total:
        note = Note.of(Code.TOTAL_BESIDE_PARTS, overlap.spare[0], parts=overlap.kept)
    else:
        note = Note.of(Code.TWINS, columns[0], columns=columns, spare=overlap.spare)
        if not any(set(columns) & set(group.members) for group in recipe.groups):
            name = unused_group_name(table, recipe, columns)
            cures += (Cure("group", columns, (name,)),)
    return Concern(note, cures, sum(shares[name] for name in overlap.spare))
