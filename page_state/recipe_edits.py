"""Edits to the recipe and the baseline."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.operations import (
    levelled,
    treated,
    typed_weight,
    weighted,
)
from commensura.clustering.recipes.recipe import check_weight
from commensura.clustering.recipes.recipe_file import parse_recipe
from commensura.clustering.recipes.slider import snapped
from commensura.clustering.results.exchange import choose_reference, is_priced, weight_for_rate
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.page_state.state import Edit, PageState, state_of


def drag(source: Source, state: PageState, edit: Edit) -> PageState:
    weight = snapped(check_weight(edit.number))
    state = state.with_recipe(weighted(state.recipe, edit.column, weight))
    return state.but(view=state.view.touching(edit.column))


def type_weight(source: Source, state: PageState, edit: Edit) -> PageState:
    if weight := typed_weight(str(edit.value)):
        return drag(source, state, edit.but(value=weight))
    return state.with_recipe(weighted(state.recipe, edit.column, 0))


def type_rate(source: Source, state: PageState, edit: Edit) -> PageState:
    rate = typed_number(str(edit.value), commas_mark_thousands=True)
    result = state.study_of(source).segment(state.recipe)
    if rate <= 0 or edit.column not in (*result.space.scales, *state.recipe.sliders):
        raise InputError("An exchange rate must be above zero, for a variable that is on.")
    reference = choose_reference(result, state.analysis.reference)
    if not is_priced(result, edit.column, reference):
        raise InputError(f"Rates are quoted in {reference}. Quote them in another variable first.")
    return drag(
        source, state, edit.but(value=weight_for_rate(result, edit.column, reference, rate))
    )


def set_reference(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(analysis=state.analysis.but(reference=edit.value))


def treat(source: Source, state: PageState, edit: Edit) -> PageState:
    """The edit's kind names the setting: log, outliers or unit."""
    return state.with_recipe(treated(state.recipe, edit.column, **{edit.kind: edit.value}))


def take_logs(source: Source, state: PageState, edit: Edit) -> PageState:
    for column in edit.values:
        state = state.with_recipe(treated(state.recipe, column, log=True))
    return state


def level_weights(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(levelled(state.recipe))


def set_scaler(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(state.recipe.but(scaler=edit.value))


def set_k(source: Source, state: PageState, edit: Edit) -> PageState:
    k = edit.number + (state.recipe.k if edit.kind == "step-k" else 0)
    if k != int(k):
        raise InputError("The number of segments must be a whole number.")
    return state.with_recipe(state.recipe.but(k=int(k)))


def set_range(source: Source, state: PageState, edit: Edit) -> PageState:
    ranges = state.analysis.ranges.with_factor(edit.column, edit.number)
    return state.but(analysis=state.analysis.but(ranges=ranges))


def defend_scaler(source: Source, state: PageState, edit: Edit) -> PageState:
    others = [name for name in state.analysis.ranges.scalers if name != edit.setting]
    ranges = state.analysis.ranges.but(scalers=[*others, edit.setting] if edit.value else others)
    return state.but(analysis=state.analysis.but(ranges=ranges))


def pin(source: Source, state: PageState, edit: Edit) -> PageState:
    numbers = state.study_of(source).compare(state.analysis).now.numbers
    return state.but(analysis=state.analysis.but(baseline=state.recipe, numbers=numbers))


def reset(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(state.analysis.baseline)


def load_recipe(source: Source, state: PageState, edit: Edit) -> PageState:
    return state_of(source, parse_recipe(str(edit.value)))
