"""A single blob with a table's own means, spreads, correlations and skew."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices

QUANTILES = 400
PEAKS_TRIED = 21
NEARLY_AS_CLOSE = 2
# With this few values a variable has no shape to smooth, and with FEW_VALUES it stays on its steps.
FEWEST_VALUES, FEW_VALUES = 7, 30
# One value is a pile if it holds this share of the rows, and twice as many as any other.
PILE = 0.05
CALIBRATIONS = 6
CALIBRATION_ROWS = 5000


@dataclass(frozen=True, eq=False)
class _Smooth:
    """A number, with one peak."""

    line: Floats  # as it really is
    quantiles: Floats  # evenly spaced in probability

    def at(self, chances: Floats) -> Floats:
        return np.interp(chances, np.linspace(0, 1, len(self.quantiles)), self.quantiles)

    def coordinates(self, drawn: Floats) -> Floats:
        return np.asarray(self.line.mean() + self.line.std() * _standard(drawn)[None])


@dataclass(frozen=True, eq=False)
class _Steps:
    """A category, flag, rating or number with a pile, at its own frequencies.

    Mere steps must not pass for groups.
    """

    line: Floats  # each row's position among the levels
    levels: Floats  # (dims, levels)

    def at(self, chances: Floats) -> Floats:
        return np.sort(self.line).take((chances * len(self.line)).astype(np.intp), mode="clip")

    def coordinates(self, drawn: Floats) -> Floats:
        return self.levels[:, drawn.astype(np.intp)]


def _has_pile(counts: Indices) -> bool:
    """Such as the zeros of those who bought nothing, or gaps filled with the median."""
    second, first = np.sort(counts)[-2:]
    return bool(first >= PILE * counts.sum() and first > 2 * second)


def _margin(block: Floats, trend: Floats) -> _Smooth | _Steps:
    """A category's levels are put in order along `trend`, which keeps its strongest link."""
    # Sorting whole columns is slow, and a number needs none of it.
    levels, codes = np.unique(block, axis=1 if len(block) > 1 else None, return_inverse=True)
    levels, codes = np.atleast_2d(levels), codes.ravel()
    if len(block) == 1 and levels.size > FEWEST_VALUES and not _has_pile(np.bincount(codes)):
        return _Smooth(block[0], _with_one_peak(_standard(block[0])))
    order = np.arange(levels.size)
    if len(block) > 1:
        order = np.argsort(np.bincount(codes, trend) / np.bincount(codes), kind="stable")
    return _Steps(np.argsort(order)[codes].astype(np.float64), levels[:, order])


@dataclass(frozen=True, eq=False)
class Blob:
    """A Gaussian copula over the variables."""

    margins: list[_Smooth | _Steps]
    mixing: Floats  # (variables, variables): turns independent normals into correlated ones

    @classmethod
    def like(cls, coordinates: Floats, variables: Iterable[slice]) -> "Blob":
        """`variables` gives each one's dimensions."""
        standard = _standard(coordinates)
        trend = np.linalg.eigh(standard @ standard.T)[1][:, -1] @ standard
        margins = [_margin(coordinates[dims], trend) for dims in variables]
        standard = _standard(np.array([each.line for each in margins]))
        normals = np.random.default_rng(0).normal(size=(len(margins), CALIBRATION_ROWS))
        latent = wanted = standard @ standard.T / standard.shape[1]
        # Skew weakens a correlation, so the normals' own are raised until the result fits.
        for _ in range(CALIBRATIONS):
            blob = cls(margins, _mixing(latent))
            drawn = _standard(blob._shaped(normals))
            latent = blob.mixing @ blob.mixing.T + wanted - drawn @ drawn.T / CALIBRATION_ROWS
        return blob

    @property
    def is_stepped(self) -> Flags:
        """The dimensions that keep their own frequencies, and so any groups that they hold."""
        return np.concatenate(
            [
                [True] * len(each.levels) if isinstance(each, _Steps) else [False]
                for each in self.margins
            ]
        )

    def draw(self, rows: int, rng: np.random.Generator) -> Floats:
        lines = self._shaped(rng.normal(size=(len(self.margins), rows)))
        return np.vstack(
            [each.coordinates(line) for each, line in zip(self.margins, lines, strict=True)]
        )

    def _shaped(self, normals: Floats) -> Floats:
        """By rank, so that every copy has the whole of each tail. Extremes decide many cuts."""
        chances, lines = np.linspace(0, 1, normals.shape[1]), self.mixing @ normals
        for margin, line in zip(self.margins, lines, strict=True):
            line[line.argsort()] = margin.at(chances)
        return lines


def _standard(lines: Floats) -> Floats:
    centred = lines - lines.mean(axis=-1, keepdims=True)
    spreads = centred.std(axis=-1, keepdims=True)
    return np.asarray(centred / np.where(spreads > 0, spreads, 1))


def _skew(lines: Floats) -> Floats:
    return np.asarray((_standard(lines) ** 3).mean(axis=-1))


def _with_one_peak(line: Floats) -> Floats:
    """The line's quantiles with every dip in density filled in.

    One peak means that the gaps between quantiles shrink and then grow. Of the places for the peak
    that change them least, the one that keeps the skew best is taken.
    """
    from scipy.optimize import isotonic_regression

    own = np.quantile(line, np.linspace(0, 1, min(QUANTILES, len(line))))
    gaps, candidates = np.diff(own), []
    for peak in np.linspace(0, len(gaps), PEAKS_TRIED).astype(int):
        sides = ((gaps[:peak], False), (gaps[peak:], True))
        filled = [isotonic_regression(side, increasing=up).x for side, up in sides if len(side)]
        candidates.append(np.cumsum(np.concatenate([[0], *filled])))
    shapes = own[0] + np.array(candidates)
    changes = ((shapes - own) ** 2).sum(axis=1)
    close = shapes[changes <= NEARLY_AS_CLOSE * changes.min()]
    best = close[np.abs(_skew(close) - _skew(own)).argmin()]
    return _on_own_steps(best, np.unique(line))


def _on_own_steps(quantiles: Floats, values: Floats) -> Floats:
    """Counts and ratings stay whole, or their mere steps would pass for groups."""
    if len(values) > FEW_VALUES:
        return quantiles
    return values[np.searchsorted((values[1:] + values[:-1]) / 2, quantiles)]


def _mixing(correlations: Floats) -> Floats:
    variances, vectors = np.linalg.eigh(correlations)
    # The symmetric root does not depend on the signs that eigh happens to choose.
    root = vectors * np.sqrt(variances.clip(1e-9)) @ vectors.T
    return np.asarray(root / np.linalg.norm(root, axis=1, keepdims=True))
