"""Everything that a user can do to the page's state. To add an edit, add a line to EDITS."""

from collections.abc import Callable
from typing import Any

from clustering.errors import InputError
from clustering.exchange import choose_reference, weight_for_rate
from clustering.frozen import Frozen
from clustering.reading.numbers import typed_number
from clustering.recipe import Recipe, Work
from clustering.study import Study
from clustering.views.view import View, first_view


class PageState(Frozen):
    work: Work
    view: View

    @property
    def recipe(self) -> Recipe:
        return self.work.recipe

    def with_recipe(self, recipe: Recipe) -> "PageState":
        return self.but(work=self.work.but(recipe=recipe))

    def with_view(self, **changes: Any) -> "PageState":
        return self.but(view=self.view.but(**changes))


class Edit(Frozen):
    kind: str
    column: str = ""
    value: bool | float | str | tuple[str, ...] = ""


def first_state(study: Study) -> PageState:
    recipe = study.default_recipe()
    return PageState(
        work=Work(recipe=recipe, baseline=recipe), view=first_view(study.segment(recipe))
    )


def apply_edit(study: Study, state: PageState, edit: Edit) -> PageState:
    """Raises InputError, and so changes nothing, if the result could not be clustered."""
    if edit.kind not in EDITS:
        raise InputError("This page is out of date. Reload it.")
    state = EDITS[edit.kind](study, state, edit)
    view = state.view.following(study.segment(state.recipe), edit.kind in ("touch", "drag"))
    return state.but(view=view)


def _set_weight(state: PageState, column: str, weight: object) -> PageState:
    recipe = state.recipe.with_variable(column, weight=weight, on=True)
    return state.with_recipe(recipe).but(view=state.view.touching(column))


def _type_weight(study: Study, state: PageState, edit: Edit) -> PageState:
    weight = typed_number(str(edit.value))
    if weight == 0:
        return _switch(study, state, edit.but(value=False))
    return _set_weight(state, edit.column, weight)


def _type_rate(study: Study, state: PageState, edit: Edit) -> PageState:
    rate, result = typed_number(str(edit.value)), study.segment(state.recipe)
    if rate <= 0 or edit.column not in result.space.scales:
        raise InputError("An exchange rate must be above zero, for a variable that is on.")
    reference = choose_reference(result, state.view.reference)
    return _set_weight(state, edit.column, weight_for_rate(result, edit.column, reference, rate))


def _switch(study: Study, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(state.recipe.with_variable(edit.column, on=edit.value))


def _take_logs(study: Study, state: PageState, edit: Edit) -> PageState:
    recipe = state.recipe
    for column in edit.value if isinstance(edit.value, tuple) else ():
        recipe = recipe.with_variable(column, log=True)
    return state.with_recipe(recipe)


def _type_k(study: Study, state: PageState, edit: Edit) -> PageState:
    k = typed_number(str(edit.value))
    if k != int(k):
        raise InputError("The number of segments must be a whole number.")
    return state.with_recipe(state.recipe.but(k=int(k)))


def _step_k(study: Study, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(state.recipe.but(k=state.recipe.k + typed_number(str(edit.value))))


def _level_weights(study: Study, state: PageState, edit: Edit) -> PageState:
    variables = tuple(variable.but(weight=1.0) for variable in state.recipe.variables)
    return state.with_recipe(state.recipe.but(variables=variables))


def _pin(study: Study, state: PageState, edit: Edit) -> PageState:
    numbers = study.compare(state.work).now.numbers
    return state.but(work=state.work.but(baseline=state.recipe, numbers=numbers))


def _choose_axis(study: Study, state: PageState, edit: Edit) -> PageState:
    """Picking the variable that is on the other axis swaps the two."""
    axes = {"x": state.view.x, "y": state.view.y}
    swapped = {axis: axes[edit.kind] for axis in axes if axes[axis] == edit.value}
    return state.with_view(**{**swapped, edit.kind: edit.value}, chosen=True)


EDITS: dict[str, Callable[[Study, PageState, Edit], PageState]] = {
    "touch": lambda _, state, edit: state.but(view=state.view.touching(edit.column)),
    "drag": lambda _, state, edit: _set_weight(state, edit.column, edit.value),
    "weight": _type_weight,
    "rate": _type_rate,
    "on": _switch,
    "log": lambda _, state, edit: state.with_recipe(
        state.recipe.with_variable(edit.column, log=edit.value)
    ),
    "logs": _take_logs,
    "level": _level_weights,
    "scaler": lambda _, state, edit: state.with_recipe(state.recipe.but(scaler=edit.value)),
    "k": _type_k,
    "step-k": _step_k,
    "pin": _pin,
    "reset": lambda _, state, edit: state.with_recipe(state.work.baseline),
    "mode": lambda _, state, edit: state.with_view(mode=edit.value),
    "x": _choose_axis,
    "y": _choose_axis,
    "reference": lambda _, state, edit: state.with_view(reference=edit.value),
}
