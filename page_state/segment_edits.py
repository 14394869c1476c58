"""Edits from the workbench: names, segments set aside, the method, and repeated variables."""

from commensura.clustering.recipes.operations import switched
from commensura.clustering.results.naming import renamed
from commensura.clustering.results.recipe_changes import (
    aimed_at,
    brought_back,
    with_method,
    with_segment_aside,
)
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.page_state.state import Edit, PageState


def rename(source: Source, state: PageState, edit: Edit) -> PageState:
    number = int(typed_number(edit.setting))
    return state.but(
        analysis=renamed(state.study_of(source), state.analysis, number, str(edit.value))
    )


def set_aside(source: Source, state: PageState, edit: Edit) -> PageState:
    study, number = state.study_of(source), int(edit.number)
    return state.with_recipe(with_segment_aside(study, study.compare(state.analysis).now, number))


def bring_back(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(brought_back(state.recipe, int(edit.number)))


def set_method(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(with_method(state.study_of(source), state.recipe, str(edit.value)))


def set_target(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(aimed_at(state.study_of(source), state.recipe, str(edit.value)))


def keep_first(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(switched(state.recipe, dict.fromkeys(edit.values[1:], False)))
