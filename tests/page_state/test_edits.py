import pytest

from commensura.clustering.base.errors import InputError
from tests.examples import HAND, after, blobs, source_of


def test_pinning_keeps_the_numbers():
    source, changes = source_of(blobs(400)), [("drag", "a", 4.0), ("k", "", "3")]
    states = after(source, *changes), after(source, *changes, ("pin",))
    before, pinned = (state.study_of(source).compare(state.analysis) for state in states)
    assert before.now.numbers != (1, 2, 3)
    assert (before.moved > 0, pinned.moved) == (True, 0)
    assert (pinned.now.segments == before.now.segments).all()


@pytest.mark.parametrize(
    ("typed", "weight"),
    [
        ("2", 2),
        (" ×2.5", 2.5),
        ("0,5", 0.5),
        ("÷4", 0.25),
        ("50%", 0.5),
        ("1500", 1500),
        ("1e-3", 0.001),
    ],
)
def test_a_weight_can_be_typed_as_people_write_it(typed, weight):
    assert after(source_of(HAND), ("weight", "x", typed)).recipe.variable("x").weight == weight


def test_a_rate_can_be_typed_as_the_page_writes_it():
    written, plain = (after(source_of(HAND), ("rate", "y", each)) for each in ("1,250", "1250"))
    assert written.recipe == plain.recipe


def test_a_weight_of_zero_switches_the_variable_off():
    assert [each.column for each in after(source_of(HAND), ("weight", "x", "0")).recipe.in_use] == [
        "y"
    ]


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([("on", "x", False), ("on", "y", False)], "must stay on"),
        ([("k", "", "5")], "only 4 apart"),
        ([("k", "", "2.5")], "whole number"),
        ([("k", "", "21")], "from 1 to 20"),
        ([("weight", "x", "lots")], "not a number"),
        ([("weight", "x", "")], "not a number"),
        ([("weight", "x", "-1")], "positive"),
        ([("weight", "x", "1,250")], "two ways"),
        ([("rate", "x", "0")], "above zero"),
        ([("rate", "x", "5.000")], "two ways"),
        ([("on", "name", True)], "cannot be part of a distance"),
    ],
)
def test_an_impossible_edit_names_its_cause(edits, cause):
    with pytest.raises(InputError, match=cause):
        after(source_of(HAND), *edits)


def test_touched_variables_come_onto_the_plots_unless_the_user_chose_the_axes():
    source = source_of(blobs(200))
    start = after(source).view
    first, second = sorted(set("abcd") - {start.x, start.y})
    view = after(source, ("touch", first, ""), ("drag", second, 2.0)).view
    assert {view.x, view.y} == {first, second}
    view = after(source, ("x", "", start.y), ("touch", first, "")).view
    assert (view.x, view.y) == (start.y, start.x)


def in_use(recipe):
    return {variable.column: variable.weight for variable in recipe.in_use}


def test_an_ignored_column_cannot_come_back_by_a_reset():
    state = after(source_of(blobs(60)), ("role", "b", "ignore"), ("reset",))
    assert sorted(in_use(state.recipe)) == ["a", "c", "d"]


@pytest.mark.parametrize(
    "edits",
    [
        [("read", "", "cp1250", "encoding")],
        [("read", "b", "text", "kind"), ("read", "b", "numeric", "kind")],
    ],
)
def test_reading_again_to_the_same_columns_keeps_the_work(edits):
    state = after(source_of(blobs(60)), ("drag", "b", 3.0), *edits)
    assert in_use(state.recipe) == {"a": 1, "b": 3, "c": 1, "d": 1}
    assert in_use(state.analysis.baseline) == dict.fromkeys("abcd", 1)


def test_the_axes_part_again_when_a_second_variable_comes_on():
    view = after(source_of(HAND), ("on", "y", False), ("on", "y", True)).view
    assert {view.x, view.y} == {"x", "y"}


def test_a_variable_comes_back_once_it_is_no_longer_the_outcome():
    source, tried = source_of(blobs(200)), [("method", "", "tree"), ("target", "", "a")]
    assert {each.column for each in after(source, *tried).recipe.in_use} == set("bcd")
    for pins in ([], [("pin",)]):
        back = after(source, *tried, *pins, ("method", "", "kmeans")).recipe
        assert {each.column for each in back.in_use} == set("abcd")


def test_a_logged_column_can_become_a_category_while_a_segment_is_set_aside():
    source = source_of(blobs(200).assign(a=lambda t: t["a"].round()))
    state = after(source, ("log", "a", True), ("aside", "", "1"), ("read", "a", "nominal", "kind"))
    assert not state.recipe.aside[0].recipe.variable("a").log
