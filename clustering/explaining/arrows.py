"""The direction that stands for a variable or a group, and where it points in a flat picture."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.explaining.overview import Projection
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.tables.column import GAP_LABEL

MOST_ARROWS = 6
# An arrow is left out if it is under this share of the longest, or this near to a longer one.
SHORTEST = 0.25
NEAREST_DEGREES = 18


@dataclass(frozen=True)
class Arrow:
    slider: str
    level: str  # for a category, the one that it points to
    tip: Floats  # (2,): how far one standard deviation along its direction goes in the picture

    @property
    def length(self) -> float:
        return float(np.hypot(*self.tip))


def leading_direction(result: Segmentation, columns: tuple[str, ...]) -> tuple[Floats, float]:
    """The unit vector along which these variables spread most, and the variance along it."""
    space = result.space
    dims = np.r_[tuple(space.dims[name] for name in columns)]
    weights = result.weights[dims]
    covariance = space.covariance[np.ix_(dims, dims)] * np.outer(weights, weights)
    variances, vectors = np.linalg.eigh(covariance)
    leading, direction = vectors[:, -1], np.zeros(len(space.means))
    # Its sign is arbitrary, so it is made to point to more of most members.
    lean = round(float(leading.sum()), 9) or leading[np.abs(leading).round(9).argmax()]
    direction[dims] = leading * np.sign(lean)
    return direction, max(0.0, float(variances[-1]))


def leading_arrows(result: Segmentation, plane: Projection, always: str = "") -> list[Arrow]:
    """The longest that can be told apart, and the slider named in `always`."""
    sliders: dict[str, tuple[str, ...]] = {}
    for name, columns in result.recipe.sliders.items():
        # Nobody has more of a centred group as a whole, so its answers point for themselves.
        is_centred = any(map(result.space.is_centred, columns))
        sliders |= {each: (each,) for each in columns} if is_centred else {name: columns}
    arrows = [_arrow(result, plane, *slider) for slider in sliders.items()]
    longest = max(each.length for each in arrows)
    chosen: list[Arrow] = []
    for arrow in sorted(arrows, key=lambda each: (each.slider != always, -each.length)):
        is_long = arrow.slider == always or arrow.length >= SHORTEST * longest
        if arrow.length and is_long and not any(_overlap(arrow, each) for each in chosen):
            chosen.append(arrow)
        if len(chosen) == MOST_ARROWS:
            break
    return chosen


def _overlap(one: Arrow, other: Arrow) -> bool:
    cosine = one.tip @ other.tip / (one.length * other.length)
    return bool(cosine > np.cos(np.radians(NEAREST_DEGREES)))


def _arrow(result: Segmentation, plane: Projection, name: str, columns: tuple[str, ...]) -> Arrow:
    space, level = result.space, ""
    scale = space.scales.get(name)
    if scale and not isinstance(scale, CategoryScale):
        dim = space.dims[name].start
        spread = result.weights[dim] * np.sqrt(space.variances[dim])
        return Arrow(name, level, spread * plane.directions[dim])
    direction, variance = leading_direction(result, columns)
    if isinstance(scale, CategoryScale):
        furthest = int((direction[space.dims[name]] @ scale.corners).argmax())
        level = [*space.table[name].levels, GAP_LABEL][furthest]
    return Arrow(name, level, np.sqrt(variance) * direction @ plane.directions)
