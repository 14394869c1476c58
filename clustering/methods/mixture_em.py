"""scikit-learn's mixture, with each round's two steps on all the components at once.

Its own steps take the rows one at a time, which is several times slower with few variables.
"""

from typing import Any

import numpy as np
from sklearn.mixture import GaussianMixture

from commensura.clustering.base.arrays import Floats

# A step's temporary arrays hold about this many values, so that they stay in the cache.
VALUES_AT_ONCE = 50_000
FEWEST_ROWS_AT_ONCE = 256
# Smaller chances count for nothing, and multiplying by them is slow.
LEAST_LOG_CHANCE = -100


class Mixture(GaussianMixture):  # type: ignore[misc]
    """With full covariances. Give it points in Fortran order, and of moderate size."""

    def _parts(self, points: Floats) -> list[slice]:
        step = max(FEWEST_ROWS_AT_ONCE, VALUES_AT_ONCE // (self.n_components * points.shape[1]))
        return [slice(start, start + step) for start in range(0, len(points), step)]

    def _e_step(self, points: Floats, **_: Any) -> tuple[float, Floats]:
        """The mean log-likelihood, and chances (rows, components) in place of their logs."""
        (rows, dims), roots = points.shape, self.precisions_cholesky_.mT
        whiteners, shifts = roots.reshape(-1, dims), (roots @ self.means_[..., None]).reshape(-1, 1)
        scores = np.empty((self.n_components, rows))
        for part in self._parts(points):
            steps = whiteners @ points[part].T
            steps -= shifts
            steps = steps.reshape(self.n_components, dims, -1)
            scores[:, part] = np.einsum("kdn,kdn->kn", steps, steps)
        offsets = np.log(self.weights_) + np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
        scores = offsets[:, None] - scores / 2
        highest = scores.max(axis=0)
        odds = np.exp(np.maximum(scores - highest, LEAST_LOG_CHANCE))
        totals = odds.sum(axis=0)
        likelihood = (highest + np.log(totals)).mean() - dims * np.log(2 * np.pi) / 2
        return float(likelihood), (odds / totals).T

    def _m_step(self, points: Floats, chances: Floats, **_: Any) -> None:
        dims = points.shape[1]
        sizes = chances.sum(axis=0) + 10 * np.finfo(float).eps
        products = np.zeros((self.n_components * dims, dims))
        for part in self._parts(points):
            weighted = chances[part].T[:, None] * points[part].T
            products += weighted.reshape(len(products), -1) @ points[part]
        self.weights_, self.means_ = sizes / sizes.sum(), chances.T @ points / sizes[:, None]
        self.covariances_ = (
            products.reshape(-1, dims, dims) / sizes[:, None, None]
            - self.means_[:, :, None] * self.means_[:, None]
            + self.reg_covar * np.eye(dims)
        )
        self.precisions_cholesky_ = np.tril(np.linalg.inv(np.linalg.cholesky(self.covariances_))).mT

    def _initialize(self, points: Floats, chances: Floats | None, **more: Any) -> None:
        if chances is None:
            super()._initialize(points, chances, **more)
        else:
            self._m_step(points, chances)
