"""The stages of the float32 search, from many rough solutions to the one or two worth finishing."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from commensura.clustering.base.arrays import Floats, Singles
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.methods.kmeans.descent import refine
from commensura.clustering.methods.kmeans.effort import ROWS_NEEDED, TOLERANCE, Effort, effort_on
from commensura.clustering.methods.kmeans.samples import Sample
from commensura.clustering.methods.kmeans.search import Luck, Manner, different, search
from commensura.clustering.methods.kmeans.seeding import cells_of

# Searches that run side by side. Fixed, so that the answer is the same on any number of cores.
SEARCHES = 2
# More are made until a second one bears out the best.
MOST_SEARCHES = 6
JOINT_TOLERANCE, REFINE_TOLERANCE, FINAL_TOLERANCE = 3e-5, 1e-5, 1e-7
# How much worse a solution a search may follow at first.
LEEWAY = 0.004
JOINT_POOL, JOINT_BORROWING = 6, 0.6
# How far behind a solution can be on n sampled rows and still win on all: NOISE / sqrt(n).
NOISE = 1.0
# The same allowance for cells, and for runs that were stopped early.
ROUGH_MARGIN, UNFINISHED_MARGIN = 0.01, 0.001
# How many solutions go on from a sample, by its rows. More rows rank them more surely.
FINALISTS = {0: 8, 10_000: 3, 50_000: 2}
# Solutions whose centres differ by less than this share of the objective are one solution.
SAME_SOLUTION = 0.004


@dataclass(frozen=True)
class Solutions:
    centres: Singles  # (solutions, k, width)
    objectives: Floats
    sample: Sample  # that they were scored on

    @classmethod
    def joined(cls, parts: list[tuple[Singles, Floats]], sample: Sample) -> "Solutions":
        centres, objectives = zip(*parts, strict=True)
        return cls(np.concatenate(centres), np.concatenate(objectives), sample)

    def best(self, most: int, margin: float) -> Singles:
        """Up to `most` different solutions within `margin` of the best, best first."""
        order = self.objectives.argsort(kind="stable")
        lowest = self.objectives[order[0]]
        order = order[self.objectives[order] <= lowest * (1 + margin)]
        same = SAME_SOLUTION * lowest / self.sample.mass
        return self.centres[different(self.centres, order, most, same)]

    def contenders(self) -> Singles:
        """Those that may yet be the best on every row."""
        most = min(most for rows, most in FINALISTS.items() if rows <= self.sample.rows)
        return self.best(most, _doubt(self.sample))


def finalists(samples: list[Sample], weights: Singles, k: int, seed: int) -> Singles:
    """The best solution, and one more if it may be as good."""
    while len(samples) > 1 and samples[0].rows < ROWS_NEEDED * k**2:
        samples = samples[1:]
    first, last = samples[0], samples[-1]
    effort = effort_on(first, k)
    apart: list[tuple[Singles, Floats]] = []
    while len(apart) < MOST_SEARCHES and not _agree(apart, effort.agreement):
        numbers = range(len(apart), len(apart) + SEARCHES)
        apart += in_parallel(lambda n: _search(first, weights, k, effort, seed, n), numbers)
    found = _jointly(Solutions.joined(apart, first), weights, effort, seed)
    for sample in samples[1:]:
        centres = found.contenders()
        if sample.is_everyone and len(centres) == 1:
            return _refined(sample, weights, centres, FINAL_TOLERANCE).centres
        found = _refined(sample, weights, centres, REFINE_TOLERANCE)
    if not last.is_everyone:
        return found.contenders()
    if len(samples) == 1 and not effort.cells:
        found = _refined(last, weights, found.contenders(), REFINE_TOLERANCE)
    centres = found.best(2, 2 * JOINT_TOLERANCE)
    return _refined(last, weights, centres, FINAL_TOLERANCE).centres


def best_near(samples: list[Sample], weights: Singles, given: Singles, seed: int) -> Singles:
    """One solution, from the given ones and a short search."""
    starts, k = len(given) + 2, given.shape[1]
    manner = Manner(starts, 1, TOLERANCE, 0.0, 0.0, 0)
    luck = _luck(seed, 0, starts + k, k)
    found = Solutions(*search(samples[0].points, weights, given, manner, luck), samples[0])
    # The given were fitted to more rows than the first sample has, so they go on as they came.
    centres, best_run = given, found.objectives.argmin()
    lead = UNFINISHED_MARGIN if len(samples) > 1 else 0.0
    if found.objectives[best_run] < found.objectives[: len(given)].min() * (1 - lead):
        centres = np.concatenate([given, found.centres[best_run, None]])
    for sample in samples[1:] or samples:
        found = Solutions(*_in_turn(sample, weights, centres), sample)
        centres = found.best(2, _doubt(sample))
    best: Singles = centres[0]
    return best


def _search(
    sample: Sample, weights: Singles, k: int, effort: Effort, seed: int, number: int
) -> tuple[Singles, Floats]:
    """One search's solutions, scored on the sample's rows."""
    none = np.zeros((0, k, len(weights)), np.float32)
    manner = Manner(effort.starts, effort.pool, effort.tolerance, 0.0, LEEWAY, effort.sweeps)
    luck = _luck(seed, number, effort.starts + effort.turns, k)
    if not effort.cells:
        return search(sample.points, weights, none, manner, luck)
    cells = cells_of(sample.points, weights, _cell_luck(seed, number, effort.cells))
    rough = Solutions(*search(cells, np.sign(weights), none, manner, luck), sample)
    most = 2 + max(k // 3, 4 if sample.is_everyone else 0)
    return _in_turn(sample, weights, rough.best(most, ROUGH_MARGIN))


def _agree(searches: list[tuple[Singles, Floats]], within: float) -> bool:
    lows = sorted(float(objectives.min()) for _, objectives in searches)
    return len(lows) > 1 and lows[1] <= lows[0] * (1 + within)


def _jointly(found: Solutions, weights: Singles, effort: Effort, seed: int) -> Solutions:
    """The searches go on from the best of them all."""
    if not effort.joint_turns:
        return found
    given, sample = found.best(JOINT_POOL, ROUGH_MARGIN), found.sample
    pool, k, _ = given.shape
    manner = Manner(pool, pool, JOINT_TOLERANCE, JOINT_BORROWING, 0.0, effort.sweeps)
    lucks = (
        _luck(seed, MOST_SEARCHES + number, pool + effort.joint_turns, k)
        for number in range(SEARCHES)
    )
    parts = in_parallel(lambda luck: search(sample.points, weights, given, manner, luck), lucks)
    return Solutions.joined(parts, sample)


def _in_turn(sample: Sample, weights: Singles, found: Singles) -> tuple[Singles, Floats]:
    """Refined in place. One that cannot come near an earlier one is given up."""
    objectives = np.full(len(found), np.inf)
    for at, centres in enumerate(found):
        bar = objectives.min() * (1 + _doubt(sample))
        objectives[at] = refine(sample.points, weights, centres, REFINE_TOLERANCE, bar)
    return found, objectives


def _refined(sample: Sample, weights: Singles, found: Singles, tolerance: float) -> Solutions:
    """Refined in place, side by side."""
    objectives = in_parallel(
        lambda centres: refine(sample.points, weights, centres, tolerance, np.inf), found
    )
    return Solutions(found, np.array(objectives), sample)


def _doubt(sample: Sample) -> float:
    return UNFINISHED_MARGIN if sample.is_everyone else NOISE / float(np.sqrt(sample.rows))


@lru_cache(maxsize=64)
def _luck(seed: int, number: int, runs: int, k: int) -> Luck:
    return Luck.drawn(np.random.default_rng([seed, number]), runs, k)


@lru_cache(maxsize=16)
def _cell_luck(seed: int, number: int, cells: int) -> Floats:
    return np.random.default_rng([seed, number, cells]).random(cells)
