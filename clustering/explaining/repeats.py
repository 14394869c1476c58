"""Groups of correlated variables, which count the same thing several times."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.results.space import Space

CORRELATED = 0.6


@dataclass(frozen=True)
class Repeat:
    columns: tuple[str, ...]  # the best representative first
    correlation: float  # the mean size, over the pairs


def repeats_in(space: Space) -> list[Repeat]:
    return repeats_among(list(space.scales), _correlations(space))


def repeats_among(columns: list[str], correlations: Floats) -> list[Repeat]:
    """Average linkage on one less the size of the correlation."""
    if not (np.triu(correlations, 1) >= CORRELATED).any():
        return []
    from scipy.cluster.hierarchy import fcluster, linkage

    names = sorted(columns)
    places = [columns.index(name) for name in names]
    sizes = correlations[np.ix_(places, places)]
    merges = linkage(1 - sizes[np.triu_indices(len(names), 1)], "average")
    groups, found = fcluster(merges, 1 - CORRELATED, "distance"), []
    for members in (np.flatnonzero(groups == group) for group in np.unique(groups)):
        if len(members) > 1:
            within = sizes[np.ix_(members, members)]
            best_first = members[np.argsort(-(within**2).sum(axis=1).round(9), kind="stable")]
            mean = float(within[np.triu_indices(len(members), 1)].mean())
            found.append(Repeat(tuple(names[at] for at in best_first), mean))
    return sorted(found, key=lambda each: (-len(each.columns), -each.correlation))


def _correlations(space: Space) -> Floats:
    """The root of the RV coefficient between each two variables' coordinates.

    That is the size of Pearson's correlation for numbers and for yes/no items, and it extends to
    categories of any number of levels.
    """
    starts = [dims.start for dims in space.dims.values()]
    spreads = np.sqrt(list(space.by_variable(space.variances).values()))
    units = np.repeat(np.where(spreads, spreads, 1), [each.dims for each in space.scales.values()])
    squares = (space.covariance / np.outer(units, units)) ** 2
    shared = np.add.reduceat(np.add.reduceat(squares, starts, axis=0), starts, axis=1)
    own = np.sqrt(np.where(shared.diagonal(), shared.diagonal(), 1))
    return np.asarray(np.sqrt(shared / np.outer(own, own)).clip(max=1))
