"""Changes to a recipe that depend on the table. Each records what its reverse will need."""

from collections.abc import Sequence

from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import grouped, renamed_group
from commensura.clustering.recipes.recipe import Aside, Displaced, Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.tables.table import Table


def with_group(table: Table, recipe: Recipe, name: str, members: Sequence[str]) -> Recipe:
    if name.strip() in table:
        raise InputError(f"A column is already called {name}. Give the group another name.")
    return grouped(recipe, name, [column.name for column in table.require(members)])


def with_group_renamed(table: Table, analysis: Analysis, name: str, new_name: str) -> Analysis:
    """A name moves nobody, so the baseline and the weight's range take it too."""
    if new_name == name:
        return analysis
    if new_name in table or analysis.recipe.group(new_name):
        raise InputError(f"A column or group is already called {new_name}. Use another name.")
    if not analysis.recipe.group(name):
        return analysis
    baseline = analysis.baseline
    factors = ((new_name if each == name else each, by) for each, by in analysis.ranges.factors)
    return analysis.but(
        recipe=renamed_group(analysis.recipe, name, new_name),
        baseline=baseline if baseline.group(new_name) else renamed_group(baseline, name, new_name),
        ranges=analysis.ranges.but(factors=tuple(sorted(factors))),
    )


def with_segment_aside(study: Study, now: Segmentation, number: int) -> Recipe:
    """The rest get as many segments as everyone had, where there is room for them."""
    if number not in now.numbers or number in now.aside:
        raise InputError("That segment has changed. Look again, and set it aside once more.")
    recipe = now.recipe
    aside = Aside(recipe=recipe.essentials().but(aside=()), group=now.numbers.index(number))
    grown = recipe.but(aside=(*recipe.aside, aside), k=min(recipe.k + 1, MOST_SEGMENTS))
    k = min(grown.k, study.space(grown).problem.most_groups)
    return grown.but(aside=(*recipe.aside, aside.but(added=k - recipe.k)), k=k)


def brought_back(recipe: Recipe, place: int) -> Recipe:
    """Those set aside after the one at `place` were found without it, so they come back too."""
    left, back = recipe.aside[:place], recipe.aside[place:]
    k = recipe.k - sum(each.added for each in back)
    return recipe.but(aside=left, k=min(max(k, len(left) + 1), MOST_SEGMENTS))


def with_method(study: Study, recipe: Recipe, method: str) -> Recipe:
    if METHODS[check_known("method", method, METHODS)].is_directed:
        return aimed_at(study, recipe, _likeliest_outcome(study.table, recipe))
    return undirected(recipe).but(method=method)


def aimed_at(study: Study, recipe: Recipe, target: str) -> Recipe:
    """A tree for this outcome, with no more segments than the other variables allow."""
    tree = undirected(recipe).directed_at(target)
    k = min(tree.k, study.space(tree).problem.most_groups)
    if k == tree.k:
        return tree
    return tree.but(k=k, displaced=(tree.displaced or Displaced()).but(segments=tree.k - k))


def undirected(recipe: Recipe) -> Recipe:
    """k-means in place of a tree, with whatever gave way to the tree put back."""
    if not recipe.is_directed:
        return recipe
    displaced = recipe.displaced or Displaced()
    k = min(recipe.k + displaced.segments, MOST_SEGMENTS)
    plain = recipe.but(method="kmeans", k=k, displaced=None)
    return plain.with_variable(recipe.target, on=displaced.on)


def _likeliest_outcome(table: Table, recipe: Recipe) -> str:
    outcomes = [column for column in table.columns if column.can_be_outcome]
    if not outcomes:
        raise InputError("A tree needs an outcome: a number, or a category with a few levels.")
    # Failing the last one used, an outcome is usually a yes or no, and usually the last column.
    return max(
        reversed(outcomes),
        key=lambda c: (c.name == recipe.target, not recipe.variable(c.name).on, c.is_two_valued),
    ).name
