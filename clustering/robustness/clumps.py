"""The likeliest places for groups: a mixture of normal clumps that all have one shape.

Segments will not do. Beside a large group, k-means cuts that in two and misses the small ones.
"""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels

REFINEMENTS = 6
# Distances are in standard deviations within a clump. Nearer clumps than this make one peak.
ONE_PEAK = 2.2
# Rows this near to a line are never left to a third clump.
CORRIDOR = 2
FEWEST_MEMBERS = 5
LEAST_SHRINKAGE = 0.02


@dataclass(frozen=True, eq=False)
class Clumps:
    members: Floats  # (rows, clumps): each row's chance of being in each
    directions: Floats  # (dims, axes): the view that tells the clumps apart best
    centres: Floats  # (clumps, axes), in that view

    @classmethod
    def fit(cls, points: Floats, pieces: Labels, most: int) -> "Clumps":
        """Merges the nearest of the pieces until at most `most` are left, and they stand apart."""
        clumps = cls._refined(points, np.asarray(pieces[:, None] == np.unique(pieces), np.float64))
        while (count := len(clumps.centres)) > 2:
            sizes, apart = clumps.members.sum(axis=0), clumps._distances()
            np.fill_diagonal(apart, np.inf)
            if sizes.min() < FEWEST_MEMBERS:
                gone = sizes.argmin()
            elif count > most or apart.min() < ONE_PEAK:
                gone = apart.min(axis=1).argmin()
            else:
                break
            members = clumps.members.copy()
            members[:, apart[gone].argmin()] += members[:, gone]
            clumps = cls._refined(points, np.delete(members, gone, axis=1))
        return clumps

    @classmethod
    def _refined(cls, points: Floats, members: Floats) -> "Clumps":
        """A few rounds of expectation and maximisation, the spread shrunk towards a round one."""
        from scipy.special import softmax

        rows, dims = points.shape
        total = points.T @ points
        shrinkage = max(LEAST_SHRINKAGE, dims / (dims + rows))
        for _ in range(REFINEMENTS):
            sizes = members.sum(axis=0) + 1e-9
            centres = members.T @ points / sizes[:, None]
            within = (total - centres.T * sizes @ centres) / rows
            within += (shrinkage * np.trace(within) / dims + 1e-9) * np.eye(dims)
            pulls = np.linalg.solve(within, centres.T)
            products = centres @ pulls
            members = softmax(points @ pulls - np.diag(products) / 2 + np.log(sizes), axis=1)
        variances, axes = np.linalg.eigh(products)
        kept = variances > 1e-9 * variances.max()
        directions = pulls @ axes[:, kept] / np.sqrt(variances[kept])
        return cls(members, directions, centres @ directions)

    @property
    def labels(self) -> Labels:
        return np.asarray(self.members.argmax(axis=1), np.uint8)

    def _distances(self) -> Floats:
        return np.asarray(np.linalg.norm(self.centres[:, None] - self.centres, axis=2))

    def neighbours(self) -> list[tuple[int, int]]:
        """The shortest links that join all the centres, each from the larger clump."""
        from scipy.sparse.csgraph import minimum_spanning_tree

        order = np.argsort(-self.members.sum(axis=0), kind="stable")
        # A length of 0 would mean that there is no link.
        lengths = np.triu(1 + self._distances()[np.ix_(order, order)], 1)
        links = zip(*minimum_spanning_tree(lengths).nonzero(), strict=True)
        return [(int(order[start]), int(order[end])) for start, end in links]

    def standing_for(self, others: Floats) -> dict[int, int]:
        """The best one-to-one match for other clumps, given their members among the same rows."""
        from scipy.optimize import linear_sum_assignment

        shared = others.T @ self.members
        overlaps = shared / (others.sum(axis=0)[:, None] + self.members.sum(axis=0) - shared + 1e-9)
        theirs, own = linear_sum_assignment(overlaps, maximize=True)
        return dict(zip(theirs.tolist(), own.tolist(), strict=True))

    def crossing(self, points: Floats, start: int, end: int) -> Floats:
        """The rows' positions on a line, from 0 at one centre to 1 at the other.

        Rows that lie off towards a third centre are left out. The walls run parallel to the line:
        the clumps' own borders close in on it, and would make a gap of themselves.
        """
        seen = points @ self.directions - self.centres[start]
        centres = self.centres - self.centres[start]
        line = centres[end]
        along = line / max(float(line @ line), 1e-12)
        aside = centres - np.outer(centres @ along, line)
        reach = np.linalg.norm(aside, axis=1)
        walls = reach * np.maximum(reach / 2, CORRIDOR) + 1e-6
        return np.asarray(seen[(seen @ aside.T <= walls).all(axis=1)] @ along)
