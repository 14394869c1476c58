"""What draws of the weights have shown of one recipe, kept so that no check runs them again."""

from dataclasses import dataclass, field

from commensura.clustering.base.arrays import Floats


@dataclass(frozen=True, eq=False)
class Solution:
    """Of k-means."""

    centres: Floats  # (k, dims)
    between: Floats  # (dims,): the squares that its segments explain, before any weight


@dataclass(frozen=True)
class Drawn:
    # Each segment's overlap: by rows used, factor and whether the search was short; then by draw.
    overlaps: dict[tuple[int, float, bool], dict[int, Floats]] = field(default_factory=dict)
    # By the rows used: where a short search starts, or nothing if none can be trusted.
    starts: dict[int, tuple[Solution, ...]] = field(default_factory=dict)
