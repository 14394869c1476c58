"""Whether rows thin out between two clumps, from their positions on the line that joins them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats

# The centres are at 0 and 1, with BINS bins between them and as many again on either side.
BINS = 12
EDGES = np.linspace(-1, 2, 3 * BINS + 1)
WINDOWS = (3, 4, 6)  # widths, in bins
# The bars were set on simulated tables, so they allow for trying many windows and links.
SURE_VALLEY, SURE_STEPPED_VALLEY = 3.75, 4.5  # standard errors
SURE_PAIR = 11  # deviance saved
WORST_PAIR = 60  # deviance left; a true pair leaves about 30
NEAREST_PAIR = 2.7  # standard deviations
FEWEST_TO_FIT = 30


@dataclass(frozen=True, eq=False)
class Crossing:
    """Each array has a count for every bin, with those beyond the edges first and last."""

    counts: Floats
    without_groups: Floats  # what one group would give
    has_gap: bool
    is_stepped: bool

    @classmethod
    def judged(cls, positions: Floats, control: Floats, is_stepped: bool) -> "Crossing":
        """`control` is where made-up rows with no groups lie.

        A line `is_stepped` if it runs along categories or the like, which no smooth curve fits.
        """
        counts, usual = _counted(positions), _counted(control)
        bar = SURE_STEPPED_VALLEY if is_stepped else SURE_VALLEY
        has_valley = _valley(counts[1:-1], usual[1:-1]) >= bar
        if is_stepped or len(positions) < FEWEST_TO_FIT:
            return cls(
                counts, usual * len(positions) / max(len(control), 1), has_valley, is_stepped
            )
        start = [float(np.median(positions)), float(np.log(positions.std() + 1e-3)), 0, 0]
        one, two = _fitted(_one_peak, start, counts), _fitted(_two_bells, [0, 1, -1.3, -1], counts)
        first, second, log_spread, _ = two.parameters
        is_pair = (
            two.deviance <= min(WORST_PAIR, one.deviance - SURE_PAIR)
            and np.log(abs(second - first) / NEAREST_PAIR + 1e-12) >= log_spread
        )
        return cls(counts, one.expected, bool(has_valley or is_pair), is_stepped)


def _counted(positions: Floats) -> Floats:
    return np.bincount(np.searchsorted(EDGES, positions), minlength=len(EDGES) + 1).astype(float)


def _valley(counts: Floats, control: Floats) -> float:
    """How surely some window between the centres holds fewer rows than one on each side of it.

    Where the control has a valley too, this one must be deeper.
    """
    best = 0.0
    for width in WINDOWS:
        own, usual = (np.convolve(each, np.ones(width), "valid") for each in (counts, control))
        for middle in range(BINS + 1, 2 * BINS - width):
            left = own[: middle - width + 1].argmax()
            right = middle + width + own[middle + width :].argmax()
            sides = (
                _shortfall(own[middle], own[side], min(1, (usual[middle] + 1) / (usual[side] + 1)))
                for side in (left, right)
            )
            best = max(best, min(sides))
    return best


def _shortfall(count: float, beside: float, ratio: float) -> float:
    """By how many standard errors `count` is under `ratio` times `beside`."""
    from scipy.special import rel_entr

    if count >= ratio * beside:
        return 0.0
    expected = (count + beside) * np.array([ratio, 1]) / (ratio + 1)
    return float(np.sqrt(max(0, 2 * rel_entr([count, beside], expected).sum())))


def _one_peak(parameters: Floats) -> Floats:
    """The share below each edge under a sinh-arcsinh curve, which has any skew and any tails."""
    from scipy.special import ndtr

    centre, log_spread, log_shortness, skew = parameters
    stretched = np.exp(log_shortness) * np.arcsinh((EDGES - centre) / np.exp(log_spread))
    return np.asarray(ndtr(np.sinh(stretched - skew)))


def _two_bells(parameters: Floats) -> Floats:
    """The same under two normal curves of one width.

    They show a small group beside a large one, where the valley is too shallow to prove.
    """
    from scipy.special import expit, ndtr

    centres, log_spread, log_odds = parameters[:2, None], parameters[2], parameters[3]
    return np.asarray(expit([-log_odds, log_odds]) @ ndtr((EDGES - centres) / np.exp(log_spread)))


@dataclass(frozen=True, eq=False)
class _Fit:
    parameters: Floats
    expected: Floats
    deviance: float


def _fitted(curve: Callable[[Floats], Floats], start: list[float], counts: Floats) -> _Fit:
    """By maximum likelihood."""
    from scipy.optimize import least_squares
    from scipy.special import kl_div

    def expected(parameters: Floats) -> Floats:
        shares = np.diff(np.nan_to_num(curve(parameters)), prepend=0, append=1).clip(0)
        # A stray row far out must not rule a curve out.
        return np.asarray(counts.sum() * shares + 1e-3)

    def residuals(parameters: Floats) -> Floats:
        means = expected(parameters)
        return np.asarray(np.sign(counts - means) * np.sqrt(2 * kl_div(counts, means).clip(0)))

    # The search may try a curve so steep that it overflows.
    with np.errstate(all="ignore"):
        best = least_squares(residuals, start, method="lm", max_nfev=200, ftol=1e-4)
        return _Fit(best.x, expected(best.x), 2 * float(best.cost))
