import json

import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.choosing.candidates import surveyed
from commensura.clustering.models.fitting import model_job
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe_file import parse_recipe, recipe_text
from tests.examples import after, blobs, source_of

SOURCE = source_of(blobs(200))
TWO = [("k", "", "3"), ("keep", "", "Three"), ("drag", "a", 4.0), ("keep", "", True)]


def names(state):
    return [each.name for each in state.analysis.shelf]


def test_any_two_become_baseline_and_now():
    state = after(
        SOURCE,
        *TWO,
        ("k", "", "6"),
        ("adopt", "", "baseline", "My 3 segments"),
        ("adopt", "", "now", "Three"),
    )
    assert state.recipe == after(SOURCE, *TWO[:1]).recipe
    assert state.analysis.baseline == after(SOURCE, *TWO).recipe


def test_candidates_are_renamed_and_removed():
    state = after(SOURCE, *TWO, ("name-candidate", "", " Big  a ", "My 3 segments"))
    assert names(state) == ["Three", "Big a"]
    assert names(after(SOURCE, *TWO, ("remove-candidate", "", "", "Three"))) == ["My 3 segments"]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("keep",), "already, as “My 3 segments”"),
        (("name-candidate", "", "Three", "My 3 segments"), "has that name"),
        (("name-candidate", "", " ", "Three"), "needs a name"),
        (("adopt", "", "now", "Four"), "no longer on the shelf"),
    ],
)
def test_what_cannot_be_done_is_refused(edit, words):
    with pytest.raises(InputError, match=words):
        after(SOURCE, *TWO, edit)


def test_new_suggestions_replace_the_old_but_for_one_that_was_named():
    first = after(SOURCE, ("suggest",)).analysis.shelf[0]
    edits = [("suggest",), ("name-candidate", "", "Mine", first.name), ("suggest",)]
    shelf = after(SOURCE, *edits).analysis.shelf
    assert [each.name for each in shelf if each.recipe == first.recipe] == ["Mine"]
    assert len(shelf) == len(after(SOURCE, ("suggest",)).analysis.shelf)
    assert names(after(SOURCE, *edits, ("drop-suggestions",))) == ["Mine"]


def test_a_recipe_file_spells_the_shelf_out_and_a_model_has_none():
    state = after(SOURCE, *TWO)
    text = recipe_text(state.analysis)
    assert [each["recipe"]["k"] for each in json.loads(text)["shelf"]] == [3, 3]
    assert parse_recipe(text) == state.analysis
    assert Analysis.model_validate_json(state.analysis.model_dump_json()) == state.analysis
    assert not model_job(state.study_of(SOURCE), state.analysis).result().analysis.shelf


@pytest.mark.parametrize("damage", [{"variables": []}, {"k": "many"}, "{", 3, None])
def test_a_damaged_candidate_is_refused(damage):
    document = json.loads(recipe_text(after(SOURCE, *TWO).analysis))
    document["shelf"][0]["recipe"] = damage
    with pytest.raises(InputError):
        parse_recipe(json.dumps(document))


def test_the_outcome_is_in_no_candidates_distance_until_it_is_the_outcome_no_more():
    aimed = [*TWO, ("outcome", "", "b")]
    state = after(SOURCE, *aimed)
    survey = surveyed(state.study_of(SOURCE), state.analysis, suggest=False, each_segment=False)
    assert [set(each.recipe.weights) for each in survey.entries] == [set("acd")] * 2
    uses = [("adopt", "", use, "Three") for use in ("now", "baseline")]
    analysis = after(SOURCE, *aimed, *uses).analysis
    assert set(analysis.recipe.weights) == set(analysis.baseline.weights) == set("acd")
    assert "b" in after(SOURCE, *aimed, ("outcome", "", ""), *uses).recipe.weights


def test_a_candidate_made_of_the_outcome_alone_says_why_it_cannot_be_shown():
    only_b = [("on", name, False) for name in "acd"]
    state = after(SOURCE, *only_b, ("keep",), ("on", "a", True), ("outcome", "", "b"))
    (entry,) = surveyed(state.study_of(SOURCE), state.analysis, suggest=False).entries
    assert "besides the outcome" in entry.refusal


def test_the_shelf_survives_another_reading_and_the_way_back():
    as_text = [*TWO, ("read", "b", "text", "kind")]
    assert all("b" not in each.recipe.weights for each in after(SOURCE, *as_text).analysis.shelf)
    back = after(SOURCE, *as_text, ("read", "b", "numeric", "kind"))
    assert back.analysis.shelf == after(SOURCE, *TWO).analysis.shelf
