"""Long tails that a log would draw in."""

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.explaining.checking.concern import Concern, Cure
from commensura.clustering.scaling.outliers import signed_log

SKEWED = 1.5
# A count that seldom passes 2 is skewed too, and has no tail to speak of.
FEWEST_VALUES = 10
MOST_LOOKED_AT = 20_000
# What the furthest 1% make of a normal distribution's variance.
NORMAL_SHARE = 0.085


def thinned(ordered: Floats) -> Floats:
    """Evenly spaced quantiles, which have the shape of the whole."""
    step = len(ordered) // MOST_LOOKED_AT + 1
    return ordered[step // 2 :: step]


def skewness(values: Floats) -> float:
    standard = (values - values.mean()) / (values.std() or 1.0)
    return abs(float((standard * standard * standard).mean()))


def tail_share(ordered: Floats) -> float:
    """How much of the variance the furthest 1% make, or 0 unless a log would halve the skew."""
    some = thinned(ordered)
    skew = skewness(some)
    if skew < SKEWED or skewness(signed_log(some)) > skew / 2:
        return 0.0
    if len(np.unique(some)) < FEWEST_VALUES:
        return 0.0
    squares = np.sort((some - some.mean()) ** 2)
    return float(squares[-max(1, len(some) // 100) :].sum() / squares.sum())


def tails_concern(tails: dict[str, float], shares: dict[str, float]) -> Concern:
    """One for them all, which ranks as its worst column does."""
    bearings = {name: shares[name] * (tail - NORMAL_SHARE) for name, tail in tails.items()}
    names = tuple(sorted(tails, key=lambda name: -bearings[name]))
    note = Note.of(Code.LONG_TAILS, names[0], columns=names, share=tails[names[0]])
    return Concern(note, (Cure("log", names),), bearings[names[0]])
