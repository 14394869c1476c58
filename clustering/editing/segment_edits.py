"""Edits from the workbench: names, segments set aside, the method, and repeated variables."""

import math

from clustering.editing.state import Edit, PageState
from clustering.errors import InputError, check_known
from clustering.limits import MOST_SEGMENTS
from clustering.methods import METHODS
from clustering.reading.numbers import typed_number
from clustering.recipe import Aside, Recipe
from clustering.source import Source


def rename(source: Source, state: PageState, edit: Edit) -> PageState:
    study, work = state.study_of(source), state.work
    now = study.compare(work).now
    given = study.given_names(work, now) | {
        int(typed_number(edit.setting)): " ".join(str(edit.value).split())
    }
    names = tuple(given.get(number, "") for number in now.numbers)
    naming = {"recipe": work.recipe.essentials(), "names": names} if any(names) else None
    return state.but(work=work.but(naming=naming))


def set_aside(source: Source, state: PageState, edit: Edit) -> PageState:
    now, number = state.study_of(source).compare(state.work).now, typed_number(str(edit.value))
    if number not in now.numbers or number in now.aside:
        raise InputError("That segment has changed. Look again, and set it aside once more.")
    recipe = state.recipe
    aside = Aside(recipe=recipe.essentials().but(aside=()), group=now.numbers.index(int(number)))
    kept = recipe.but(aside=(*recipe.aside, aside))
    # The rest get as many segments as everyone had.
    most = state.study_of(source).space(kept).problem.most_groups
    return state.with_recipe(kept.but(k=min(recipe.k + 1, MOST_SEGMENTS, most)))


def bring_back(source: Source, state: PageState, edit: Edit) -> PageState:
    """Those set aside later were found without it, so they come back too."""
    recipe = state.recipe
    left = recipe.aside[: int(typed_number(str(edit.value)))]
    return state.with_recipe(recipe.but(aside=left, k=recipe.k - len(recipe.aside) + len(left)))


def _undirected(source: Source, state: PageState) -> Recipe:
    """An outcome that a tree took out of the distance goes back in."""
    outcome, baseline = state.recipe.outcome, state.work.baseline
    if not outcome:
        return state.recipe
    was_on = baseline.variable(outcome).on
    if baseline.outcome == outcome:
        was_on = state.study_of(source).table[outcome].role == "cluster"
    return state.recipe.but(method="kmeans").with_variable(outcome, on=was_on)


def set_method(source: Source, state: PageState, edit: Edit) -> PageState:
    name, recipe = check_known("method", str(edit.value), METHODS), state.recipe
    if not METHODS[name].is_directed:
        return state.with_recipe(_undirected(source, state).but(method=name))
    outcomes = [column for column in state.study_of(source).table.columns if column.can_be_outcome]
    if not outcomes:
        raise InputError("A tree needs an outcome: a number, or a category with a few levels.")
    # An outcome is usually a yes or no, and usually the last column.
    likeliest = max(
        reversed(outcomes), key=lambda c: (not recipe.variable(c.name).on, c.is_two_valued)
    )
    return set_target(source, state, edit.but(value=recipe.target or likeliest.name))


def set_target(source: Source, state: PageState, edit: Edit) -> PageState:
    recipe = _undirected(source, state).directed_at(str(edit.value))
    most = state.study_of(source).space(recipe).problem.most_groups
    return state.with_recipe(recipe.but(k=min(recipe.k, most)))


def keep_first(source: Source, state: PageState, edit: Edit) -> PageState:
    for column in edit.values[1:]:
        state = state.with_variable(column, on=False)
    return state


def share_one_weight(source: Source, state: PageState, edit: Edit) -> PageState:
    together = math.hypot(*(state.recipe.variable(column).weight for column in edit.values)) or 1
    return state.with_recipe(state.recipe.times(dict.fromkeys(edit.values, 1 / together)))
