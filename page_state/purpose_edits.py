"""Edits that say what the segments are for, and that set weights from that or from examples."""

import json

from commensura.clustering.base.errors import InputError
from commensura.clustering.choosing.examples import Judgement
from commensura.clustering.choosing.learned import Search, search_job
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import can_be_outcome, outcome_of, with_outcome, with_value
from commensura.clustering.results.recipe_changes import aimed_at
from commensura.clustering.results.source import Source
from commensura.page_state import segment_edits
from commensura.page_state.judging import Judging, examples_in
from commensura.page_state.state import Edit, Examples, PageState


def set_outcome(source: Source, state: PageState, edit: Edit) -> PageState:
    """A tree turns to it. Only a tree can take a category of more than two levels."""
    study, outcome = state.study_of(source), str(edit.value)
    if state.recipe.is_directed:
        if not outcome:
            raise InputError("A tree needs an outcome. Choose another method first.")
        state = state.with_recipe(aimed_at(study, state.recipe, outcome))
        outcome = outcome if can_be_outcome(study.table[outcome]) else ""
    return state.but(analysis=with_outcome(study.table, state.analysis, outcome))


def set_value(source: Source, state: PageState, edit: Edit) -> PageState:
    table = state.study_of(source).table
    return state.but(analysis=with_value(table, state.analysis, str(edit.value)))


def set_method(source: Source, state: PageState, edit: Edit) -> PageState:
    """A tree aims at the outcome, if one is named."""
    if edit.value == "tree" and state.analysis.outcome:
        return segment_edits.set_target(source, state, edit.but(value=state.analysis.outcome))
    return segment_edits.set_method(source, state, edit)


def take_learned(source: Source, state: PageState, edit: Edit) -> PageState:
    """The value is the recipe that the search started from. The page has run it already."""
    study, start = state.study_of(source), _recipe_in(str(edit.value))
    found = search_job(study, state.analysis, start).result()
    search = Search(study, start, outcome_of(state.analysis), found)
    return state.but(analysis=search.applied_to(state.analysis))


def judge(source: Source, state: PageState, edit: Edit) -> PageState:
    """The setting is the kind of judgement. It replaces any on the same customers."""
    judging = Judging.of(state.study_of(source), state)
    new = Judgement.checked({"kind": edit.setting, "rows": edit.values})
    others = (each for each in judging.judgements if not each.asks_the_same_as(new))
    return judging.with_judgements(state, (*others, new))


def take_back(source: Source, state: PageState, edit: Edit) -> PageState:
    """The last judgement, or with the value "all" every one."""
    judging = Judging.of(state.study_of(source), state)
    return judging.with_judgements(state, () if edit.value == "all" else judging.judgements[:-1])


def skip_question(source: Source, state: PageState, edit: Edit) -> PageState:
    examples = examples_in(state) or Examples(reading=state.analysis.reading)
    return state.but(examples=examples.but(skipped=examples.skipped + 1))


def _recipe_in(text: str) -> Recipe:
    try:
        return Recipe.checked(json.loads(text))
    except json.JSONDecodeError:
        raise InputError("This page is out of date. Reload it.") from None


EDITS = {
    "outcome": set_outcome,
    "value": set_value,
    "method": set_method,
    "learn": take_learned,
    "judge": judge,
    "take-back": take_back,
    "skip": skip_question,
}
