"""How often each customer keeps their segment, over seeded draws of the weights and scalers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels, in_steps
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import compare, jaccard
from commensura.clustering.results.scores import squared_distances
from commensura.clustering.results.segmentation import UNASSIGNED, Segmentation, segment_in
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.moves import move_between

FIRM_FROM = 0.8
MOST_TRIED_ALONE = 24


@dataclass(frozen=True, eq=False)
class Firmness:
    # These are over the rows of the table.
    segments: Labels
    kept: Floats  # the share of draws; NaN where there is no segment
    runner_up: Labels
    case_weights: CaseWeights
    jaccard: dict[int, float]  # each segment's mean overlap with its match, as it is shown
    moved: dict[str, list[float]]  # the share that each draw moves, by the draw's scaler
    aside: list[int]  # the segments that no draw can change
    # False where no draw could have moved anybody, so that staying put proves nothing.
    is_a_test: bool

    @property
    def tested(self) -> list[int]:
        """The segments that firmness says something about."""
        return [number for number in self.jaccard if self.is_a_test and number not in self.aside]

    def where_tested(self) -> tuple[Floats, Labels]:
        """Each row's firmness and runner-up, or NaN and no segment where they do not apply."""
        applies = np.isin(self.segments, self.tested)
        return np.where(applies, self.kept, np.nan), self.runner_up * applies

    @cached_property
    def is_firm(self) -> Flags:
        return self.kept >= FIRM_FROM

    @cached_property
    def mean(self) -> float:
        members = ~np.isin(self.segments, [UNASSIGNED, *self.aside])
        return weighted.mean(self.kept[members], weighted.take(self.case_weights, members))

    def firm_share(self, segment: int | None = None) -> float:
        members = (
            self.segments == segment
            if segment
            else ~np.isin(self.segments, [UNASSIGNED, *self.aside])
        )
        return weighted.mean(self.is_firm[members], weighted.take(self.case_weights, members))

    def rival_of(self, segment: int) -> int:
        """Where most of its fringe goes, or 0 if it has none."""
        fringe = (self.segments == segment) & ~self.is_firm
        weights = weighted.take(self.case_weights, fringe)
        return int(weighted.bincount(self.runner_up[fringe], weights, 1).argmax())


def firmness_job(study: Study, now: Segmentation, ranges: Ranges) -> Job[Firmness]:
    return study.jobs.get(_firmness, study, now.recipe.essentials(), now.numbers, ranges)


def drawn_factors(recipe: Recipe, ranges: Ranges) -> Floats:
    """(draws, sliders), uniform in the logarithm. The sliders are those of its essentials."""
    sliders = recipe.essentials().sliders
    luck = np.random.default_rng(recipe.seed).uniform(-1, 1, (ranges.draws, len(sliders)))
    return np.asarray(np.array([ranges.factor_of(name) for name in sliders]) ** luck)


def draws_of(recipe: Recipe, ranges: Ranges) -> Iterator[Recipe]:
    """A group's weight is drawn as one. The scalers get equal shares."""
    sliders, scalers = recipe.essentials().sliders, ranges.scalers_beside(recipe.scaler)
    return (
        recipe.times(dict(zip(sliders, row, strict=True))).but(
            scaler=scalers[draw * len(scalers) // ranges.draws]
        )
        for draw, row in enumerate(drawn_factors(recipe, ranges).tolist())
    )


def _firmness(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], ranges: Ranges
) -> Steps[Firmness]:
    now = study.segment(recipe, numbers)
    space, own = now.space, list(numbers)
    line_of = np.zeros(MOST_SEGMENTS + 1, np.intp)
    line_of[own] = np.arange(len(own))
    left = np.zeros(study.table.rows, np.uint16)
    went = np.zeros((len(own), study.table.rows), np.uint16)
    totals = np.zeros(len(own))
    moved: dict[str, list[float]] = {}
    for done, draw in enumerate(draws_of(recipe, ranges)):
        yield Progress(f"Trying {ranges.draws:,} other sets of weights", done, ranges.draws)
        if draw.scaler != space.geometry.scaler:
            space = study.fresh_space(draw)
        comparison = compare(now, segment_in(space, draw))
        movers, overlap = comparison.movers, comparison.weighted_overlap
        left[movers] += 1
        arrived = comparison.now.segments[movers]
        is_known = np.isin(arrived, comparison.lasting)
        went[line_of[arrived[is_known]], movers[is_known]] += 1
        totals += [jaccard(overlap, number) for number in own]
        moved.setdefault(draw.scaler, []).append(comparison.moved_share)
    kept = np.where(now.space.assigned, (ranges.draws - left) / ranges.draws, np.nan)
    runner_up = np.zeros(study.table.rows, np.uint8)
    if len(own) > 1:
        runner_up[now.space.assigned] = np.array(own)[_second_nearest(now)]
        strayed = np.flatnonzero(went.any(axis=0))
        runner_up[strayed] = np.array(own)[went[:, strayed].argmax(axis=0)]
    overlaps = dict(sorted(zip(own, (totals / ranges.draws).round(2).tolist(), strict=True)))
    # Another scaler can still move people under a method that ignores weights.
    is_a_test = now.is_divided and (not space.problem.method.ignores_weights or bool(left.any()))
    return Firmness(
        now.segments,
        kept,
        runner_up,
        study.table.case_weights,
        overlaps,
        moved,
        now.aside,
        is_a_test,
    )


def _second_nearest(now: Segmentation) -> Indices:
    """The nearest group but their own, for the customers whom no draw moves."""
    parts, labels = [], now.partition.labels
    for rows in in_steps(*now.space.coordinates.shape):
        apart = squared_distances(
            now.space.coordinates[:, rows], now.weights, now.partition.centres
        )
        apart[np.arange(len(apart)), labels[rows]] = np.inf
        parts.append(apart.argmin(axis=1))
    return np.concatenate(parts)


def likeliest(promise: dict[str, float]) -> list[str]:
    """Trying each of very many weights alone would take minutes, so only the most promising are."""
    kept = set(sorted(promise, key=lambda name: -promise[name])[:MOST_TRIED_ALONE])
    return [name for name in promise if name in kept]


def levers_job(study: Study, now: Segmentation, ranges: Ranges) -> Job[dict[str, float]]:
    """The share that each weight alone can move at an end of its range, largest first."""
    factors = ranges.but(scalers=(), draws=1)
    return study.jobs.get(_levers, study, now.recipe.essentials(), factors, light=True)


def _levers(study: Study, recipe: Recipe, ranges: Ranges) -> Steps[dict[str, float]]:
    now = study.segment(recipe)
    moved = dict.fromkeys(
        likeliest(
            {
                name: part * ranges.factor_of(name)
                for name, part in now.by_slider(now.influence).items()
            }
        ),
        0.0,
    )
    for done, name in enumerate(moved):
        for power in (-1, 1):
            yield Progress("Trying each weight alone", done, len(moved))
            there = segment_in(now.space, recipe.times({name: ranges.factor_of(name) ** power}))
            moved[name] = max(moved[name], move_between(now, there).share)
    return dict(sorted(moved.items(), key=lambda each: -each[1]))
