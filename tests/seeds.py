import pytest


def seeds(count, quick):
    """Parameters for a seeded fuzz. All but the first `quick` are marked slow."""
    slow = (pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, count))
    return [*range(quick), *slow]
