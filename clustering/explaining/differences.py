"""Which of a segment's averages differ from the other customers' by more than chance."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.explaining.profiles import Trait
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import tied_to
from commensura.clustering.tables.table import Table

# The chance of even one false mark in the whole table.
FALSE_ALARMS = 0.05
# On each side of a test of means.
FEWEST_TESTED = 10
# Past this variance a count is as good as normal.
NORMAL_FROM = 100


def untestable(table: Table, recipe: Recipe, aimed_at: tuple[str, ...] = ()) -> set[str]:
    """What made the segments, and whatever a formula ties to that. These differ by design."""
    recipes = (recipe, *(each.recipe for each in recipe.aside))
    used = {name for each in recipes for name in (*each.weights, each.outcome)}
    return tied_to(table, *used, *aimed_at)


def beyond_chance(traits: list[Trait]) -> list[dict[int, int]]:
    """For each trait, 1 or −1 by segment number. Holm's method allows for the number of tests."""
    tests = sorted(
        (chance, at, number)
        for at, trait in enumerate(traits)
        for number, chance in _chances(trait).items()
    )
    marks: list[dict[int, int]] = [{} for _ in traits]
    for rank, (chance, at, number) in enumerate(tests):
        if chance * (len(tests) - rank) > FALSE_ALARMS:
            break
        marks[at][number] = 1 if traits[at].z(number) > 0 else -1
    return marks


def _chances(trait: Trait) -> dict[int, float]:
    """Two-sided, for each segment against all the others together."""
    if len(trait.means) < 2 or not trait.spread:
        return {}
    return _of_shares(trait) if trait.is_share else _of_means(trait)


@dataclass(frozen=True)
class _Sides:
    """Each segment's total case weight and effective size, and those of all the others."""

    mass: Floats
    rest_mass: Floats
    size: Floats
    rest_size: Floats

    @classmethod
    def of(cls, trait: Trait) -> "_Sides":
        bases = [trait.bases[number] for number in trait.means]
        own = np.array([(each.mass, each.squares) for each in bases], float)
        (mass, squares), (rest, rest_squares) = own.T, ((1 - np.eye(len(own))) @ own).T
        return cls(mass, rest, mass**2 / squares, rest**2 / rest_squares)


def _of_shares(trait: Trait) -> dict[int, float]:
    """Fisher's exact test, with its smaller tail doubled, on the effective sizes."""
    from scipy.special import ndtr
    from scipy.stats import hypergeom

    sides, shares = _Sides.of(trait), np.array(list(trait.means.values()))
    rest_shares = ((sides.mass @ shares - sides.mass * shares) / sides.rest_mass).clip(0, 1)
    sizes, rest = np.rint(sides.size), np.rint(sides.rest_size)
    counts = np.rint(sizes * shares)
    rows, total = sizes + rest, counts + np.rint(rest * rest_shares)
    variance = sizes * (total / rows) * (1 - total / rows) * rest / (rows - 1)
    gaps = np.abs(counts - sizes * total / rows)
    tails = ndtr((0.5 - gaps) / np.sqrt(np.maximum(variance, 1)))
    few = variance < NORMAL_FROM
    if few.any():
        drawn = (rows[few], total[few], sizes[few])
        tails[few] = np.minimum(
            hypergeom.cdf(counts[few], *drawn), hypergeom.sf(counts[few] - 1, *drawn)
        )
    return dict(zip(trait.means, np.minimum(1, 2 * tails).tolist(), strict=True))


def _of_means(trait: Trait) -> dict[int, float]:
    """The larger of Welch's chance and the pooled one: a long tail fools each on one side."""
    from scipy.special import stdtr

    means, variances = (
        np.array([each[number] for number in trait.means], float)
        for each in (trait.means, trait.variances)
    )
    sides, offsets = _Sides.of(trait), means - trait.everyone
    sizes, rest = sides.size, sides.rest_size
    squares = sides.mass * (variances + offsets**2)
    rest_offsets = -sides.mass * offsets / sides.rest_mass
    rest_variances = np.maximum(0, (squares.sum() - squares) / sides.rest_mass - rest_offsets**2)
    welch = variances / np.maximum(sizes - 1, 1) + rest_variances / np.maximum(rest - 1, 1)
    pooled = trait.spread**2 * (1 / sizes + 1 / rest)
    fewer = np.minimum(sizes, rest)
    t = np.abs(offsets - rest_offsets) / np.sqrt(np.maximum(welch, pooled))
    chances = 2 * stdtr(np.maximum(fewer - 1, 1), -t)
    return {
        number: float(chance)
        for number, chance, count in zip(trait.means, chances, fewer, strict=True)
        if count >= FEWEST_TESTED
    }
