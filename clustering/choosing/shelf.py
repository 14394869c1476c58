"""Changes to the shelf of candidates, and the ways from a candidate back to an analysis."""

from collections.abc import Iterable, Sequence
from itertools import count

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import counted, quoted
from commensura.clustering.recipes.analysis import MOST_CANDIDATES, Analysis, Candidate, Claim
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import with_outcome
from commensura.clustering.tables.table import Table

MOST_SUGGESTED = 12
MOST_KEPT = MOST_CANDIDATES - MOST_SUGGESTED


def candidate_called(analysis: Analysis, name: str) -> Candidate:
    for each in analysis.shelf:
        if each.name == name:
            return each
    raise InputError(f"{quoted(name)} is no longer on the shelf.")


def as_now(table: Table, analysis: Analysis, candidate: Candidate) -> Analysis:
    learned = candidate.learned or analysis.learned
    return _without_outcome(table, analysis.but(recipe=candidate.recipe, learned=learned))


def as_baseline(table: Table, analysis: Analysis, candidate: Candidate) -> Analysis:
    pinned = analysis.but(
        baseline=candidate.recipe, numbers=(), learned=candidate.learned or analysis.learned
    )
    return _without_outcome(table, pinned)


def alone(
    table: Table, analysis: Analysis, recipe: Recipe, learned: Claim | None = None
) -> Analysis:
    """An analysis of just this recipe, with its segments numbered by falling size."""
    single = analysis.but(
        recipe=recipe, baseline=recipe, numbers=(), displaced=((), ()), shelf=(), learned=learned
    )
    return _without_outcome(table, single)


def _without_outcome(table: Table, analysis: Analysis) -> Analysis:
    """The outcome gives way only here, so the shelf keeps its recipes whole for when it changes."""
    return with_outcome(table, analysis, analysis.outcome) if analysis.outcome else analysis


def with_kept(analysis: Analysis, name: str = "") -> Analysis:
    """Adds the present recipe. If it is a suggestion, that becomes the user's own."""
    recipe, name = analysis.recipe, " ".join(name.split())
    for each in analysis.shelf:
        if each.recipe.essentials() == recipe.essentials():
            if not each.suggested:
                raise InputError(f"These segments are on the shelf already, as “{each.name}”.")
            return renamed(analysis, each.name, name or each.name)
    name = name or _unused(f"My {counted(recipe.k, 'segment')}", analysis.shelf)
    return _with_own(analysis, Candidate.of(name, recipe, learned=analysis.learned), analysis.shelf)


def renamed(analysis: Analysis, old: str, new: str) -> Analysis:
    """A suggestion that is given a name becomes the user's own."""
    was = candidate_called(analysis, old)
    if not (new := " ".join(new.split())):
        raise InputError("A candidate needs a name.")
    if was.suggested:
        return _with_own(analysis, was.but(name=new, suggested=False), removed(analysis, old).shelf)
    return analysis.but(shelf=[c.but(name=new) if c is was else c for c in analysis.shelf])


def removed(analysis: Analysis, name: str) -> Analysis:
    return analysis.but(shelf=[each for each in analysis.shelf if each.name != name])


def with_suggestions(analysis: Analysis, suggestions: Iterable[Candidate]) -> Analysis:
    """In place of any earlier ones."""
    shelf = _own(analysis.shelf)
    recipes = {each.recipe.essentials() for each in shelf}
    for each in suggestions:
        if each.recipe.essentials() not in recipes:
            shelf.append(each.but(name=_unused(each.name, shelf)))
    return analysis.but(shelf=shelf)


def _own(shelf: Sequence[Candidate]) -> list[Candidate]:
    return [each for each in shelf if not each.suggested]


def _with_own(analysis: Analysis, new: Candidate, others: Sequence[Candidate]) -> Analysis:
    """The user's own come first, oldest first."""
    if len(_own(others)) >= MOST_KEPT:
        raise InputError(f"The shelf holds {MOST_KEPT} of your own at most. Remove one first.")
    return analysis.but(shelf=[*_own(others), new, *(each for each in others if each.suggested)])


def _unused(name: str, shelf: Sequence[Candidate]) -> str:
    taken = {each.name for each in shelf}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each not in taken)
