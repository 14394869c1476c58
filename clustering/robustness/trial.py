"""A result's rows, clustered again under other weights."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import jaccard, matched_to
from commensura.clustering.results.segmentation import Segmentation, numbered
from commensura.clustering.results.space import Space
from commensura.clustering.results.study import Drawn
from commensura.clustering.robustness.firmness import draws_of

# A sample grows until it can expect this many rows of the smallest segment.
FEWEST_OF_A_SEGMENT = 30


@dataclass(frozen=True, eq=False)
class Trial:
    """On all the rows, or a seeded sample of them."""

    recipe: Recipe
    space: Space
    segments: Labels
    numbers: tuple[int, ...]

    @classmethod
    def of(cls, now: Segmentation, most_rows: int) -> "Trial":
        problem = now.space.problem
        enough = math.ceil(FEWEST_OF_A_SEGMENT * problem.rows / min(now.sizes.values()))
        if problem.rows <= max(most_rows, enough):
            return cls(now.recipe, now.space, now.segments, now.numbers)
        rows = problem.sample(max(most_rows, enough))
        few, everyone = problem.on_rows(rows), np.ones(len(rows), bool)
        # Matching reads the case weights from the table.
        table = replace(now.space.table, case_weights=few.case_weights)
        space = replace(
            now.space, table=table, assigned=everyone, coordinates=few.coordinates, problem=few
        )
        return cls(now.recipe, space, now.segments_at(now.space.rows[rows]), now.numbers)

    def places(self, numbers: list[int]) -> list[int]:
        """Of these segments among the overlaps."""
        return [self.numbers.index(number) for number in numbers]

    def overlaps(self, recipe: Recipe) -> Floats:
        """Each segment's Jaccard overlap with its match under the recipe's weights."""
        found = self.space.problem.solve(self.space.weights(recipe), recipe.k)
        _, overlap = matched_to(self.segments, self.numbers, numbered(recipe, self.space, found))
        return np.array([jaccard(overlap, number) for number in self.numbers])

    def drawn(self, factor: float, draws: int, known: Drawn) -> Iterator[Floats]:
        """The overlaps under the draws that firmness has at this factor. They join `known`."""
        runs = known.setdefault((self.space.problem.rows, factor), {})
        for at, draw in enumerate(draws_of(self.recipe, Ranges(factor=factor, draws=draws))):
            if at not in runs:
                runs[at] = self.overlaps(draw)
            yield runs[at]
