import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.changes import changes_between
from commensura.clustering.tables.reading.options import Reading
from commensura.page_state.state import first_state
from commensura.page_state.views.captions import told_apart
from commensura.page_state.views.pictures import pictures_of
from tests.examples import after, blobs, source_of

SOURCE = source_of(blobs(300).assign(home=np.resize(["flat", "house", "boat"], 300)))
ROWS = np.arange(300)
PAIR = ("group", "", ("a", "b"), "Pair")


def on(state):
    return {each.column for each in state.recipe.in_use}


def pictures(state, source=SOURCE):
    return pictures_of(state.study_of(source).compare(state.analysis), state.view, ROWS)


def positions(picture, axis):
    weights = picture.result.recipe.weights
    return sum(weights[each.line.name] * each.along * each.line.values(ROWS) for each in axis.terms)


def test_a_renamed_group_keeps_its_weight_range_and_axis_and_is_no_change():
    start = [PAIR, ("drag", "Pair", 2.0), ("range", "Pair", 3.0), ("pin",)]
    state = after(SOURCE, *start, ("group", "Pair", ("a", "b"), " Two  of them "))
    assert state.recipe.weight_of("Two of them") == 2
    assert state.analysis.ranges.factor_of("Two of them") == 3
    assert "Two of them" in (state.view.x, state.view.y)
    assert state.analysis.baseline == state.recipe


@pytest.mark.parametrize(
    "edit",
    [
        ("group", "", ("c", "d"), "Pair"),
        ("group", "", ("c", "d"), "home"),
        ("group", "Pair", ("a", "b"), "c"),
        ("group", "Pair", (), "Pair"),
        ("group", "", (), ""),
        ("untick", "", ("Pair", "c", "d")),
        ("rate", "Pair", "5"),
    ],
)
def test_an_impossible_edit_is_refused(edit):
    state = after(SOURCE, PAIR, ("reference", "", "a"))
    assert state.recipe.group("Pair")
    with pytest.raises(InputError):
        after(SOURCE, PAIR, ("reference", "", "a"), edit)


def test_tick_all_and_only_this():
    assert on(after(SOURCE, PAIR, ("only", "Pair", True))) == {"a", "b"}
    assert on(after(SOURCE, PAIR, ("on", "a", False), ("only", "Pair", True))) == {"b"}
    assert on(after(SOURCE, ("only", "", ("home", "c")))) == {"home", "c"}
    everything = ("tick", "", ("Pair", "c", "d", "home"))
    assert on(after(SOURCE, PAIR, ("target", "", "a"), everything)) == {"b", "c", "d", "home"}


def test_a_group_in_hand_is_an_axis_that_its_weight_stretches():
    before, now = pictures(after(SOURCE, PAIR, ("pin",), ("drag", "Pair", 3.0)))
    assert now.y.title == "Pair"
    assert now.x.title in {"c", "d"}
    assert positions(now, now.y) == pytest.approx(3 * positions(before, before.y))
    spread = now.result.space.coordinates.T * now.result.weights
    shown = positions(now, now.x).var() + positions(now, now.y).var()
    assert now.share == pytest.approx(shown / spread.var(axis=0).sum())


@pytest.mark.parametrize("mode", ["two", "overview", "pairs"])
@pytest.mark.parametrize(
    "then",
    [
        ("ungroup", "Pair"),
        ("on", "Pair", False),
        ("touch", "a"),
        ("only", "Pair", True),
        ("reset",),
    ],
)
def test_every_view_outlives_a_change_to_the_group_on_its_axis(mode, then):
    state = after(SOURCE, ("mode", "", mode), PAIR, ("touch", "Pair"), then)
    for picture in pictures(state):
        across, up = ({each.line.name for each in axis.terms} for axis in (picture.x, picture.y))
        assert across
        assert mode == "overview" or not across & up


def test_an_arrow_points_to_where_its_variable_is_high():
    state = after(SOURCE, ("mode", "", "overview"), PAIR, ("drag", "c", 2.0))
    _, now = pictures(state)
    arrows = {each.slider: each.tip for each in now.arrows}
    assert arrows.keys() <= {"Pair", "c", "d"}
    values = state.study_of(SOURCE).table["c"].values
    lean = np.array([np.cov(values, positions(now, axis))[0, 1] for axis in (now.x, now.y)])
    assert lean @ arrows["c"] / np.hypot(*lean) / np.hypot(*arrows["c"]) > 0.95


def test_a_wide_file_opens_on_the_overview_unless_two_variables_show_its_segments():
    rng = np.random.default_rng(0)
    corners = rng.choice([-1, 1], (400, 2))
    spread_out = np.repeat(corners, 6, axis=1) + rng.normal(size=(400, 12))
    in_two = np.column_stack([9 * corners, np.zeros((400, 5))]) + rng.normal(size=(400, 7))
    modes = [
        first_state(source_of(pd.DataFrame(each).add_prefix("v"))).view.mode
        for each in (spread_out, in_two, spread_out[:, :2])
    ]
    assert modes == ["overview", "two", "two"]


def test_changes_name_groups_and_labels():
    table = SOURCE.study(Reading().with_column("c", label="Meat")).table

    def changes(*edits):
        analysis = after(SOURCE, *edits).analysis
        return changes_between(table, analysis.baseline, analysis.recipe)

    assert changes(PAIR, ("drag", "c", 2.0)) == ["Pair grouped", "Meat ×2"]
    assert changes(PAIR, ("pin",), ("drag", "Pair", 2.0)) == ["Pair ×2"]
    assert changes(PAIR, ("pin",), ("on", "Pair", False)) == ["Pair off"]
    assert changes(PAIR, ("pin",), ("ungroup", "Pair")) == ["Pair ungrouped"]
    assert changes(PAIR, ("pin",), ("group", "Pair", ("a", "d"), "Pair")) == ["members of Pair"]


def test_axes_and_ticks_use_labels_and_units():
    reading = Reading().with_column("a", label="Meat", unit="£").with_column("b", unit="kg")
    now = pictures(first_state(SOURCE, reading).with_view(x="a", y="b"))[1]
    assert (now.x.title, now.y.title) == ("Meat", "b (kg)")
    assert all("£" in label for each in now.x.terms[0].line.ticks().sets for _, label in each)


@pytest.mark.parametrize(
    "pattern",
    [
        "How happy are you with the {} of our shops these days?",
        "long_shared_start_{}_long_shared_end",
    ],
)
def test_names_that_differ_in_the_middle_are_cut_so_that_they_still_differ(pattern):
    cut = told_apart({word: pattern.format(word) for word in ("price", "range", "staff")}, 20)
    assert all(word in text and len(text) <= 21 for word, text in cut.items())
