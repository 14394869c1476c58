"""Edits from the workbench: names, segments set aside, the method, and repeated variables."""

import math

from clustering.editing.state import Edit, PageState
from clustering.naming import renamed
from clustering.reading.numbers import typed_number
from clustering.recipe_changes import aimed_at, brought_back, with_method, with_segment_aside
from clustering.source import Source


def rename(source: Source, state: PageState, edit: Edit) -> PageState:
    number = int(typed_number(edit.setting))
    return state.but(work=renamed(state.study_of(source), state.work, number, str(edit.value)))


def set_aside(source: Source, state: PageState, edit: Edit) -> PageState:
    study, number = state.study_of(source), int(typed_number(str(edit.value)))
    return state.with_recipe(with_segment_aside(study, study.compare(state.work).now, number))


def bring_back(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(brought_back(state.recipe, int(typed_number(str(edit.value)))))


def set_method(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(with_method(state.study_of(source), state.recipe, str(edit.value)))


def set_target(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(aimed_at(state.study_of(source), state.recipe, str(edit.value)))


def keep_first(source: Source, state: PageState, edit: Edit) -> PageState:
    for column in edit.values[1:]:
        state = state.with_variable(column, on=False)
    return state


def share_one_weight(source: Source, state: PageState, edit: Edit) -> PageState:
    together = math.hypot(*(state.recipe.variable(column).weight for column in edit.values)) or 1
    return state.with_recipe(state.recipe.times(dict.fromkeys(edit.values, 1 / together)))
