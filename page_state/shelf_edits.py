"""Edits to the shelf of candidates. An edit's `setting` is the candidate's name."""

from pydantic import ValidationError

from commensura.clustering.base.errors import InputError
from commensura.clustering.choosing import shelf
from commensura.clustering.choosing.candidates import suggested
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.source import Source
from commensura.page_state.state import Edit, PageState


def keep(source: Source, state: PageState, edit: Edit) -> PageState:
    name = edit.value if isinstance(edit.value, str) else ""
    return state.but(analysis=shelf.with_kept(state.analysis, name))


def suggest(source: Source, state: PageState, edit: Edit) -> PageState:
    """The value is the recipe that they were asked for, if the sliders may have moved since."""
    try:
        recipe = Recipe.model_validate_json(str(edit.value)) if edit.value else state.recipe
    except ValidationError:
        raise InputError("This page is out of date. Reload it.") from None
    return state.but(analysis=suggested(state.study_of(source), state.analysis, recipe))


def drop_suggestions(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(analysis=shelf.with_suggestions(state.analysis, ()))


def rename(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(analysis=shelf.renamed(state.analysis, edit.setting, str(edit.value)))


def remove(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(analysis=shelf.removed(state.analysis, edit.setting))


def adopt(source: Source, state: PageState, edit: Edit) -> PageState:
    """The value says as which: now or baseline."""
    candidate = shelf.candidate_called(state.analysis, edit.setting)
    adopted = shelf.as_baseline if edit.value == "baseline" else shelf.as_now
    return state.but(analysis=adopted(state.study_of(source).table, state.analysis, candidate))
