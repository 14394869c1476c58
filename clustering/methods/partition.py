"""What every clustering method returns, before its segments are numbered."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from clustering.arrays import Floats, Indices, Labels


@dataclass(frozen=True)
class Partition:
    """Groups in order of falling size; equal sizes in order of their first row."""

    labels: Labels  # (rows,), from 0
    sizes: Indices  # (k,)
    centres: Floats  # (k, dims), scaled but not weighted
    objective: float  # the sum of squared weighted distances to the centres
    tied: bool = False  # a different partition is exactly as good

    @classmethod
    def by_falling_size(
        cls, labels: Labels, sizes: Floats, centres: Floats, objective: float
    ) -> "Partition":
        first_rows = [np.argmax(labels == group) for group in range(len(sizes))]
        order = np.lexsort((first_rows, -sizes))
        labels = np.argsort(order).astype(np.uint8).take(labels)
        order = order[sizes[order] > 0]
        return cls(labels, sizes[order].astype(np.intp), centres[order], objective)


class Solver(Protocol):
    """A method made ready for one set of coordinates and one seed."""

    def partition(self, weights: Floats, k: int) -> Partition:
        """The same for the same weights (dims,) and k, whatever was asked before."""
