"""Lloyd's rounds in float64, for about the price of one.

After one pass, only the rows near a boundary are revisited. If no centre then strays far enough to
matter, the triangle inequality proves that every other label still holds.
"""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.kmeans.nearest import Assignment, assign

# A start this near its optimum is taken as it is. One that is not is taken all the way.
GOOD_ENOUGH, SETTLED = 1e-6, 1e-8
MOST_ROUNDS = 40
# It is given up when this many rounds at its present pace would not reach the bar.
PATIENCE = 12.0
BOUNDARY_FROM_ROWS = 3000
# The share of rows first taken as the boundary, and the most that is cheaper than another pass.
BOUNDARY_SHARES = (0.06, 0.3)


@dataclass(frozen=True)
class Totals:
    """Enough about some rows to score them against any centres, while their labels hold."""

    centres: Floats  # (k, dims), that `squares` is measured from
    sums: Floats  # (k, dims)
    sizes: Floats  # (k,)
    squares: float

    def about(self, centres: Floats, weights: Floats) -> "Totals":
        step, pull = centres - self.centres, self.sums - self.sizes[:, None] * self.centres
        change = (self.sizes[:, None] * step**2 - 2 * step * pull) @ weights**2
        return Totals(centres, self.sums, self.sizes, self.squares + float(change.sum()))

    def plus(self, other: "Totals", sign: int = 1) -> "Totals":
        """Both must be about the same centres."""
        sums, sizes = self.sums + sign * other.sums, self.sizes + sign * other.sizes
        return Totals(self.centres, sums, sizes, self.squares + sign * other.squares)

    @property
    def means(self) -> Floats:
        """An empty group keeps its centre."""
        sizes = self.sizes[:, None]
        return np.asarray(np.divide(self.sums, sizes, out=self.centres.copy(), where=sizes > 0))

    def gain(self, weights: Floats) -> float:
        """From moving the centres to the means."""
        return float(self.sizes @ ((self.means - self.centres) ** 2 @ weights**2))


def settle(
    coordinates: Floats,
    weights: Floats,
    centres: Floats,
    held: Totals | None = None,
    bar: float = np.inf,
    counts: CaseWeights = None,
    probes: Indices | slice = slice(None),
) -> tuple[Labels, Totals]:
    """Each label is the nearest of the final centres.

    `held` counts other rows, whose labels are fixed. It gives up if it cannot get under `bar`.
    The rows of `probes` show how wide the boundary is.
    """
    for turn in range(MOST_ROUNDS):
        found = assign(coordinates, weights, centres, counts)
        totals = Totals(centres, found.sums, found.sizes, found.objective)
        totals = totals.plus(held.about(centres, weights)) if held else totals
        gain, enough = totals.gain(weights), SETTLED if held or turn else GOOD_ENOUGH
        if gain <= enough * totals.squares or totals.squares - PATIENCE * gain > bar:
            break
        centres = totals.means
        if len(found.labels) >= BOUNDARY_FROM_ROWS:
            centres, settled = _at_the_boundary(coordinates, weights, found, totals, counts, probes)
            if settled:
                return found.labels, settled
    return found.labels, totals


def _at_the_boundary(
    coordinates: Floats,
    weights: Floats,
    found: Assignment,
    totals: Totals,
    counts: CaseWeights,
    probes: Indices | slice,
) -> tuple[Floats, Totals | None]:
    """Better centres. If they are proved final, also their totals, with `found` relabelled."""
    centres, margins = totals.means, np.sort(found.margins[probes])
    limit, widest = (float(margins[int(share * len(margins))]) for share in BOUNDARY_SHARES)
    while 0 < limit < widest:
        rows = np.flatnonzero(found.margins <= limit)
        near, near_counts = coordinates.take(rows, axis=1), weighted.take(counts, rows)
        own = assign(near, weights, totals.centres, near_counts)
        far = totals.plus(Totals(totals.centres, own.sums, own.sizes, own.objective), -1)
        labels, settled = settle(near, weights, centres, far, counts=near_counts)
        centres = settled.centres
        strayed = float(np.sort(np.sqrt((centres - totals.centres) ** 2 @ weights**2))[-2:].sum())
        if 1.001 * strayed < limit:
            found.labels[rows] = labels
            return centres, settled
        limit = 1.3 * strayed
    return centres, None
