"""A partition with its segments numbered. Every panel and export reads the same one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.methods.partition import Partition
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.space import Space

UNASSIGNED = 0


@dataclass(frozen=True, eq=False)
class Segmentation:
    recipe: Recipe
    space: Space
    partition: Partition
    numbers: tuple[int, ...]  # of the partition's groups, in its order

    @cached_property
    def segments(self) -> Labels:
        """The segment number of every row of the table."""
        assigned = np.array(self.numbers, np.uint8).take(self.partition.labels)
        if len(assigned) == len(self.space.assigned):
            return assigned
        segments = np.full(len(self.space.assigned), UNASSIGNED, np.uint8)
        segments[self.space.assigned] = assigned
        return segments

    def segments_at(self, rows: Indices) -> Labels:
        """Of a few rows, without a pass over them all."""
        if self.unassigned:
            return self.segments[rows]
        return np.array(self.numbers, np.uint8).take(self.partition.labels[rows])

    @property
    def sizes(self) -> dict[int, int]:
        """By rising segment number."""
        return dict(sorted(zip(self.numbers, self.partition.sizes.tolist(), strict=True)))

    @property
    def is_weighted(self) -> bool:
        """A case weight was chosen, even one that is the same for everyone."""
        return bool(self.space.table.reading.case_weight)

    @cached_property
    def weighted_sizes(self) -> dict[int, float]:
        """Each segment's total case weight, or else its size. By rising segment number."""
        totals = self.partition.weighted_sizes
        return dict(sorted(zip(self.numbers, totals.tolist(), strict=True)))

    @property
    def weighted_shares(self) -> dict[int, float]:
        """Of everyone who has a segment."""
        everyone = sum(self.weighted_sizes.values())
        return {number: size / everyone for number, size in self.weighted_sizes.items()}

    @cached_property
    def number_of(self) -> dict[int, int]:
        """The segment that each of the method's own labels became."""
        return {label: self.numbers[group] for label, group in self.partition.group_of.items()}

    @property
    def aside(self) -> list[int]:
        return [self.numbers[group] for group in self.partition.aside]

    @property
    def is_divided(self) -> bool:
        """There are two or more segments, besides any set aside."""
        return len(self.numbers) - len(self.aside) > 1

    @property
    def unassigned(self) -> int:
        return len(self.space.assigned) - len(self.partition.labels)

    @cached_property
    def weights(self) -> Floats:
        return self.space.weights(self.recipe)

    def distance(self, first: int, second: int) -> float:
        """Between two of the assigned rows."""
        step = self.space.coordinates[:, first] - self.space.coordinates[:, second]
        return float(np.linalg.norm(step * self.weights))

    @cached_property
    def shares(self) -> dict[str, float]:
        return self.space.shares(self.recipe)

    def by_slider(self, by_variable: dict[str, float]) -> dict[str, float]:
        """Added up within each group, in the order of the table's columns."""
        sliders, place = self.recipe.sliders, {name: at for at, name in enumerate(self.space.dims)}
        ordered = sorted(sliders, key=lambda name: min(map(place.__getitem__, sliders[name])))
        return {name: sum(by_variable[column] for column in sliders[name]) for name in ordered}

    @cached_property
    def influence(self) -> dict[str, float]:
        """How much of the spread between the segments lies along each variable."""
        offsets = (self.partition.centres - self.space.means) * self.weights
        return self.space.by_variable(self.partition.weighted_sizes @ offsets**2)


def segment_in(space: Space, recipe: Recipe) -> Segmentation:
    """Numbered by falling size. Nothing is cached."""
    found = space.problem.partition(space.weights(recipe), recipe.k)
    return numbered(recipe, space, found.with_equals_by_row() if recipe.equals_by_row else found)


def numbered(
    recipe: Recipe, space: Space, partition: Partition, numbers: tuple[int, ...] = ()
) -> Segmentation:
    """As given, or else by falling size."""
    if len(numbers) != len(partition.sizes):
        numbers = tuple(range(1, len(partition.sizes) + 1))
    return Segmentation(recipe, space, partition, numbers)
