"""Rows that stand for everyone without case weights, for the checks that count rows."""

from dataclasses import replace

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.methods.problem import Problem
from commensura.clustering.results.space import Space

# A weighted sample is drawn from this many times its rows.
POOL = 40
# A few very heavy rows would leave a tiny sample, so this share of all the weight may be trimmed.
TRIMMED = 0.03
FEWEST_ROWS = 10


def representative(space: Space, most: int) -> tuple[Problem, Indices]:
    """A sample to set beside made-up data. A row's chance is in proportion to its case weight.

    No row is drawn twice, since copies would pass for a clump.
    """
    if space.case_weights is None:
        return space.comparable(most)
    problem, rows = space.comparable(POOL * most)
    assert problem.case_weights is not None
    chances = _chances(problem.case_weights)
    size = min(most, max(FEWEST_ROWS, round(chances.sum())))
    luck = np.random.default_rng([problem.seed, len(rows)]).random(len(rows))
    drawn = np.sort(np.argsort(luck / chances, kind="stable")[:size])
    return replace(problem.on_rows(drawn), case_weights=None), rows[drawn]


def _chances(case_weights: Floats) -> Floats:
    """The heaviest rows are certain."""
    falling = np.sort(case_weights)[::-1]
    # The weight that is lost if nobody counts for more than each of them.
    lost = falling.cumsum() - falling * np.arange(1, len(falling) + 1)
    return np.asarray(np.minimum(1, case_weights / falling[lost <= TRIMMED * falling.sum()][-1]))


def sampling_of(space: Space, rows: int) -> str:
    """How such a sample is described, or nothing if it has everyone."""
    if space.case_weights is not None:
        return f"a sample of {rows:,} rows, drawn in proportion to their case weights"
    return f"a sample of {rows:,} rows" if rows < len(space.problem.free_rows) else ""
