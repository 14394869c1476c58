import pytest


def slow_but(quick, values):
    """As parameters of a test. Those that are not among the `quick` are marked slow."""
    return [pytest.param(each, marks=() if each in quick else pytest.mark.slow) for each in values]
