"""Cells such as 1,250 and 03/04/2024 can be read two ways. Their neighbours say which."""

import numpy as np

from commensura.clustering.base.arrays import Flags

# So many telling cells in a row are a stretch of the file, and no slip of the hand.
SHORTEST_STRETCH = 5
IN_STRETCHES = 0.95


def second_way_by_stretch(only_first: Flags, only_second: Flags) -> Flags | None:
    """Where files written two ways were joined, the rows that belong to those of the second.

    The arguments flag the rows that can be read only one way. None if they form no stretches.
    """
    telling = np.flatnonzero(only_first | only_second)
    ways = only_second[telling]
    run = np.cumsum(np.diff(ways, prepend=ways[:1]))
    is_long = np.bincount(run)[run] >= SHORTEST_STRETCH
    telling, ways = telling[is_long], ways[is_long]
    if ways.all() or not ways.any() or is_long.mean() < IN_STRETCHES:
        return None
    nearest = np.searchsorted((telling[:-1] + telling[1:]) / 2, np.arange(len(only_first)))
    return np.asarray(ways[nearest])
