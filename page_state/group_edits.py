"""Edits that make, change and dissolve groups, and that tick several variables at once."""

from collections.abc import Sequence

from commensura.clustering.explaining.grouping import suggested_groups, unused_group_name
from commensura.clustering.recipes.operations import switched, ungrouped, using_only
from commensura.clustering.results.recipe_changes import with_group, with_group_renamed
from commensura.clustering.results.source import Source
from commensura.page_state.state import Edit, PageState


def set_group(source: Source, state: PageState, edit: Edit) -> PageState:
    """`column` is the group's present name, if it has one, and `setting` is the name wanted."""
    table, name = state.study_of(source).table, " ".join(edit.setting.split())
    if not name and edit.values:
        name = edit.column or unused_group_name(table, state.recipe, edit.values)
    analysis = with_group_renamed(table, state.analysis, edit.column, name)
    recipe = with_group(table, analysis.recipe, name, edit.values)
    view = state.view.renaming(edit.column, name)
    return state.but(analysis=analysis.but(recipe=recipe), view=view)


def take_suggestions(source: Source, state: PageState, edit: Edit) -> PageState:
    table, recipe = state.study_of(source).table, state.recipe
    for each in suggested_groups(table, state.recipe):
        if each.name in edit.values:
            recipe = with_group(table, recipe, each.name, each.members)
    return state.with_recipe(recipe)


def dissolve(source: Source, state: PageState, edit: Edit) -> PageState:
    return state.with_recipe(ungrouped(state.recipe, edit.column))


def switch(source: Source, state: PageState, edit: Edit) -> PageState:
    is_group = state.recipe.group(edit.column)
    columns = _tickable(source, state, [edit.column]) if is_group else [edit.column]
    return state.with_recipe(switched(state.recipe, dict.fromkeys(columns, bool(edit.value))))


def switch_many(source: Source, state: PageState, edit: Edit) -> PageState:
    """The edit's kind is `tick` or `untick`."""
    ticks = dict.fromkeys(_tickable(source, state, edit.values), edit.kind == "tick")
    return state.with_recipe(switched(state.recipe, ticks))


def use_only(source: Source, state: PageState, edit: Edit) -> PageState:
    """A group that is partly on stays so."""
    names = edit.values or (edit.column,)
    columns = state.recipe.sliders.get(edit.column) or _tickable(source, state, names)
    return state.with_recipe(using_only(state.recipe, columns))


def _tickable(source: Source, state: PageState, names: Sequence[str]) -> list[str]:
    """The columns under these names, but for an outcome and those that cannot be variables."""
    table, outcomes = state.study_of(source).table, (state.analysis.outcome, state.recipe.outcome)
    columns = (column for name in names for column in state.recipe.columns_of(name))
    return [c for c in columns if c in table and table[c].usable and c not in outcomes]
