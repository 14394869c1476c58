"""Other k-means programs, each with ten starts. The peers come from the extra of that name."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

STARTS = 10
FAISS_ROWS_A_CENTRE = 2000


@dataclass(frozen=True)
class Rival:
    name: str
    module: str
    labels: Callable[[NDArray[Any], int], Any]  # from weighted points (rows, dims), and k
    dtype: type  # of the points, which it is given ready made

    @property
    def is_installed(self) -> bool:
        return find_spec(self.module) is not None


def _scikit_learn(points: NDArray[Any], k: int) -> Any:
    return KMeans(k, n_init=STARTS, random_state=0).fit(points).labels_


def _intelex(points: NDArray[Any], k: int) -> Any:
    import sklearnex.cluster

    return sklearnex.cluster.KMeans(k, n_init=STARTS, random_state=0).fit(points).labels_


def _faiss(points: NDArray[Any], k: int) -> Any:
    import faiss

    model = faiss.Kmeans(
        points.shape[1], k, nredo=STARTS, max_points_per_centroid=FAISS_ROWS_A_CENTRE, seed=0
    )
    model.train(points)
    return model.assign(points)[1]


SCIKIT_LEARN = Rival("scikit-learn", "sklearn", _scikit_learn, np.float64)
# Both are at their fastest in float32.
PEERS = (
    Rival("intelex", "sklearnex", _intelex, np.float32),
    Rival("faiss", "faiss", _faiss, np.float32),
)
