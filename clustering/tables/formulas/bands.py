"""Knows a CASE that cuts one number or date into named bands, and puts them in order."""

import math
from collections.abc import Sequence

from commensura.clustering.tables.formulas.terms import Term

# Where a band lies beside its cut: below it, or above.
SIDES = {"<": -2, "<=": -1, ">=": 1, ">": 2}


def band_order(tests: Sequence[Term], results: Sequence[Term]) -> tuple[str, ...]:
    """The bands' names, lowest first. Empty if the CASE is anything else."""
    if results[0].type != "text" or any(each.operation != "constant" for each in results):
        return ()
    bounds = [test.parts if test.operation == "and" else (test,) for test in tests]
    every = [bound for each in bounds for bound in each]
    if not all(each.operation in SIDES and each.parts[1].number is not None for each in every):
        return ()
    if any(each.parts[0] != every[0].parts[0] for each in every):
        return ()
    places = [min(map(_place, each)) for each in bounds]
    places.append(_place_of_the_rest(places, [len(each) > 1 for each in bounds]))
    ranked = sorted(zip(places, results, strict=True), key=lambda pair: pair[0])
    return tuple(dict.fromkeys(level for _, result in ranked for level in result.levels))


def _place(bound: Term) -> tuple[float, float]:
    return bound.parts[1].number or 0, SIDES[bound.operation]


def _place_of_the_rest(
    places: list[tuple[float, float]], has_two_ends: list[bool]
) -> tuple[float, float]:
    """ELSE lies under the lowest band that is open at the top, or else above them all."""
    open_above = [
        (cut, side - 0.5)
        for (cut, side), is_closed in zip(places, has_two_ends, strict=True)
        if side > 0 and not is_closed
    ]
    if open_above and all(side > 0 for _, side in places):
        return -math.inf, 0
    return min(open_above, default=(math.inf, 0))
