"""Which variables are on the plots. In the two-variable view, an axis can also be a group."""

from typing import Literal

import numpy as np

from commensura.clustering.base.frozen import Frozen
from commensura.clustering.results.segmentation import Segmentation

PAIRED_VARIABLES = 4
# With fewer values than this a variable draws as stripes, which makes a poor first picture.
SMOOTH_FROM = 30


class View(Frozen):
    mode: Literal["two", "overview", "pairs"] = "two"
    x: str
    y: str
    chosen: bool = False  # the user picked the axes, so they stay
    touched: str = ""  # the variable or group whose slider was last used
    pairs: tuple[str, ...] = ()

    def touching(self, column: str) -> "View":
        """Bring a variable onto the plots, beside the one touched before it."""
        view = self.but(touched=column)
        if self.chosen or column in (self.x, self.y):
            return view
        return view.but(x=column) if self.touched == self.y else view.but(y=column)

    def renaming(self, name: str, new_name: str) -> "View":
        parts = ("x", "y", "touched")
        return self.but(
            **{part: new_name for part in parts if name and getattr(self, part) == name}
        )

    def following(self, result: Segmentation, dragging: bool) -> "View":
        """Let go of variables that were switched off. The pairs hold still during a drag."""
        view, in_use, table = self, result.space.scales, result.space.table
        sliders = result.recipe.sliders
        for axis, other in (("x", "y"), ("y", "x")):
            name, beside = getattr(view, axis), getattr(view, other)
            is_on = name in in_use or name in sliders
            can_stay = is_on or (view.chosen and name in table and table[name].usable)
            # A member is not at right angles to its group, so the one not in hand gives way.
            is_nested = name != beside and (
                name in sliders.get(beside, ()) or beside in sliders.get(name, ())
            )
            repeats = (axis == "y" and name == beside) or (is_nested and name != view.touched)
            if repeats or not can_stay:
                view = view.but(**{axis: best_axis(result, beside)})
        touched = sliders.get(view.touched, (view.touched,))
        if view.mode != "pairs" or (dragging and set(touched) & set(view.pairs)):
            return view
        ranked = sorted(in_use, key=lambda name: -result.influence[name])
        first = [name for name in ranked if name in touched][:1]
        paired = list(dict.fromkeys([*first, *ranked]))[:PAIRED_VARIABLES]
        return view.but(pairs=tuple(name for name in in_use if name in paired))


def best_axis(result: Segmentation, beside: str = "") -> str:
    """The variable that separates the segments most, less what the other axis already shows."""
    space = result.space

    def merit(name: str) -> tuple[bool, bool, float]:
        line = space.coordinates[space.dims[name].start, :2000]
        repeated = 0.0
        if beside in space.dims:
            other = space.coordinates[space.dims[beside].start, :2000]
            if line.std() and other.std():
                repeated = float(np.corrcoef(line, other)[0, 1]) ** 2
        smooth = len(np.unique(line)) >= SMOOTH_FROM
        # A long tail squeezes everyone else into a corner.
        filling = float(line.std() / (np.ptp(line) or 1.0))
        return name != beside, smooth, result.influence[name] * (1 - repeated) * filling

    outside = [name for name in space.scales if name not in result.recipe.sliders.get(beside, ())]
    return max(outside, key=merit, default=beside)
