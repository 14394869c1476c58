"""Why one customer is in their segment, and the least that would move them."""

from dataclasses import dataclass

import pyarrow.compute as pc

from clustering import slider
from clustering.comparison import compare
from clustering.errors import InputError
from clustering.jobs import Job, Progress, Steps
from clustering.recipe import Recipe
from clustering.robustness.firmness import likeliest
from clustering.robustness.sweep import ROUGH_STRIDE
from clustering.segmentation import Segmentation, segment_in
from clustering.study import Study
from clustering.table import Table
from clustering.wording import quoted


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
    segment: int  # where it sends them
    split_from: int = 0  # if that is a new group under an old number: where most of it came from


def find_row(table: Table, wanted: str) -> int:
    """By ID, or by row number where the table has no IDs."""
    wanted = wanted.strip()
    if not (ids := table.identifier):
        number = wanted.replace(",", "")
        if not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= table.rows):
            raise InputError(f"This table has no IDs. Type a row number from 1 to {table.rows:,}.")
        return int(number) - 1
    cells = pc.utf8_trim_whitespace(ids.cells)
    row: int = pc.index(cells, wanted).as_py()
    if row < 0:
        row = pc.index(pc.utf8_ltrim(pc.utf8_lower(cells), "0"), wanted.lower().lstrip("0")).as_py()
    if row < 0:
        raise InputError(f"No customer has the {ids.name} {quoted(wanted)}. Check the spelling.")
    return row


def margin_of(now: Segmentation, row: int, runner_up: int = 0) -> Margin:
    """To the runner-up, or else the next nearest centre. The row must have a segment of several."""
    at = int(now.space.assigned[:row].sum())
    squares = ((now.space.coordinates[:, at] - now.partition.centres) * now.weights) ** 2
    totals, own = squares.sum(axis=1), int(now.partition.labels[at])
    others = [now.numbers.index(runner_up)] if runner_up else set(range(len(totals))) - {own}
    rival = min(others, key=totals.__getitem__)
    parts = now.space.by_variable(squares[rival] - squares[own])
    return Margin(now.numbers[rival], totals[own] ** 0.5, totals[rival] ** 0.5, parts)


def nudge_job(study: Study, now: Segmentation, row: int) -> Job[Nudge | None]:
    return study.jobs.get(_nudge, study, now.recipe.essentials(), now.numbers, row, light=True)


def _nudge(study: Study, recipe: Recipe, numbers: tuple[int, ...], row: int) -> Steps[Nudge | None]:
    """Strides outwards on every weight, then goes back over the last stride step by step.

    Each try is a whole re-clustering, because the centres move with the weights.
    """
    now = study.segment(recipe, numbers)

    def tried(ways: list[tuple[str, int]], steps: int) -> Steps[dict[tuple[str, int], Nudge]]:
        found = {}
        for name, sign in ways:
            yield Progress("Looking for the smallest change that moves them", steps, slider.STEPS)
            there = recipe.times({name: slider.weight_at(sign * steps)})
            comparison = compare(now, segment_in(now.space, there))
            segment = int(comparison.now.segments[row])
            if segment != now.segments[row]:
                source = int(comparison.overlap[:, segment].argmax())
                split_from = 0 if segment in comparison.lasting else source
                found[name, sign] = Nudge(name, there.variable(name).weight, segment, split_from)
        return found

    pulls = {name: abs(pull) for name, pull in margin_of(now, row).by_variable.items()}
    ways = [(name, sign) for name in likeliest(pulls) for sign in (1, -1)]
    for reach in range(ROUGH_STRIDE, slider.STEPS + 1, ROUGH_STRIDE):
        if found := (yield from tried(ways, reach)):
            for steps in range(reach - ROUGH_STRIDE + 1, reach):
                if nearer := (yield from tried(list(found), steps)):
                    return next(iter(nearer.values()))
            return next(iter(found.values()))
    return None
