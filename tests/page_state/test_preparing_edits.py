"""Formulas, filters and labels on the page: what they change, and what survives them."""

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Candidate
from commensura.clustering.recipes.operations import grouped
from commensura.clustering.results.aims import with_outcome
from commensura.page_state.edits import apply_edit
from commensura.page_state.state import Edit
from tests.examples import after, source_of
from tests.page_state.test_reversals import workbook

FAR = 9000.5


def customers(far=False):
    """Three clear segments, of 60, 50 and 40 rows, around x = 0, 100 and 200."""
    rng = np.random.default_rng(0)
    centre = np.repeat([0, 100, 200], [60, 50, 40])
    x, y = (centre + rng.normal(size=(2, 150))).round(2)
    x[0] = FAR if far else x[0]
    ids = [f"C{n}" for n in range(150)]
    return pd.DataFrame({"id": ids, "x": x, "y": y, "town": rng.choice(["Ayr", "Ely"], 150)})


@pytest.fixture
def source():
    return source_of(customers())


def then(source, state, kind, column="", value="", setting=""):
    return apply_edit(source, state, Edit(kind=kind, column=column, value=value, setting=setting))


def named(source, state):
    """Each typed name, with the mean y of its customers to the nearest hundred."""
    study = state.study_of(source)
    now, y = study.compare(state.analysis).now, study.table["y"].values
    names = study.given_names(state.analysis, now)
    return {name: round(y[now.segments == number].mean(), -2) for number, name in names.items()}


THREE_NAMED = [("k", "", 3.0), ("pin",), ("name", "", "Low", "1"), ("name", "", "High", "2")]
MOST_OF_THE_LOW = "y > 50 OR y < -0.5"


@pytest.mark.parametrize(
    ("edit", "reverse"),
    [
        (("derive", "both", "x + y"), ("underive", "both")),
        (("derive", "both", "x + y", "beside"), ("underive", "both")),
        (("filter", "", MOST_OF_THE_LOW, "Too low"), ("unfilter", "", MOST_OF_THE_LOW)),
        (("leave-out", "", 3.0), ("let-in", "", "id C2")),
        (("leave-out", "", ("3", "4")), ("let-in",)),
        (("drop-repeats", "", "true"), ("drop-repeats", "", False)),
        (("label", "x", "Across"), ("label", "x", "x")),
        (("measure", "x", "£"), ("measure", "x", "")),
        (("add-codes", "town", ("Ely",)), ("codes", "town", "")),
    ],
)
def test_an_edit_keeps_the_names_on_their_customers_and_has_a_reverse(source, edit, reverse):
    before = after(source, *THREE_NAMED)
    changed = then(source, before, *edit)
    assert changed.analysis != before.analysis
    assert named(source, changed) == {"Low": 0, "High": 200}
    assert then(source, changed, *reverse).analysis == before.analysis


def test_a_segment_set_aside_is_the_same_customers_when_a_filter_makes_it_the_smallest(source):
    state = after(source, ("k", "", 3.0), ("aside", "", 1.0), ("filter", "", MOST_OF_THE_LOW))
    study = state.study_of(source)
    now = study.segment(state.recipe)
    assert np.array_equal(np.isin(now.segments, now.aside), study.table["y"].values < 50)


def test_a_segment_whose_customers_are_all_left_out_passes_nothing_to_strangers():
    source = source_of(customers(far=True))
    state = after(source, ("k", "", 4.0), ("pin",), ("name", "", "Junk", "4"), ("aside", "", 4.0))
    assert list(named(source, state)) == ["Junk"]
    state = then(source, state, "leave-out", "", 1.0)
    assert (state.recipe.aside, state.recipe.k, named(source, state)) == ((), 4, {})


def test_a_new_column_takes_the_place_weight_and_group_of_its_source(source):
    state = after(source, ("weight", "x", "2"))
    state = state.with_recipe(grouped(state.recipe, "Place", ["x", "y"]))
    added = then(source, state, "derive", "half", "x / 2")
    assert (added.recipe.sliders, added.recipe.weight_of("half")) == ({"Place": ("y", "half")}, 2)
    assert list(added.analysis.baseline.weights) == ["y", "half"]
    assert then(source, added, "underive", "half").analysis == state.analysis


def test_a_source_comes_back_only_with_the_last_column_that_stood_in_for_it(source):
    state = after(source, ("derive", "", ("p", "x / (x + y)", "q", "y / (x + y)")))
    state = then(source, state, "underive", "p")
    assert list(state.recipe.weights) == ["q"]
    assert list(then(source, state, "underive", "q").recipe.weights) == ["x", "y"]


def test_names_given_on_a_new_column_outlive_its_change_and_its_removal(source):
    state = after(source, ("derive", "both", "x + y"), *THREE_NAMED)
    changed = then(source, state, "formula", "both", "-x")
    removed = then(source, changed, "underive", "both")
    assert named(source, state) == named(source, changed) == named(source, removed) != {}


def test_the_shelf_follows_a_filter_and_keeps_a_column_from_being_removed(source):
    state = after(source, ("derive", "both", "x + y"), ("k", "", 3.0), ("aside", "", 1.0))
    kept = Candidate.of("Mine", state.recipe)
    state = state.but(analysis=state.analysis.but(shelf=(kept,)))
    state = then(source, state, "filter", "", MOST_OF_THE_LOW)
    assert state.analysis.shelf[0].recipe == state.recipe != kept.recipe
    with pytest.raises(InputError, match="“Mine” on the Compare tab uses both"):
        then(source, then(source, state, "bring-back", "", 0.0), "underive", "both")


def test_a_column_made_from_the_outcome_stays_out_of_the_distance(source):
    state = after(source)
    state = state.but(analysis=with_outcome(state.study_of(source).table, state.analysis, "y"))
    assert list(then(source, state, "derive", "both", "x + y").recipe.weights) == ["x"]


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (("derive", "more", "both + 1"), "both is in the formula for more"),
        (("filter", "", "both > 0"), "both is in the filter “both > 0”"),
        (("aside", "", 1.0), "Bring it back first"),
        (("target", "", "both"), "both is the outcome"),
    ],
)
def test_a_column_that_something_uses_is_not_removed(source, use, words):
    state = after(source, ("derive", "both", "x + y", "beside"), use)
    with pytest.raises(InputError, match=words):
        then(source, state, "underive", "both")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("derive", "both", "x"), "called “both” already"),
        (("formula", "x", "y"), "No formula makes"),
        (("label", "x", "Town"), "tells them apart"),
        (("leave-out", "", 151.0), "no such customer"),
    ],
)
def test_refusals(source, edit, words):
    with pytest.raises(InputError, match=words):
        after(source, ("derive", "both", "x + y"), edit)


def test_preparing_follows_to_a_like_sheet_and_waits_on_an_unlike_one():
    source = workbook(A=customers(), B=customers()[:120], C=customers()[["x", "town"]])
    state = after(source, ("derive", "both", "x + y"), ("filter", "", "both > 50"))
    like = then(source, state, "read", "", "B", "sheet")
    assert like.study_of(source).table.rows == 60
    unlike = then(source, state, "read", "", "C", "sheet")
    assert not unlike.analysis.reading.prepares
    assert then(source, unlike, "read", "", "A", "sheet").study_of(source).table.rows == 90
