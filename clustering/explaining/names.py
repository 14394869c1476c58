"""A name for each segment: the user's own, or the few words that best tell it from the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.limits import LONGEST_NAME
from commensura.clustering.base.wording import shortened
from commensura.clustering.explaining.name_facts import (
    ALIKE,
    MOSTLY,
    NOTABLE,
    Measure,
    correlations_in,
    measures_of,
)
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

# The average of fewer customers than this comes close to naming their values.
FEWEST_DESCRIBED = 5
FITS_THE_LIST = 26
# How many facts are tried for their strength, and as many again against the nearest neighbour.
TRIED = 4
# A name's merit is in standard deviations. Past this gap, two segments are plainly apart.
PLAINLY_APART = 1.2
FOR_A_GROUP = 0.5
# The share of a later fact's strength that counts, and the share if it goes with the first.
A_LATER_FACT, A_REPEATED_FACT = 0.4, 0.2
A_FACT_MORE, TOO_LONG, A_CHARACTER_OVER = 0.1, 0.25, 0.03


@dataclass(frozen=True)
class Suggestion:
    name: str
    columns: tuple[str, ...] = ()  # that it speaks of


def segment_names(study: Study, analysis: Analysis, now: Segmentation) -> dict[int, str]:
    return names_of(now, study.given_names(analysis, now))


def names_of(result: Segmentation, own: dict[int, str]) -> dict[int, str]:
    names = {number: each.name for number, each in suggestions_for(result).items()}
    return {
        number: own.get(number) or (f"{name} ({number})" if name in own.values() else name)
        for number, name in sorted(names.items())
    }


def suggestions_for(result: Segmentation) -> dict[int, Suggestion]:
    """From the centres alone, so that they can follow a drag. All are different.

    Segments too small to describe have no part in the others' names, which would tell of them.
    """
    if len(result.numbers) == 1:
        return {result.numbers[0]: Suggestion("Everyone")}
    is_large = result.partition.sizes >= FEWEST_DESCRIBED
    found: dict[int, Suggestion] = {}
    taken: set[frozenset[tuple[str, str]]] = set()
    for named, counted in ((is_large, is_large), (~is_large, np.ones_like(is_large))):
        if not named.any():
            continue
        measures = measures_of(result, counted)
        z = np.array([each.z for each in measures]).reshape(-1, len(counted))
        alike = correlations_in(result.space)
        is_true = _what_can_be_said(measures, z)
        for group in np.flatnonzero(named).tolist():
            choices = _by_merit(measures, alike, z, is_true[:, group], group, counted)
            best = next(choices, ())
            # Where all that is true has been said of others, its number tells it apart.
            facts = next((c for c in chain([best], choices) if _said(c, group) not in taken), best)
            taken.add(_said(facts, group))
            name, number = _worded([each.words(group) for each in facts]), result.numbers[group]
            name = name or ("Near the average" if counted.sum() > 1 else "Everyone else")
            if any(each.name == name for each in found.values()):
                name = f"{name} ({number})"
            columns = tuple(column.name for each in facts for column in each.columns)
            found[number] = Suggestion(name, columns)
    return found


def _what_can_be_said(measures: list[Measure], z: Floats) -> Flags:
    """A level is named only where most have it, and more than elsewhere."""
    is_true = np.ones(z.shape, bool)
    for at, each in enumerate(measures):
        if each.shares is not None:
            is_true[at] = (each.shares >= MOSTLY) & (each.z >= NOTABLE / 2)
    return is_true


def _by_merit(
    measures: list[Measure], alike: Floats, z: Floats, is_true: Flags, group: int, counted: Flags
) -> Iterator[tuple[Measure, ...]]:
    """Every name of one fact or two, the best first, and then those of three."""
    others = np.flatnonzero(counted & (np.arange(len(counted)) != group))
    if not len(others) or not is_true.any():
        return
    own, gaps = z[:, group], z[:, [group]] - z[:, others]
    is_mid = (np.abs(own) < NOTABLE) & np.array([each.shares is None for each in measures])
    # "High" tells a segment only from those that are lower, and best from those that are not high.
    is_said_of_both = (np.sign(own)[:, None] * z[:, others] >= NOTABLE) & ~is_mid[:, None]
    margins = np.where(is_mid[:, None], np.abs(gaps), np.sign(own)[:, None] * gaps)
    margins = margins.clip(0, PLAINLY_APART) * np.where(is_said_of_both, 0.5, 1)
    nearest = int((gaps**2).sum(axis=0).argmin())
    bonus = FOR_A_GROUP * np.array([each.is_group for each in measures])
    strengths = np.where(is_mid, 0, np.log1p(np.abs(own)) + bonus)
    tried = sorted(
        {*_best(strengths, is_true), *_best(margins[:, nearest] + strengths / 10, is_true)},
        key=lambda at: (-round(float(strengths[at]), 9), at),
    )
    words = cache(lambda at: measures[at].words(group))
    columns = {at: set(measures[at].columns) for at in tried}

    def repeats(first: int, second: int) -> bool:
        one, other = measures[first].place, measures[second].place
        if one is None or other is None:
            return False
        return bool(alike[one, other] * np.sign(own[first] * own[second]) >= ALIKE)

    def merit(facts: tuple[int, ...], apart: float) -> float:
        over = len(_worded(list(map(words, facts)))) - FITS_THE_LIST
        strength = strengths[facts[0]] + sum(
            strengths[at] * (A_REPEATED_FACT if repeats(facts[0], at) else A_LATER_FACT)
            for at in facts[1:]
        )
        cost = A_FACT_MORE * (len(facts) - 1)
        if over > 0:
            cost += TOO_LONG + A_CHARACTER_OVER * over
        return round(float(strength + apart - cost), 9)

    def ranked(*counts: int) -> Iterator[tuple[Measure, ...]]:
        names = [
            facts
            for count in counts
            for facts in combinations(tried, count)
            if not is_mid[facts[0]]
            and not any(columns[a] & columns[b] for a, b in combinations(facts, 2))
        ]
        if not names:
            return
        told = margins[[(each * 3)[:3] for each in names]].max(axis=1)
        apart = told[:, nearest] + told.min(axis=1) + told.mean(axis=1) / 2
        merits = list(map(merit, names, apart.tolist()))
        for at in np.argsort(np.negative(merits), kind="stable").tolist():
            yield tuple(measures[each] for each in names[at])

    yield from ranked(1, 2)
    yield from ranked(3)


def _best(scores: Floats, is_true: Flags) -> list[int]:
    order: Indices = np.argsort(-scores.round(9), kind="stable")
    return list(order[is_true[order]][:TRIED].tolist())


def _said(facts: tuple[Measure, ...], group: int) -> frozenset[tuple[str, str]]:
    return frozenset(each.words(group) for each in facts)


def _worded(facts: list[tuple[str, str]]) -> str:
    """Such as "High income & wines" or "Low tenure, no loan"."""
    name, last = "", ""
    for way, what in facts:
        if way == last and way not in ("", "no"):
            name += f" & {what}"
        else:
            name += (", " if name else "") + f"{way} {what}".lstrip()
        last = way
    return shortened(name[:1].upper() + name[1:], LONGEST_NAME - len(" (20)"))
