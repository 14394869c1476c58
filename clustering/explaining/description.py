"""One description of the segments, as plain data. The cards and every document draw on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.jobs import Job, Progress, Steps, Waiter
from commensura.clustering.base.row_order import among, sample_of
from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.differences import untestable
from commensura.clustering.explaining.leading import (
    Leading,
    distinct_facts,
    group_told,
    leading_of,
    sentence_of,
)
from commensura.clustering.explaining.name_facts import CORRELATED_ROWS
from commensura.clustering.explaining.names import FEWEST_DESCRIBED, segment_names, suggestions_for
from commensura.clustering.explaining.plain_names import plain_names
from commensura.clustering.explaining.profile_table import Row, one_side, profile_rows, title_of
from commensura.clustering.explaining.profiles import Trait, profiles_job
from commensura.clustering.explaining.purpose import explained_share, outcome_means, value_figures
from commensura.clustering.explaining.rules import Rule, rules_job
from commensura.clustering.explaining.weighting import weighting_sentence
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import can_be_outcome, outcome_of
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

WITHHELD_NAME = "Too small to describe"


@dataclass(frozen=True)
class SegmentValue:
    total: float
    share: float
    text: str  # of the total


@dataclass(frozen=True)
class SegmentOutcome:
    mean: float
    text: str
    interval: tuple[float, float] | None  # 95%
    interval_text: str
    index: float | None  # everyone is 100


@dataclass(frozen=True)
class Portrait:
    number: int
    size: int  # a plain count
    share: float  # by case weight, as every other figure is
    name: str = WITHHELD_NAME
    is_withheld: bool = False  # then it has only its number and its size
    is_aside: bool = False
    description: str = ""  # the user's own words, as the action is
    action: str = ""
    sentence: str = ""
    value: SegmentValue | None = None
    outcome: SegmentOutcome | None = None
    leading: tuple[Leading, ...] = ()
    rule: Rule | None = None


@dataclass(frozen=True)
class Value:
    column: str
    title: str
    total: float
    text: str


@dataclass(frozen=True)
class Outcome:
    column: str
    title: str
    is_share: bool
    everyone: float
    text: str
    explained: float | None = None  # on held-out rows. None if any segment has no mean to show.


@dataclass(frozen=True)
class Description:
    table: str
    customers: int
    withheld: int  # customers who have no part in any figure but the sizes
    segments: tuple[Portrait, ...]  # by rising number
    value: Value | None
    outcome: Outcome | None
    profile: tuple[Row, ...]
    weighting: str  # says by what. Empty without case weights.


def describe(
    study: Study,
    analysis: Analysis,
    wait_for: Waiter = Job.result,
    *,
    discreet: bool = False,
    brief: bool = False,
) -> Description:
    """A `discreet` one rests no figure on under five customers, even by subtraction.

    A `brief` one is quicker, and has no rules, no profile and no share explained.
    """
    now = study.compare(analysis).now
    fewest = FEWEST_DESCRIBED if discreet else 1
    small = tuple(number for number, size in now.sizes.items() if size < fewest)
    traits = wait_for(profiles_job(study, now, small))
    if discreet:
        traits = list(_of_groups(traits))
    column = _outcome_with_a_mean(study, analysis)
    same = (study, now.recipe.essentials(), now.numbers, discreet)
    facts = wait_for(study.jobs.get(_facts, *same, column, light=True))
    value, values = _value(now, traits, analysis.value)
    outcome, outcomes = _outcome(now, traits, column, fewest)
    if outcome and not brief and len(outcomes) == len(now.sizes):
        outcome = replace(outcome, explained=explained_share(study, analysis, now, wait_for))
    rules = [] if brief else wait_for(rules_job(study, now, small))
    rules = [each for each in rules if each.conditions and each.covered >= fewest]
    names, customers = segment_names(study, analysis, now), len(now.partition.labels)
    shares = now.weighted_shares
    descriptions = study.given_names(analysis, now, "descriptions")
    actions = study.given_names(analysis, now, "actions")

    def portrait(number: int, size: int) -> Portrait:
        if number in small:
            return Portrait(number, size, shares[number], is_withheld=True)
        return Portrait(
            number,
            size,
            shares[number],
            names[number],
            is_aside=number in now.aside,
            description=descriptions.get(number, ""),
            action=actions.get(number, ""),
            sentence=facts[number][0],
            value=values.get(number),
            outcome=outcomes.get(number),
            leading=facts[number][1],
            rule=next((each for each in rules if each.segment == number), None),
        )

    return Description(
        table=study.table.name,
        customers=customers,
        withheld=sum(now.sizes[number] for number in small),
        segments=tuple(portrait(*each) for each in now.sizes.items()),
        value=value,
        outcome=outcome,
        profile=() if brief else profile_in(study, analysis, traits),
        weighting=weighting_sentence(now),
    )


def profile_in(study: Study, analysis: Analysis, traits: list[Trait]) -> tuple[Row, ...]:
    # Weights that were learned from the outcome have seen it, as a tree has.
    aimed_at = (analysis.outcome,) if analysis.learned else ()
    return profile_rows(traits, untestable(study.table, analysis.recipe, aimed_at))


def _of_groups(traits: list[Trait]) -> Iterator[Trait]:
    """Without means of a few values. Everyone's omits them too, or subtracting would give them."""
    for trait in traits:
        kept = trait.among([n for n, base in trait.bases.items() if base.count >= FEWEST_DESCRIBED])
        if not kept:
            continue
        having = sum(kept.having.get(number, 0) for number in kept.means)
        if kept.level is None or having >= FEWEST_DESCRIBED:
            # A quartile is some member's own value.
            yield replace(kept, quartiles={})


def _facts(
    study: Study, recipe: Recipe, numbers: tuple[int, ...], discreet: bool, outcome: str
) -> Steps[dict[int, tuple[str, tuple[Leading, ...]]]]:
    """Each segment's sentence and leading variables. The outcome has a place of its own."""
    yield Progress("Describing the segments")
    now = study.segment(recipe, numbers)
    small = tuple(n for n, size in now.sizes.items() if discreet and size < FEWEST_DESCRIBED)
    traits = profiles_job(study, now, small).result()
    traits = one_side(_of_groups(traits) if discreet else traits)
    traits = [each for each in traits if each.column.name != outcome]
    described = [number for number in now.sizes if number not in small]
    rows = sample_of(
        among(now.space.ordered_rows, np.isin(now.segments, described)), CORRELATED_ROWS
    )
    labels, suggested = plain_names(study.table.columns), suggestions_for(now)
    facts = {}
    for number in described:
        found = distinct_facts(now, traits, number, suggested[number].columns, rows)
        groups = {
            traits[at].column.name: group
            for at, repeats in found.items()
            if (group := group_told(recipe, [traits[each] for each in (at, *repeats)], number))
        }
        facts[number] = (
            sentence_of([traits[at] for at in found], number, labels | groups),
            tuple(
                leading_of(traits[at], number, [traits[each] for each in repeats])
                for at, repeats in found.items()
            ),
        )
    return facts


def _outcome_with_a_mean(study: Study, analysis: Analysis) -> str:
    """A tree can also aim at a category of many levels, which has none."""
    name = outcome_of(analysis)
    return name if name and can_be_outcome(study.table[name]) else ""


def _value(
    now: Segmentation, traits: list[Trait], name: str
) -> tuple[Value | None, Mapping[int, SegmentValue]]:
    trait = next((each for each in traits if each.column.name == name), None)
    if not trait:
        return None, {}
    totals, column = value_figures(now, name).totals, trait.column
    whole = sum(totals[number] for number in trait.means)
    return Value(name, column.shown, whole, column.text(whole)), {
        n: SegmentValue(totals[n], totals[n] / (whole or 1), column.text(totals[n]))
        for n in trait.means
    }


def _outcome(
    now: Segmentation, traits: list[Trait], name: str, fewest: int
) -> tuple[Outcome | None, Mapping[int, SegmentOutcome]]:
    trait = next(iter(one_side(each for each in traits if each.column.name == name)), None)
    if not trait or trait.level not in (None, *trait.column.levels):
        return None, {}
    figures = outcome_means(now, name)
    is_known = ~np.isnan(trait.column.values)
    segments, weights = (
        now.segments[is_known],
        weighted.take(now.space.table.case_weights, is_known),
    )
    known, masses = np.bincount(segments), weighted.bincount(segments, weights)
    means = {n: mean for n, mean in figures.means.items() if known[n] >= fewest}
    if not means:
        return None, {}
    everyone = float(np.average(list(means.values()), weights=masses[list(means)]))
    figures, text = replace(figures, everyone=everyone), percent if figures.is_share else trait.text
    outcome = Outcome(name, title_of(trait), figures.is_share, everyone, text(everyone))
    return outcome, {
        number: SegmentOutcome(
            mean,
            text(mean),
            figures.intervals.get(number),
            " to ".join(map(text, figures.intervals.get(number, ()))),
            figures.index(number),
        )
        for number, mean in means.items()
    }
