"""One table and the answers already worked out on it."""

from functools import cached_property, lru_cache

import numpy as np

from clustering.arrays import Indices
from clustering.comparison import Comparison, compare
from clustering.errors import InputError
from clustering.methods.kmeans.samples import distinct_rows
from clustering.recipe import Recipe, Variable, Work
from clustering.scaling.space import build_space
from clustering.segmentation import Segmentation
from clustering.table import Table
from clustering.wording import listed

SPACES_KEPT = 3
LABEL_BYTES_KEPT = 64_000_000
MOST_DRAWN = 10_000
EXTREMES_DRAWN = 5
DEFAULT_K = 4


class Study:
    def __init__(self, table: Table) -> None:
        self.table = table
        # The caches hold no reference to the study, so dropping it frees them at once.
        spaces = lru_cache(SPACES_KEPT)(lambda geometry: build_space(table, geometry))
        self._spaces = spaces
        self._partitions = lru_cache(min(512, LABEL_BYTES_KEPT // table.rows))(
            lambda recipe: (space := spaces(recipe.geometry())).solver.partition(
                space.weights(recipe), recipe.k
            )
        )

    def segment(self, recipe: Recipe, numbers: tuple[int, ...] = ()) -> Segmentation:
        """Numbered as given, or else by falling size."""
        space, partition = self._spaces(recipe.geometry()), self._partitions(recipe.essentials())
        if len(numbers) != len(partition.sizes):
            numbers = tuple(range(1, len(partition.sizes) + 1))
        return Segmentation(recipe, space, partition, numbers)

    def compare(self, work: Work) -> Comparison:
        return compare(self.segment(work.baseline, work.numbers), self.segment(work.recipe))

    @property
    def default_columns(self) -> list[str]:
        return [column.name for column in self.table.columns if column.role == "cluster"]

    def default_recipe(self, columns: list[str] | None = None) -> Recipe:
        """On the columns given, or else on those that reading put in the distance."""
        names = columns or self.default_columns
        if not names:
            raise InputError(self._why_nothing_is_usable())
        recipe = Recipe(variables=tuple(Variable(column=name, on=True) for name in names))
        coordinates = self._spaces(recipe.geometry()).coordinates
        few = distinct_rows(coordinates, DEFAULT_K)
        different = len(few[1]) if few else DEFAULT_K
        return recipe.but(k=min(different, max(2, coordinates.shape[1] // 3), DEFAULT_K))

    def _why_nothing_is_usable(self) -> str:
        if self.table.rows == 1:
            return f"{self.table.name} has only one row. Segments need at least two customers."
        reasons = listed([f"{column.name} ({column.reason})" for column in self.table.columns])
        return (
            f"{self.table.name} has no column to measure customers by: {reasons}. "
            "Add a column of numbers or categories that differ between customers."
        )

    @cached_property
    def drawn(self) -> Indices:
        """The rows on the plots, shuffled so that no segment hides another.

        Each variable's extremes come first, because an outlier can be a whole segment.
        """
        rank = np.random.default_rng(0).random(self.table.rows)
        for column in self.table.columns if self.table.rows > EXTREMES_DRAWN else ():
            if column.usable and not column.is_category:
                for values in (column.values, -column.values):
                    rank[np.argpartition(values, EXTREMES_DRAWN)[:EXTREMES_DRAWN]] -= 1
        return np.argsort(rank)[:MOST_DRAWN].copy()
