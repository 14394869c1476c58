"""Why one customer is in their segment, and the least that would move them."""

import re
from bisect import bisect_left
from dataclasses import dataclass

import pyarrow.compute as pc

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.wording import quoted
from commensura.clustering.recipes import slider
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import weighted
from commensura.clustering.results.comparison import Comparison, compare
from commensura.clustering.results.segmentation import Segmentation, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.firmness import likeliest
from commensura.clustering.robustness.sweep import ROUGH_STRIDE
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table

ROW_NUMBER = re.compile(r"(?:row|#)?\s*([0-9]{1,9})", re.IGNORECASE)


@dataclass(frozen=True)
class Margin:
    rival: int
    own_distance: float
    rival_distance: float
    # The rival's squared distance less their own, split by variable. Positive holds them here.
    by_variable: dict[str, float]


@dataclass(frozen=True)
class Nudge:
    column: str
    weight: float
    segment: int  # where it sends them, as the page will number it
    split_from: int = 0  # if that is a new group under an old number: where most of it came from


def find_row(table: Table, wanted: str) -> int:
    """By ID, or failing that by the file's row. “Row 12” finds a row even where 12 is an ID."""
    wanted, ids = wanted.strip(), table.identifier
    if ids and (row := _row_of_id(ids, wanted)) >= 0:
        return row
    number = ROW_NUMBER.fullmatch(wanted.replace(",", ""))
    if number and 1 <= int(number[1]) <= table.file_rows:
        return _row_in_use(table, int(number[1]) - 1)
    rows = f"a row number from 1 to {table.file_rows:,}"
    if not ids:
        raise InputError(f"This table has no IDs. Type {rows}.")
    raise InputError(f"No customer has the {ids.shown} {quoted(wanted)}. Type another, or {rows}.")


def _row_in_use(table: Table, file_row: int) -> int:
    row = bisect_left(range(table.rows), file_row, key=table.file_row)
    if row == table.rows or table.file_row(row) != file_row:
        raise InputError(f"Row {file_row + 1:,} is left out on the Data tab, so it has no segment.")
    return row


def _row_of_id(ids: Column, wanted: str) -> int:
    """−1 if there is none. Case and leading zeros count only between IDs that differ in them."""
    cells = pc.utf8_trim_whitespace(ids.cells)
    row: int = pc.index(cells, wanted).as_py()
    if row < 0:
        row = pc.index(pc.utf8_ltrim(pc.utf8_lower(cells), "0"), wanted.lower().lstrip("0")).as_py()
    return row


def margin_of(now: Segmentation, row: int, runner_up: int = 0) -> Margin:
    """To the runner-up, or else the next nearest centre. The row must be free to move."""
    at = int(now.space.assigned[:row].sum())
    squares = ((now.space.coordinates[:, at] - now.partition.centres) * now.weights) ** 2
    totals, own = squares.sum(axis=1), int(now.partition.labels[at])
    open_to_them = set(range(len(totals))) - {own, *now.partition.aside}
    others = {now.numbers.index(runner_up)} if runner_up else open_to_them
    rival = min(others, key=totals.__getitem__)
    parts = now.space.by_variable(squares[rival] - squares[own])
    return Margin(now.numbers[rival], totals[own] ** 0.5, totals[rival] ** 0.5, parts)


def nudge_job(study: Study, analysis: Analysis, row: int) -> Job[Nudge | None]:
    recipe, baseline = analysis.recipe.essentials(), analysis.baseline.essentials()
    essentials = Analysis(recipe=recipe, baseline=baseline, numbers=analysis.numbers)
    return study.jobs.get(_nudge, study, essentials, row, light=True)


def _nudge(study: Study, analysis: Analysis, row: int) -> Steps[Nudge | None]:
    """Strides outwards on every weight, then goes back over the last stride step by step.

    Each try is a whole re-clustering, because the centres move with the weights.
    """
    shown, recipe = study.compare(analysis), analysis.recipe
    now = shown.now

    def tried(ways: list[tuple[str, int]], steps: int) -> Steps[dict[tuple[str, int], Nudge]]:
        found = {}
        for name, sign in ways:
            yield Progress("Looking for the smallest change that moves them", steps, slider.STEPS)
            weight = recipe.times({name: slider.weight_at(sign * steps)}).weight_of(name)
            there = weighted(recipe, name, slider.snapped(weight))
            if nudge := _move(shown, segment_in(now.space, there), name, row):
                found[name, sign] = nudge
        return found

    pulls = {
        name: abs(pull) for name, pull in now.by_slider(margin_of(now, row).by_variable).items()
    }
    ways = [(name, sign) for name in likeliest(pulls) for sign in (1, -1)]
    for reach in range(ROUGH_STRIDE, slider.STEPS + 1, ROUGH_STRIDE):
        if found := (yield from tried(ways, reach)):
            for steps in range(reach - ROUGH_STRIDE + 1, reach):
                if nearer := (yield from tried(list(found), steps)):
                    return next(iter(nearer.values()))
            return next(iter(found.values()))
    return None


def _move(shown: Comparison, trial: Segmentation, column: str, row: int) -> Nudge | None:
    """A move takes them out of their present group, and also changes the number that they show.

    Numbers follow the baseline, so either can happen without the other.
    """
    now = shown.now
    if compare(now, trial).now.segments[row] == now.segments[row]:
        return None
    change = Comparison.of(now, compare(shown.baseline, trial).now)
    segment = int(change.now.segments[row])
    if segment == now.segments[row]:
        return None
    split_from = (
        0 if segment in change.lasting else int(change.weighted_overlap[:, segment].argmax())
    )
    return Nudge(column, trial.recipe.weight_of(column), segment, split_from)
