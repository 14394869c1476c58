"""A single blob with a table's own means, spreads, correlations and skew."""

from dataclasses import dataclass

import numpy as np

from clustering.arrays import Floats

QUANTILES = 400
PEAKS_TRIED = 21
FEW_VALUES = 30
CALIBRATIONS = 6
CALIBRATION_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Blob:
    """A Gaussian copula whose margins have one peak each."""

    means: Floats  # (dims,)
    spreads: Floats  # (dims,)
    quantiles: Floats  # (dims, points), evenly spaced in probability
    mixing: Floats  # (dims, dims): turns independent normals into correlated ones

    @classmethod
    def like(cls, coordinates: Floats) -> "Blob":
        means, spreads = coordinates.mean(axis=1), coordinates.std(axis=1)
        standard = _standard(coordinates)
        quantiles = np.array([_with_one_peak(line) for line in standard])
        normals = np.random.default_rng(0).normal(size=(len(means), CALIBRATION_ROWS))
        latent = wanted = standard @ standard.T / standard.shape[1]
        # Skew weakens a correlation, so the normals' own are raised until the result fits.
        for _ in range(CALIBRATIONS):
            blob = cls(means, spreads, quantiles, _mixing(latent))
            drawn = blob._shaped(normals)
            latent = blob.mixing @ blob.mixing.T + wanted - drawn @ drawn.T / CALIBRATION_ROWS
        return blob

    def draw(self, rows: int, rng: np.random.Generator) -> Floats:
        shaped = self._shaped(rng.normal(size=(len(self.means), rows)))
        return self.means[:, None] + self.spreads[:, None] * shaped

    def _shaped(self, normals: Floats) -> Floats:
        from scipy.special import ndtr

        grid = np.linspace(0, 1, self.quantiles.shape[1])
        pairs = zip(ndtr(self.mixing @ normals), self.quantiles, strict=True)
        return _standard(np.array([np.interp(chance, grid, each) for chance, each in pairs]))


def _standard(lines: Floats) -> Floats:
    centred = lines - lines.mean(axis=-1, keepdims=True)
    spreads = centred.std(axis=-1, keepdims=True)
    return np.asarray(centred / np.where(spreads > 0, spreads, 1))


def _with_one_peak(line: Floats) -> Floats:
    """The line's quantiles with every dip in density filled in.

    One peak means that the gaps between quantiles shrink and then grow. The peak goes where it
    keeps the skew best.
    """
    from scipy.optimize import isotonic_regression

    own = np.quantile(line, np.linspace(0, 1, min(QUANTILES, len(line))))
    gaps, candidates = np.diff(own), []
    for peak in np.linspace(0, len(gaps), PEAKS_TRIED).astype(int):
        sides = ((gaps[:peak], False), (gaps[peak:], True))
        filled = [isotonic_regression(side, increasing=up).x for side, up in sides if len(side)]
        candidates.append(np.cumsum(np.concatenate([[0], *filled])))
    skews = (_standard(np.array([own, *candidates])) ** 3).mean(axis=1)
    best = own[0] + candidates[int(np.abs(skews[1:] - skews[0]).argmin())]
    return _on_own_steps(best, np.unique(line))


def _on_own_steps(quantiles: Floats, values: Floats) -> Floats:
    """Counts and ratings stay whole, or their mere steps would pass for groups."""
    if not 2 < len(values) <= FEW_VALUES:
        return quantiles
    return values[np.searchsorted((values[1:] + values[:-1]) / 2, quantiles)]


def _mixing(correlations: Floats) -> Floats:
    variances, vectors = np.linalg.eigh(correlations)
    # The symmetric root does not depend on the signs that eigh happens to choose.
    root = vectors * np.sqrt(variances.clip(1e-9)) @ vectors.T
    return np.asarray(root / np.linalg.norm(root, axis=1, keepdims=True))
