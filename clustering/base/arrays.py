"""Names for the array types that cross module boundaries, and ways to take some of the rows."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Labels = NDArray[np.uint8]

VALUES_A_STEP = 500_000


def sampled(rows: int, most: int, seed: int = 0) -> Indices:
    """All the rows, or a seeded sample of them, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def in_steps(dims: int, rows: int) -> list[slice]:
    """Runs of rows short enough that a temporary copy is small."""
    step = VALUES_A_STEP // max(dims, 10) + 1
    return [slice(start, start + step) for start in range(0, rows, step)]
