import json

import numpy as np
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import grouped, switched, ungrouped, weighted
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe_file import parse_recipe, recipe_text
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.robustness.firmness import draws_of
from tests.examples import after, blobs, recipe_of, source_of, study_of

FRAME = blobs(300, variables=5)
STUDY = study_of(FRAME)


def chosen(saved=None, **choices):
    return analysis_for(STUDY, saved, Choices(**choices))


@pytest.mark.parametrize(("typed", "weight"), [("50%", 0.5), ("÷4", 0.25), ("×3", 3)])
def test_a_typed_weight_means_the_same_on_the_page_and_as_an_option(typed, weight):
    on_the_page = after(source_of(FRAME), ("weight", "a", typed)).recipe
    assert on_the_page == chosen(weights={"a": typed}).recipe
    assert on_the_page.weights["a"] == weight


def test_leaving_a_tree_restores_its_outcome_on_the_page_and_by_an_option():
    tree = after(source_of(FRAME), ("target", "", "e"))
    left = after(source_of(FRAME), ("target", "", "e"), ("method", "", "ward")).recipe
    assert chosen(tree.analysis, method="ward").recipe == left
    assert "e" in left.weights


def test_a_group_at_one_has_the_share_of_one_variable():
    now = STUDY.segment(chosen(groups={"G": ["a", "b", "c"]}).recipe)
    assert now.by_slider(now.shares) == pytest.approx(dict.fromkeys("Gde", 1 / 3))


def test_a_groups_weight_is_shared_by_the_members_that_are_on():
    recipe = chosen(groups={"G": ["a", "b", "c"]}, weights={"G": 2, "a": 3, "c": 0}).recipe
    each = 2 / np.sqrt(2)
    assert recipe.weights == pytest.approx({"a": 3 * each, "b": each, "d": 1, "e": 1})
    by_hand = chosen(weights={"a": 3 * each, "b": each, "c": 0}, k=recipe.k).recipe
    assert (STUDY.segment(recipe).segments == STUDY.segment(by_hand).segments).all()


def test_use_takes_a_group_and_defining_one_switches_its_members_on():
    assert set(chosen(groups={"G": ["a", "b"]}, use=["G", "e"]).recipe.weights) == set("abe")
    assert set(chosen(groups={"G": ["a", "b"]}, use=["e"]).recipe.weights) == set("abe")
    saved = chosen(groups={"G": ["a", "b"]})
    assert set(chosen(saved, use=["G"]).recipe.weights) == set("ab")
    assert set(chosen(saved, weights={"G": 0}).recipe.weights) == set("cde")


def test_a_variable_leaves_its_old_group_for_a_new_one():
    recipe = grouped(grouped(recipe_of(STUDY), "G", "abc"), "H", "cd")
    assert recipe.sliders == {"G": ("a", "b"), "H": ("c", "d"), "e": ("e",)}
    assert ungrouped(ungrouped(recipe, "G"), "H") == recipe_of(STUDY)


def test_dragging_a_group_that_is_off_switches_it_on():
    off = switched(grouped(recipe_of(STUDY), "G", "ab"), {"G": False})
    assert weighted(off, "G", 2).sliders["G"] == ("a", "b")


def test_a_groups_weight_is_drawn_as_one():
    recipe = grouped(recipe_of(STUDY), "G", "ab")
    draws = [each.weights for each in draws_of(recipe, Ranges(draws=20))]
    assert all(each["a"] == each["b"] for each in draws)
    assert len({each["a"] for each in draws}) == 20


def test_a_group_needs_a_name_and_members_of_its_own():
    with pytest.raises(InputError, match="already called a"):
        chosen(groups={"a": ["b", "c"]})
    with pytest.raises(InputError, match="b is in two groups"):
        chosen(groups={"G": ["a", "b"], "H": ["b", "c"]})
    with pytest.raises(InputError, match="no column called “z”"):
        chosen(groups={"G": ["b", "z"]})


def test_groups_are_saved_with_the_recipe():
    recipe = weighted(grouped(recipe_of(STUDY), "G", "ab"), "G", 2)
    text = recipe_text(Analysis(recipe=recipe, baseline=recipe))
    assert json.loads(text)["recipe"]["groups"] == [
        {"name": "G", "members": ["a", "b"], "weight": 2}
    ]
    assert parse_recipe(text).recipe == recipe
