"""A result's rows, clustered again under other weights."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast
from weakref import WeakKeyDictionary

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.methods.partition import Partition
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.comparison import jaccard, matched_to
from commensura.clustering.results.drawn import Drawn, Solution
from commensura.clustering.results.segmentation import Segmentation, numbered
from commensura.clustering.results.space import Space
from commensura.clustering.robustness.firmness import drawn_factors

if TYPE_CHECKING:
    from commensura.clustering.methods.kmeans.solver import KMeansSolver

# A sample grows until it can expect this many rows of the smallest segment.
FEWEST_OF_A_SEGMENT = 30
# k-means' whole search is dear from this many dimensions, with this many values in all.
WIDE_FROM, LARGE_FROM = 25, 250_000
# A short search is trusted once it has agreed with the whole one on so many draws in a row.
AGREEMENTS, MOST_AUDITS = 8, 24
AUDITED_FACTORS = (1.1, 1.25, 1.5, 2.0)
SAME_OVERLAP = 0.05
RIVALS_TRIED = 2
# A short search keeps to one core, and a step must stay short for a drag's sake.
SHORT_AT_ONCE = 2

_LAST_SAMPLES: WeakKeyDictionary[Space, tuple[Indices, Space]] = WeakKeyDictionary()


def _sample_of(space: Space, size: int) -> tuple[Indices, Space]:
    """The table's rows, and their space. It is kept, so that every k shares one solver."""
    sample = _LAST_SAMPLES.get(space)
    if sample is None or len(sample[0]) != size:
        rows = space.problem.sample(size)
        few, everyone = space.problem.on_rows(rows), np.ones(size, bool)
        # Matching reads the case weights from the table.
        table = replace(space.table, case_weights=few.case_weights)
        own = replace(
            space, table=table, assigned=everyone, coordinates=few.coordinates, problem=few
        )
        sample = _LAST_SAMPLES[space] = space.rows[rows], own
    return sample


@dataclass(frozen=True, eq=False)
class Trial:
    """On all the rows, or a seeded sample of them."""

    now: Segmentation
    space: Space
    segments: Labels
    # For a short search: the result itself, and rivals that were best under other weights.
    starts: tuple[Solution, ...] = ()

    @classmethod
    def of(cls, now: Segmentation, most_rows: int) -> "Trial":
        problem = now.space.problem
        enough = math.ceil(FEWEST_OF_A_SEGMENT * problem.rows / min(now.sizes.values()))
        if problem.rows <= max(most_rows, enough):
            return cls(now, now.space, now.segments)
        rows, space = _sample_of(now.space, max(most_rows, enough))
        return cls(now, space, now.segments_at(rows))

    @property
    def rows(self) -> int:
        return self.space.problem.rows

    @property
    def at_once(self) -> int:
        """How many sets of weights to try side by side, in one step."""
        return SHORT_AT_ONCE if self.starts else 1

    def places(self, numbers: list[int]) -> list[int]:
        """Of these segments among the overlaps."""
        return [self.now.numbers.index(number) for number in numbers]

    def overlaps(self, weights: Floats) -> Floats:
        """Each segment's Jaccard overlap with its match under these weights."""
        return self._overlaps_with(self._solved(weights))

    def drawn(self, factor: float, draws: int, known: Drawn) -> Iterator[Floats]:
        """The overlaps under the draws that firmness has at this factor. They join `known`."""
        runs = known.overlaps.setdefault((self.rows, factor, bool(self.starts)), {})
        factors = drawn_factors(self.now.recipe, Ranges(factor=factor, draws=draws))
        weights = self._weights(factors)
        for start in range(0, draws, self.at_once):
            some = range(start, min(draws, start + self.at_once))
            new = [at for at in some if at not in runs]
            runs.update(zip(new, in_parallel(self.overlaps, weights[new]), strict=True))
            yield from (runs[at] for at in some)

    def quickened(self, known: Drawn) -> Steps["Trial"]:
        """With a short search in place of a dear one, if that finds the same segments."""
        is_dear = len(self.space.means) >= WIDE_FROM and self.space.coordinates.size >= LARGE_FROM
        if self.now.recipe.method != "kmeans" or self.now.aside or not is_dear:
            return self
        if self.rows not in known.starts:
            known.starts[self.rows] = yield from self._audited_starts()
        return replace(self, starts=known.starts[self.rows])

    def _audited_starts(self) -> Steps[tuple[Solution, ...]]:
        """Whatever the short search misses becomes one of its starts."""
        recipe, agreed = self.now.recipe, 0
        short = replace(self, starts=(self._solution(self.now.partition),))
        # Not the draws that are counted, which would then be solved better than the rest.
        rng = np.random.default_rng([recipe.seed, 1])
        luck = rng.uniform(-1, 1, (MOST_AUDITS, len(recipe.sliders)))
        factors = np.resize(AUDITED_FACTORS, (MOST_AUDITS, 1)) ** luck
        for done, weights in enumerate(self._weights(factors)):
            yield Progress("Trying other weights", done, MOST_AUDITS)
            whole = self._solved(weights)
            apart = np.abs(self._overlaps_with(whole) - short.overlaps(weights)).max()
            agreed = agreed + 1 if apart <= SAME_OVERLAP else 0
            if agreed == AGREEMENTS:
                return short.starts
            if not agreed and len(whole.sizes) == len(self.now.numbers):
                short = replace(short, starts=(*short.starts, self._solution(whole)))
        return ()

    def _weights(self, factors: Floats) -> Floats:
        """(draws, dims), from what each slider is multiplied by (draws, sliders)."""
        sliders = self.now.recipe.essentials().sliders.values()
        slider_of = {column: at for at, columns in enumerate(sliders) for column in columns}
        by_dim = [slider_of[column] for column in self.now.space.variable_at]
        return np.ascontiguousarray(self.now.weights * factors[:, by_dim])

    def _solution(self, found: Partition) -> Solution:
        shares = found.weighted_sizes / found.weighted_sizes.sum()
        return Solution(found.centres, shares @ (found.centres - self.now.space.means) ** 2)

    def _solved(self, weights: Floats) -> Partition:
        problem, recipe = self.space.problem, self.now.recipe
        if not self.starts:
            return problem.solve(weights, recipe.k)
        own, *rivals = self.starts
        rivals.sort(key=lambda each: -float(each.between @ weights**2))
        centres = np.array([each.centres for each in (own, *rivals[:RIVALS_TRIED])])
        return cast("KMeansSolver", problem.solver).partition_near(weights, recipe.k, centres)

    def _overlaps_with(self, found: Partition) -> Floats:
        numbers, recipe = self.now.numbers, self.now.recipe
        _, overlap = matched_to(self.segments, numbers, numbered(recipe, self.space, found))
        return np.array([jaccard(overlap, number) for number in numbers])
