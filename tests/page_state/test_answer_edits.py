"""The page's ways to overrule how a survey's answers were read."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from commensura.clustering.recipes.recipe_file import recipe_text
from commensura.page_state.edits import apply_edit
from commensura.page_state.state import Edit
from tests.examples import after, source_of

MEHR = ["nie", "selten", "oft", "immer"]
LISTS = ["A", "A;B", "B;C", "C", "A;C", "B"]


def frame(**columns):
    rng = np.random.default_rng(0)
    return pd.DataFrame({name: rng.choice(cells, 60) for name, cells in columns.items()})


def test_clicking_the_answers_from_lowest_to_highest_orders_the_whole_battery():
    source = source_of(frame(a=MEHR, b=MEHR, c=MEHR))
    clicks = [("place", "a", level) for level in ("oft", "oft", *MEHR)]
    assert after(source, *clicks[:-1]).study_of(source).table["a"].kind == "nominal"
    table = after(source, *clicks).study_of(source).table
    assert {column.levels for column in table.columns} == {tuple(MEHR)}


def test_each_notes_button_settles_its_doubt():
    ratings = dict.fromkeys("abc", (1, 2, 3, 4, 5, 99))
    source = source_of(frame(**ratings, age=[*range(20, 30), 999], weight=[0.5, 1.5]))
    state = after(source)
    doubts = [note for note in state.study_of(source).table.notes if note.doubtful]
    assert len(doubts) == 3
    for note in doubts:
        state = apply_edit(source, state, Edit(kind="read", **asdict(note.choice)))
    table = state.study_of(source).table
    assert not [note for note in table.notes if note.doubtful]
    assert (table["a"].present.max(), table["age"].present.max()) == (99, 29)
    assert table.case_weights is not None


def test_a_multi_select_can_be_kept_whole_and_split_again():
    source = source_of(frame(visits=range(30), heard=LISTS))
    whole, split = (("read", "heard", how, "cells") for how in ("as-typed", "meant"))
    labelled = ("label", "heard: A", "Ads"), ("role", "heard: B", "ignore")
    assert list(after(source, *labelled, whole).recipe.weights) == ["visits", "heard"]
    assert after(source, whole, split).recipe.weights == after(source).recipe.weights


def test_a_recipe_that_clusters_the_whole_cell_still_opens():
    source = source_of(frame(visits=range(30), heard=LISTS))
    state = after(source, ("read", "heard", "as-typed", "cells"), ("on", "heard", True))
    older = recipe_text(state.analysis.but(reading=source.first_reading))
    opened = after(source, ("recipe", "", older))
    np.testing.assert_array_equal(
        *(each.study_of(source).segment(each.recipe).segments for each in (state, opened))
    )
