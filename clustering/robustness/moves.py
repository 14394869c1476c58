"""How many customers differ between two results, whatever numbers their segments have."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.results.comparison import compare, moved_between
from commensura.clustering.results.segmentation import Segmentation


@dataclass(frozen=True)
class Move:
    rows: int
    share: float  # by case weight, of those who have a segment in both


def move_between(before: Segmentation, after: Segmentation) -> Move:
    if after.space.case_weights is not None:
        # The rows must be counted under the match that the case weights choose.
        comparison = compare(before, after)
        return Move(comparison.moved, comparison.moved_share)
    rows = round(moved_between(before.segments, after.segments))
    compared = np.count_nonzero(before.space.assigned & after.space.assigned)
    return Move(rows, rows / (int(compared) or 1))
