"""Edits to the recipe and the baseline."""

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.recipe import Variable
from commensura.clustering.recipes.recipe_file import parse_recipe
from commensura.clustering.recipes.slider import snapped
from commensura.clustering.results.exchange import choose_reference, weight_for_rate
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.page_state.state import Edit, PageState, state_of


def drag(source: Source, state: PageState, edit: Edit) -> PageState:
    weight = Variable.checked({"column": edit.column, "weight": edit.value}).weight
    weighted = state.with_variable(edit.column, weight=snapped(weight), on=True)
    return weighted.but(view=state.view.touching(edit.column))


def type_weight(source: Source, state: PageState, edit: Edit) -> PageState:
    weight = typed_number(str(edit.value)) / (100 if "%" in str(edit.value) else 1)
    if weight == 0:
        return state.with_variable(edit.column, on=False)
    return drag(source, state, edit.but(value=weight))


def type_rate(source: Source, state: PageState, edit: Edit) -> PageState:
    rate = typed_number(str(edit.value), commas_mark_thousands=True)
    result = state.study_of(source).segment(state.recipe)
    if rate <= 0 or edit.column not in result.space.scales:
        raise InputError("An exchange rate must be above zero, for a variable that is on.")
    reference = choose_reference(result, state.analysis.reference)
    return drag(
        source, state, edit.but(value=weight_for_rate(result, edit.column, reference, rate))
    )


def set_reference(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.but(analysis=state.analysis.but(reference=edit.value))


def set_variable(source: Source, state: PageState, edit: Edit) -> PageState:
    """On or off, log, outliers or unit: the edit's kind names the setting."""
    return state.with_variable(edit.column, **{edit.kind: edit.value})


def take_logs(source: Source, state: PageState, edit: Edit) -> PageState:
    for column in edit.values:
        state = state.with_variable(column, log=True)
    return state


def level_weights(source: Source, state: PageState, edit: Edit) -> PageState:
    variables = tuple(variable.but(weight=1.0) for variable in state.recipe.variables)
    return state.with_recipe(state.recipe.but(variables=variables))


def set_scaler(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(state.recipe.but(scaler=edit.value))


def set_k(source: Source, state: PageState, edit: Edit) -> PageState:
    k = typed_number(str(edit.value)) + (state.recipe.k if edit.kind == "step-k" else 0)
    if k != int(k):
        raise InputError("The number of segments must be a whole number.")
    return state.with_recipe(state.recipe.but(k=int(k)))


def set_range(source: Source, state: PageState, edit: Edit) -> PageState:
    ranges = state.analysis.ranges.with_factor(edit.column, typed_number(str(edit.value)))
    return state.but(analysis=state.analysis.but(ranges=ranges))


def defend_scaler(source: Source, state: PageState, edit: Edit) -> PageState:
    others = [name for name in state.analysis.ranges.scalers if name != edit.setting]
    ranges = state.analysis.ranges.but(scalers=others + [edit.setting] * bool(edit.value))
    return state.but(analysis=state.analysis.but(ranges=ranges))


def pin(source: Source, state: PageState, edit: Edit) -> PageState:
    numbers = state.study_of(source).compare(state.analysis).now.numbers
    return state.but(analysis=state.analysis.but(baseline=state.recipe, numbers=numbers))


def reset(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(state.analysis.baseline)


def load_recipe(source: Source, state: PageState, edit: Edit) -> PageState:
    return state_of(source, parse_recipe(str(edit.value)))
