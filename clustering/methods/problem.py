"""What a method is given. Resamples and controls are the same problem on other rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from clustering.arrays import Floats, Indices
from clustering.methods import METHODS
from clustering.methods.kmeans.samples import distinct_rows
from clustering.methods.partition import Partition, Solver


@dataclass(frozen=True, eq=False)
class Problem:
    method: str
    coordinates: Floats  # (dims, rows): scaled, not weighted
    seed: int

    def reseeded(self, seed: int) -> Self:
        return replace(self, seed=seed)

    def on_rows(self, rows: Indices) -> Self:
        return self.on_coordinates(self.coordinates.take(rows, axis=1))

    def on_coordinates(self, coordinates: Floats) -> Self:
        return replace(self, coordinates=np.ascontiguousarray(coordinates))

    @cached_property
    def solver(self) -> Solver:
        return METHODS[self.method](self.coordinates, self.seed)

    def most_groups(self, k: int) -> int:
        """k, or the number of different rows if that is less."""
        few = distinct_rows(self.coordinates, k)
        return len(few[1]) if few else k

    def solve(self, weights: Floats, k: int) -> Partition:
        """Into as many of k groups as there are different rows."""
        if self.most_groups(2) == 1:
            rows = self.coordinates.shape[1]
            return Partition(
                np.zeros(rows, np.uint8), np.array([rows]), self.coordinates.T[:1], 0.0
            )
        return self.solver.partition(weights, self.most_groups(k))
