"""Who moved: a result matched to its baseline."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.results.segmentation import UNASSIGNED, Segmentation

# Enough rows to place the baseline's centres, which only settle equal overlaps.
CENTRE_ROWS = 2000
# With less overlap than this, a match is another group of customers that took over the number.
SAME_GROUP_FROM = 0.25

# Rows by [earlier segment number, later one]. Case weights are read as counts of rows.
Overlap = NDArray[Any]


@dataclass(frozen=True)
class Flow:
    source: int
    target: int
    rows: int
    share: float  # of those with a segment on both sides, under any case weights


@dataclass(frozen=True, eq=False)
class Comparison:
    baseline: Segmentation
    now: Segmentation
    weighted_overlap: Overlap  # the plain one, if there are no case weights

    @classmethod
    def of(cls, baseline: Segmentation, now: Segmentation) -> "Comparison":
        """With the numbers as they stand."""
        case_weights = now.space.table.case_weights
        return cls(baseline, now, overlap_of(baseline.segments, now.segments, case_weights))

    @cached_property
    def overlap(self) -> Indices:
        """Plain counts, by [baseline's segment number, present segment number]."""
        if self.now.space.table.case_weights is None:
            return self.weighted_overlap
        return overlap_of(self.baseline.segments, self.now.segments)

    @cached_property
    def flows(self) -> list[Flow]:
        """Between different segments, largest first."""
        shares = self.weighted_overlap / (self.weighted_overlap[1:, 1:].sum() or 1)
        flows = [
            Flow(source, target, int(self.overlap[source, target]), float(shares[source, target]))
            for source, target in np.argwhere(self.overlap).tolist()
            if UNASSIGNED not in (source, target) and source != target
        ]
        return sorted(flows, key=lambda flow: -flow.share)

    @property
    def moved(self) -> int:
        return sum(flow.rows for flow in self.flows)

    @property
    def moved_share(self) -> float:
        """Of those compared, under any case weights."""
        both = self.weighted_overlap[1:, 1:]
        return float((both.sum() - np.trace(both)) / both.sum()) if self.flows else 0.0

    @property
    def compared(self) -> int:
        """Rows that have a segment on both sides."""
        return int(self.overlap[1:, 1:].sum())

    @property
    def movers(self) -> Indices:
        before, after = self.baseline.segments, self.now.segments
        return np.flatnonzero((before != after) & (before != UNASSIGNED) & (after != UNASSIGNED))

    @property
    def lasting(self) -> list[int]:
        """The segments that are still recognisably themselves."""
        return [n for n in self.now.numbers if jaccard(self.weighted_overlap, n) >= SAME_GROUP_FROM]

    @property
    def adjusted_rand(self) -> float:
        return adjusted_rand(self.weighted_overlap)


def adjusted_rand(overlap: Overlap) -> float:
    """From the overlap, so that it costs no pass over the rows."""
    table = overlap[1:, 1:].astype(float)
    both, before, after, everyone = (
        float(np.sum(counts * (counts - 1) / 2))
        for counts in (table, table.sum(axis=1), table.sum(axis=0), table.sum())
    )
    by_chance = before * after / (everyone or 1)
    best = (before + after) / 2
    return 1.0 if best == by_chance else (both - by_chance) / (best - by_chance)


def jaccards(overlap: Overlap, number: int) -> Floats:
    """For each later segment: of the rows in it or in this earlier one, the share in both."""
    shared = overlap[number]
    return np.asarray(shared / np.maximum(1, shared.sum() + overlap.sum(axis=0) - shared))


def jaccard(overlap: Overlap, number: int) -> float:
    return float(jaccards(overlap, number)[number])


def overlap_of(before: Labels, after: Labels, case_weights: CaseWeights = None) -> Overlap:
    side = MOST_SEGMENTS + 1
    cells = before.astype(np.uint16) * side + after
    overlap = np.bincount(cells, case_weights, side * side).reshape(side, side)
    if case_weights is None or not len(cells):
        return overlap
    # Rounding makes equals of totals that differ only by the order of their sums.
    return np.round(overlap / weighted.one_row(case_weights), 6)


def _plain_match(scores: Floats | Indices, near: float = 0) -> tuple[Indices, Indices] | None:
    """If each row's favourite is a different column, and no other is this `near` to it."""
    favourites = scores >= scores.max(axis=1, keepdims=True) - near
    if favourites.sum() == len(scores) and favourites.sum(axis=0).max() == 1:
        return np.arange(len(scores)), favourites.argmax(axis=1)
    return None


def _best_match(scores: Floats | Indices) -> tuple[Indices, Indices]:
    """The Hungarian method, unless the match is plain."""
    if plain := _plain_match(scores):
        return plain
    from scipy.optimize import linear_sum_assignment

    return linear_sum_assignment(scores, maximize=True)


def moved_between(before: Labels, after: Labels, case_weights: CaseWeights = None) -> float:
    """How many rows, or how much case weight, under the best match of their numbers."""
    overlap = overlap_of(before, after, case_weights)[1:, 1:]
    overlap[_best_match(overlap)] = 0
    if case_weights is None:
        return int(overlap.sum())
    return float(overlap.sum()) * weighted.one_row(case_weights)


def counterparts(
    before: Labels, after: Labels, k: int, case_weights: CaseWeights = None
) -> list[int]:
    """For each of k groups, counted from 0, its best match. Swapping the two gives the inverse."""
    overlap, rank = overlap_of(before, after, case_weights)[1 : k + 1, 1 : k + 1], np.arange(k)
    # Worth less than one row in all, and settles a tie alike in both directions.
    apart = np.sqrt(np.abs(rank[:, None] - rank)) / k**2
    return [int(group) for group in _best_match(overlap - apart)[1]]


def compare(baseline: Segmentation, result: Segmentation) -> Comparison:
    return Comparison(baseline, *matched_to(baseline.segments, baseline.numbers, result))


def matched_to(
    before: Labels, numbers: tuple[int, ...], result: Segmentation
) -> tuple[Segmentation, Overlap]:
    """`result` renumbered by its best one-to-one match with `before`, and their overlap."""
    overlap = overlap_of(before, result.segments, result.space.table.case_weights)
    shared = overlap[np.ix_(numbers, result.numbers)]
    # All the distances together are worth less than one row, so they seldom need working out.
    worth = 1 / (MOST_SEGMENTS + 1)
    old, new = _plain_match(shared, worth) or _best_match(
        shared - worth * _centre_distances(before, numbers, result)
    )
    matched = {int(group): numbers[at] for at, group in zip(old, new, strict=True)}
    spare = (number for number in count(1) if number not in numbers)
    taken = tuple(matched.get(group) or next(spare) for group in range(len(result.numbers)))
    renumbered = np.zeros_like(overlap)
    renumbered[:, [UNASSIGNED, *taken]] = overlap[:, [UNASSIGNED, *result.numbers]]
    return replace(result, numbers=taken), renumbered


def recoloured(earlier: Labels, later: Labels) -> list[tuple[int, int]]:
    """Old and new numbers of the segments that stayed together and yet were renumbered."""
    overlap = overlap_of(earlier, later)[1:, 1:]
    together = (2 * overlap > overlap.sum(axis=0)) & (2 * overlap > overlap.sum(axis=1)[:, None])
    return [(old + 1, new + 1) for old, new in np.argwhere(together).tolist() if old != new]


def _centre_distances(before: Labels, numbers: tuple[int, ...], result: Segmentation) -> Floats:
    """In the result's space, as shares of the longest: (baseline's groups, result's groups)."""
    step = len(result.partition.labels) // CENTRE_ROWS + 1
    before = before[result.space.assigned] if result.unassigned else before
    members = (before[::step] == np.array(numbers)[:, None]).astype(float)
    if result.space.case_weights is not None:
        members *= weighted.as_counts(result.space.case_weights[::step])
    sums = np.einsum("gr,dr->gd", members, result.space.coordinates[:, ::step])
    centres = sums / np.maximum(members.sum(axis=1), 1)[:, None]
    steps = (centres[:, None] - result.partition.centres) * result.weights
    distances = np.sqrt((steps**2).sum(axis=2))
    return np.asarray(np.round(distances / (distances.max() or 1.0), 9))
