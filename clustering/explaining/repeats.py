"""Groups of correlated variables, which count the same thing several times."""

from dataclasses import dataclass

import numpy as np

from clustering.scaling.scales import NumberScale
from clustering.scaling.space import Space

CORRELATED = 0.6


@dataclass(frozen=True)
class Repeat:
    columns: tuple[str, ...]  # the best representative first
    correlation: float  # the mean size, over the pairs


def repeats_in(space: Space) -> list[Repeat]:
    """Average linkage on one less the size of the correlation, among the numeric variables."""
    from scipy.cluster.hierarchy import fcluster, linkage

    names = sorted(name for name, scale in space.scales.items() if isinstance(scale, NumberScale))
    if len(names) < 2:
        return []
    dims, units = [space.dims[name].start for name in names], space.problem.standard_units
    sizes = np.abs(space.covariance / np.outer(units, units))[np.ix_(dims, dims)].clip(max=1)
    merges = linkage(1 - sizes[np.triu_indices(len(names), 1)], "average")
    groups, found = fcluster(merges, 1 - CORRELATED, "distance"), []
    for members in (np.flatnonzero(groups == group) for group in np.unique(groups)):
        if len(members) > 1:
            within = sizes[np.ix_(members, members)]
            best_first = members[np.argsort(-(within**2).sum(axis=1).round(9), kind="stable")]
            mean = float(within[np.triu_indices(len(members), 1)].mean())
            found.append(Repeat(tuple(names[at] for at in best_first), mean))
    return sorted(found, key=lambda each: (-len(each.columns), -each.correlation))
