"""Many choices at once, as the command line and the API give them, made into an analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import (
    switched,
    treated,
    typed_weight,
    weighted,
)
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import check_aims, with_outcome, with_value
from commensura.clustering.results.recipe_changes import aimed_at, with_group, with_method
from commensura.clustering.results.study import Study


@dataclass(frozen=True)
class Choices:
    """Whatever is None or empty stays as the saved recipe, or the default one, has it."""

    use: Sequence[str] = ()  # only these columns and groups
    switches: Mapping[str, bool] = field(default_factory=dict)  # on or off, unless `use` is given
    weights: Mapping[str, float | str] = field(default_factory=dict)
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    log: Sequence[str] = ()
    outliers: Mapping[str, str] = field(default_factory=dict)
    same_unit: Sequence[Sequence[str]] = ()
    scaler: str | None = None
    method: str | None = None
    target: str | None = None
    k: int | None = None
    seed: int | None = None
    outcome: str | None = None
    value: str | None = None

    @property
    def treatments(self) -> list[tuple[str, dict[str, Any]]]:
        units = [(name, ",".join(names)) for names in self.same_unit for name in names]
        if len(dict(units)) < len(units):
            raise InputError("A column can have one unit only. List its companions together.")
        return [
            *((name, {"log": True}) for name in self.log),
            *((name, {"outliers": how}) for name, how in self.outliers.items()),
            *((name, {"unit": unit}) for name, unit in units),
        ]

    def idle_in(self, recipe: Recipe) -> list[str]:
        """What was given a treatment, and is not in the distance."""
        on = {*recipe.sliders, *recipe.weights}
        return sorted({name for name, _ in self.treatments} - on)


def analysis_for(study: Study, saved: Analysis | None, choices: Choices) -> Analysis:
    """A saved baseline stays, so that segments are numbered as they were on the page."""
    if choices.method == "tree" and not choices.target:
        choices = replace(choices, target=choices.outcome or (saved.outcome if saved else None))
    recipe = _recipe(study, saved.recipe if saved else None, choices)
    analysis = saved or Analysis(recipe=recipe, baseline=recipe)
    analysis = analysis.but(reading=study.table.reading, recipe=recipe)
    if choices.outcome is not None:
        analysis = with_outcome(study.table, analysis, choices.outcome)
    if choices.value is not None:
        analysis = with_value(study.table, analysis, choices.value)
    check_aims(study.table, analysis)
    return analysis


def _recipe(study: Study, saved: Recipe | None, choices: Choices) -> Recipe:
    weights = {name: typed_weight(weight) for name, weight in choices.weights.items()}
    grouped = [column for columns in choices.groups.values() for column in set(columns)]
    if twice := [column for column in grouped if grouped.count(column) > 1]:
        raise InputError(f"{twice[0]} is in two groups. A variable can be in one only.")
    members = {each.name: each.members for each in (saved.groups if saved else ())}
    members |= {name: tuple(each) for name, each in choices.groups.items()}
    named = [*choices.use, *weights, *(name for name, _ in choices.treatments)]
    study.table.require(name for name in named if name not in members)
    if saved and choices.method:
        # First, so that whatever gave way to a tree is back before the ticks are set.
        saved = saved if choices.method == "tree" else with_method(study, saved, choices.method)
    ticks = _ticks(study, saved, choices, weights, members)
    recipe = saved or study.default_recipe([name for name in ticks if ticks[name]])
    for name, columns in choices.groups.items():
        recipe = with_group(study.table, recipe, name, columns)
    recipe = switched(recipe, {c: on for c, on in ticks.items() if on or c in recipe.weights})
    for name, weight in weights.items():
        recipe = weighted(recipe, name, weight) if weight else recipe
    for name, settings in choices.treatments:
        recipe = treated(recipe, name, **settings)
    plain = {"scaler": choices.scaler, "seed": choices.seed}
    recipe = recipe.but(**{name: value for name, value in plain.items() if value is not None})
    recipe = _by_method(study, recipe, choices)
    return recipe if choices.k is None else recipe.but(k=choices.k)


def _ticks(
    study: Study,
    saved: Recipe | None,
    choices: Choices,
    weights: dict[str, float],
    members: dict[str, tuple[str, ...]],
) -> dict[str, bool]:
    """Which columns are on. Each line overrules those above it."""

    def columns(ticks: Mapping[str, bool]) -> dict[str, bool]:
        return {column: on for name, on in ticks.items() for column in members.get(name, [name])}

    usual = list(saved.weights) if saved else study.default_columns
    ticks = dict.fromkeys(usual, not choices.use)
    ticks |= columns(dict.fromkeys(choices.use, True) or choices.switches)
    ticks |= columns(dict.fromkeys(choices.groups, True))
    # A weight on a group that is partly on leaves its members' ticks alone.
    is_on = {name for name in members if any(map(ticks.get, members[name]))}
    ticks |= columns({n: bool(w) for n, w in weights.items() if not (w and n in is_on)})
    if usual and not any(ticks.values()):
        raise InputError("That leaves no variable. At least one must stay on.")
    return ticks


def _by_method(study: Study, recipe: Recipe, choices: Choices) -> Recipe:
    if not choices.target:
        return recipe.but(method=choices.method or recipe.method)
    if choices.method not in (None, "tree"):
        raise InputError("Only a tree aims at a target. Drop the target, or use the method tree.")
    return aimed_at(study, recipe, study.table[choices.target].name)
