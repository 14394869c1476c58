"""Ward's and average linkage on points that stand for different numbers of rows.

SciPy starts every cluster with a size of one, so this is the nearest-neighbour chain, with the
Lance–Williams updates, started from other sizes.
"""

from typing import Literal

import numpy as np

from commensura.clustering.base.arrays import Floats


def weighted_merges(points: Floats, masses: Floats, linkage: Literal["ward", "average"]) -> Floats:
    """As SciPy's `linkage` gives them: two parts, a height and the plain count, lowest first."""
    from scipy.spatial.distance import cdist

    sizes, is_ward = masses.copy(), linkage == "ward"
    apart = cdist(points, points, "sqeuclidean" if is_ward else "euclidean")
    if is_ward:
        for line, size in zip(apart, sizes, strict=True):
            line *= 2 * (size * sizes) / (size + sizes)
    np.fill_diagonal(apart, np.inf)
    gone = np.zeros(len(points))  # infinite for a place whose cluster has merged into another
    chain: list[int] = []
    pairs = []
    for _ in range(len(points) - 1):
        first, second = _mutual_neighbours(apart, gone, chain)
        height, one, other = apart[first, second], sizes[first], sizes[second]
        joined = one * apart[first] + other * apart[second]
        if is_ward:
            joined += sizes * (apart[first] + apart[second] - height)
        joined /= one + other + (sizes if is_ward else 0)
        apart[second] = apart[:, second] = joined
        sizes[second], gone[first] = one + other, np.inf
        pairs.append((first, second, float(np.sqrt(max(0, height)) if is_ward else height)))
    return _in_order(pairs)


def _mutual_neighbours(apart: Floats, gone: Floats, chain: list[int]) -> list[int]:
    """Follows nearest neighbours until two are each other's, and takes those off the chain."""
    if not chain:
        chain.append(int(gone.argmin()))
    while True:
        line = apart[chain[-1]]
        nearest = int((line + gone).argmin())
        if len(chain) > 1 and line[chain[-2]] <= line[nearest]:
            return sorted((chain.pop(), chain.pop()))
        chain.append(nearest)


def _in_order(pairs: list[tuple[int, int, float]]) -> Floats:
    """From merges that name each cluster by one of its points."""
    from scipy.cluster.hierarchy import DisjointSet

    nodes = list(range(len(pairs) + 1))
    clusters, merges = DisjointSet(nodes), []
    for node, (first, second, height) in enumerate(sorted(pairs, key=lambda p: p[2]), len(nodes)):
        parts = sorted((nodes[clusters[first]], nodes[clusters[second]]))
        clusters.merge(first, second)
        nodes[clusters[first]] = node
        merges.append((*parts, height, clusters.subset_size(first)))
    return np.array(merges, np.float64)
