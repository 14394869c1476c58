"""An order of rows that comes from their values, so that their order in a file has no say.

Whatever samples rows, splits them or breaks a tie between them goes by places in such an order.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices, sampled

# One sort goes by this many lines. Later lines are read only for the rows that still tie.
LINES_A_SORT = 12
# No sum of small multiples of these is zero, so different ratings give different keys.
FACTORS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37])
GAP = -1 / np.pi


def content_order(*tiers: Sequence[Floats] | Floats) -> Indices:
    """Every row, sorted by the lines of the first tier, and where they are equal by the next.

    Equal rows are neighbours. Neither a line's unit nor how often a row occurs changes which
    of two rows is first. The order follows the values, so its first rows are no fair sample.
    """
    first, *later = chain.from_iterable(
        [tier[at : at + LINES_A_SORT] for at in range(0, len(tier), LINES_A_SORT)] for tier in tiers
    )
    keys = _keys(first, slice(None))
    order = np.argsort(keys)
    is_new = np.append(True, np.diff(keys[order]) != 0)
    for lines in later:
        tied = np.flatnonzero(~(is_new & np.append(is_new[1:], True)))
        if not len(tied):
            break
        keys = _keys(lines, order[tied])
        by_key = np.argsort(keys)
        # Sorting whole numbers that hold a run and a place is several times quicker than lexsort.
        runs = np.cumsum(is_new[tied])[by_key]
        within = by_key[np.sort(runs * len(tied) + np.arange(len(tied))) % len(tied)]
        order[tied] = order[tied[within]]
        is_new[tied[1:]] |= np.diff(keys[within]) != 0
    return order


def _keys(lines: Sequence[Floats] | Floats, rows: Indices | slice) -> Floats:
    """Each line counts from its lowest value to its highest, which no order of sums can change."""
    keys = np.zeros(len(lines[0][rows]))
    for line, factor in zip(lines, FACTORS, strict=False):
        lowest, highest = np.fmin.reduce(line), np.fmax.reduce(line)
        part = line[rows] - lowest
        part *= factor / (highest - lowest) if highest > lowest else 0.0
        keys += np.fmax(part, GAP * factor, out=part)
    return keys


def places_in(order: Indices) -> Indices:
    """Each row's place in the order."""
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return places


def among(order: Indices, chosen: Flags) -> Indices:
    """The chosen rows, in the order."""
    return order[chosen[order]]


def sample_of(order: Indices, most: int, seed: int = 0) -> Indices:
    """All of these rows, or a seeded sample of them, in the same order."""
    return order[sampled(len(order), most, seed)]


def sample_along(lines: Sequence[Floats], most: int) -> Indices:
    """For a statistic of these lines alone. Where every row fits, nothing is sorted."""
    rows = len(lines[0])
    return np.arange(rows) if rows <= most else sample_of(content_order(lines), most)
