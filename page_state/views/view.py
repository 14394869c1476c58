"""Which variables are on the plots."""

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
    touched: str = ""  # the variable whose slider was last used
    pairs: tuple[str, ...] = ()

    def touching(self, column: str) -> "View":
        """Bring a variable onto the plots, beside the one touched before it."""
        view = self.but(touched=column)
        if self.chosen or column in (self.x, self.y):
            return view
        return view.but(x=column) if self.touched == self.y else view.but(y=column)

    def following(self, result: Segmentation, dragging: bool) -> "View":
        """Let go of variables that were switched off. The pairs hold still during a drag."""
        view, in_use, table = self, result.space.scales, result.space.table
        for axis, other in (("x", "y"), ("y", "x")):
            name = getattr(view, axis)
            can_stay = name in in_use or (view.chosen and name in table and table[name].usable)
            if not can_stay or (axis == "y" and name == view.x):
                view = view.but(**{axis: _best_axis(result, beside=getattr(view, other))})
        if view.mode != "pairs" or (dragging and view.touched in view.pairs):
            return view
        ranked = sorted(in_use, key=lambda name: (name != view.touched, -result.influence[name]))
        return view.but(pairs=tuple(name for name in in_use if name in ranked[:PAIRED_VARIABLES]))


def first_view(result: Segmentation) -> View:
    # A touched variable replaces y first, so the most telling one goes on x.
    x = _best_axis(result)
    return View(x=x, y=_best_axis(result, beside=x))


def _best_axis(result: Segmentation, beside: str = "") -> str:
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

    return max(space.scales, key=merit)
