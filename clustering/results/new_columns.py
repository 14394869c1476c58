"""Adds a formula's column to work in progress, and takes it out again."""

from collections.abc import Collection, Mapping
from functools import partial

from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import grouped, switched
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import tied_to
from commensura.clustering.results.rereading import reread
from commensura.clustering.results.source import Source
from commensura.clustering.tables.formulas.program import program_of
from commensura.clustering.tables.table import Table

# In place of the variables that it is made from, beside them, or out of the distance.
USES = ("instead", "beside", "profile")


def with_columns(
    source: Source, analysis: Analysis, formulas: Mapping[str, str], use: str
) -> Analysis:
    """The baseline changes alike, since preparing a table is no comparison."""
    check_known("use", use, USES)
    reading = analysis.reading
    for name, formula in formulas.items():
        check_free(analysis, name)
        reading = reading.with_derived(name, formula)
    analysis, table = reread(source, analysis, reading), source.study(reading).table
    names = [] if use == "profile" else can_come_on(table, analysis, formulas)
    recipe, baseline = (
        _with_on(each, table, names, use == "instead")
        for each in (analysis.recipe, analysis.baseline)
    )
    return analysis.but(recipe=recipe, baseline=baseline)


def check_free(analysis: Analysis, name: str) -> None:
    if not name:
        raise InputError("Give the new column a name.")
    if name in (each.name for each in analysis.reading.derived):
        raise InputError(f"There is a column called {quoted(name)} already. Choose another name.")
    if analysis.recipe.group(name) or analysis.baseline.group(name):
        raise InputError(f"There is a group called {quoted(name)} already. Choose another name.")


def can_come_on(table: Table, analysis: Analysis, names: Collection[str]) -> list[str]:
    """Those that vary, and give no outcome away."""
    outcomes = filter(None, (analysis.outcome, analysis.recipe.outcome, analysis.baseline.outcome))
    barred = {name for outcome in outcomes for name in tied_to(table, outcome)}
    return [name for name in names if table[name].usable and name not in barred]


def sources_in_use(table: Table, recipe: Recipe, name: str) -> tuple[str, ...]:
    return tuple(each for each in recipe.weights if each in table.sources_of(name))


def _with_on(recipe: Recipe, table: Table, names: list[str], instead: bool) -> Recipe:
    """A column takes over the weight, and the group, that all those it replaces agree on."""
    replaced = {name: sources_in_use(table, recipe, name) if instead else () for name in names}
    for name, sources in replaced.items():
        weights = {recipe.variable(each).weight for each in sources}
        weight = weights.pop() if len(weights) == 1 else 1.0
        recipe = recipe.with_variable(name, on=True, weight=weight, replaces=sources)
        for group in recipe.groups:
            if sources and set(sources) <= set(group.members):
                recipe = grouped(recipe, group.name, (*group.members, name))
    return switched(recipe, {each: False for sources in replaced.values() for each in sources})


def without_column(source: Source, analysis: Analysis, name: str) -> Analysis:
    """The variables that gave way to it come back. Suggestions that used it go."""
    table = source.study(analysis.reading).table
    if not any(each.name == name for each in analysis.reading.derived):
        raise InputError(f"No formula makes a column called {quoted(name)}.")
    _check_unused(table, analysis, name)
    reading = analysis.reading.without_derived(name)
    analysis = analysis.but(shelf=tuple(c for c in analysis.shelf if not _uses(c.recipe, name)))
    analysis = reread(source, analysis, reading, partial(_without, name, table, analysis))
    factors = tuple(each for each in analysis.ranges.factors if each[0] != name)
    return analysis.but(
        reference="" if analysis.reference == name else analysis.reference,
        ranges=analysis.ranges.but(factors=factors),
        displaced=tuple(tuple(n for n in each if n != name) for each in analysis.displaced),
    )


def _check_unused(table: Table, analysis: Analysis, name: str) -> None:
    shown, program = table[name].shown, program_of(table.as_read.columns, analysis.reading)
    if users := [table[n].shown for n, term in program.formulas.items() if name in term.columns]:
        raise InputError(f"{shown} is in the formula for {listed(users)}. Change that first.")
    for each, term in program.filters.items():
        if name in term.columns:
            raise InputError(
                f"{shown} is in the filter {quoted(each.condition)}. Remove that first."
            )
    if name == analysis.reading.case_weight:
        raise InputError(f"{shown} is the case weight. Choose another first.")
    recipes = analysis.recipe, analysis.baseline
    if name in (analysis.outcome, analysis.value, *(each.outcome for each in recipes)):
        aim = "value" if name == analysis.value else "outcome"
        raise InputError(f"{shown} is the {aim}. Choose another first.")
    if any(_uses(aside.recipe, name) for each in recipes for aside in each.aside):
        raise InputError(f"A segment that is set aside was found by {shown}. Bring it back first.")
    if kept := [c.name for c in analysis.shelf if not c.suggested and _uses(c.recipe, name)]:
        raise InputError(f"{quoted(kept[0])} on the Compare tab uses {shown}. Remove that first.")


def _uses(recipe: Recipe, name: str) -> bool:
    recipes = recipe, *(each.recipe for each in recipe.aside)
    return any(name in (*each.weights, each.outcome) for each in recipes)


def _without(name: str, table: Table, analysis: Analysis, recipe: Recipe) -> Recipe:
    """A source stays off while another column in use stands in for it."""
    gone = recipe.variable(name)
    others = [each for each in recipe.variables if each is not gone]
    covered = {source for each in others if each.on for source in each.replaces}
    # The recipe that names are kept with has only its essentials.
    replaced = gone.replaces or analysis.recipe.variable(name).replaces
    back = [each for each in replaced if gone.on and each in table and each not in covered]
    recipe = switched(recipe, dict.fromkeys(can_come_on(table, analysis, back), True))
    if list(recipe.weights) == [name]:
        raise InputError(
            f"{table[name].shown} is the only variable, here or in the baseline. "
            "Switch another on, and pin that, first."
        )

    def others_of(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in names if each != name)

    variables = (each for each in recipe.variables if each.column != name)
    groups = (each for each in recipe.groups if others_of(each.members))
    return recipe.but(
        variables=tuple(each.but(replaces=others_of(each.replaces)) for each in variables),
        groups=tuple(each.but(members=others_of(each.members)) for each in groups),
        target="" if recipe.target == name else recipe.target,
    )
