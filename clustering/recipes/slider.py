"""The weights that a slider can take."""

import math

# Positions either side of ×1, which span a factor of ten.
STEPS = 100


def weight_at(position: int) -> float:
    return math.pow(10, position / STEPS)


def position_of(weight: float) -> float:
    """A typed weight may lie between two positions, or beyond the ends."""
    return STEPS * math.log10(weight)


def snapped(weight: float) -> float:
    """A browser's powers can differ from ours in the last bit, and would miss the cache."""
    nearest = weight_at(round(position_of(weight)))
    return nearest if math.isclose(weight, nearest, rel_tol=1e-12) else weight
