"""The exact answer for a handful of distinct rows, by trying every partition."""

from functools import cache

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices

MOST_ROWS = 9


def best_centres(points: Floats, counts: Floats, weights: Floats, k: int) -> list[Floats]:
    """Centres of the two best partitions of points (dims, rows); equals in a fixed order."""
    rows = points.shape[1]
    members = (np.arange(1 << rows)[:, None] >> np.arange(rows) & 1) * counts
    sizes = np.maximum(members.sum(axis=1), 1)
    gaps = ((weights[:, None, None] * (points[:, :, None] - points[:, None, :])) ** 2).sum(axis=0)
    subset_costs = ((members @ gaps) * members).sum(axis=1) / (2 * sizes)
    partitions = _partitions(rows, k)
    costs = subset_costs[partitions].sum(axis=1)
    # Rounding makes equals of costs that differ only by the order of their sums.
    order = np.argsort(np.round(costs / (costs.min() or 1.0), 10), kind="stable")
    return [members[best] @ points.T / sizes[best, None] for best in partitions[order[:2]]]


@cache
def _partitions(rows: int, k: int) -> Indices:
    """Every split of the rows into k groups, each group as a bit mask: (partitions, k)."""
    splits: list[tuple[int, ...]] = [()]
    for row in range(rows):
        bit = 1 << row
        splits = [
            (*split[:group], (*split, 0)[group] | bit, *split[group + 1 :])
            for split in splits
            for group in range(min(len(split) + 1, k))
        ]
    return np.array([split for split in splits if len(split) == k], np.intp)
