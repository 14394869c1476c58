import json

import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining import outcome
from commensura.clustering.recipes.recipe_file import recipe_text
from commensura.components.purpose import examples, figures, learning
from commensura.components.snapshot import Extras, Snapshot
from commensura.page_state.edits import apply_edit
from commensura.page_state.judging import Judging
from commensura.page_state.state import Edit, PageState
from tests.examples import after, source_of
from tests.purposes import drawn, with_outcome

FRAME = with_outcome().assign(
    spend=lambda frame: (50 + 10 * frame["a"]).round(2), town=["x", "y", "z"] * 300
)
SOURCE = source_of(FRAME)
AIMED = [("on", "spend", False), ("pin",), ("outcome", "", "y"), ("value", "", "spend")]


def snapshot(state, source=SOURCE, **extras):
    return Snapshot("", source, state, extras=Extras(**extras))


def described(*edits):
    return figures.describe(snapshot(after(SOURCE, *edits)))


def test_nothing_is_shown_until_an_outcome_or_a_value_is_named():
    found = described()
    assert (found["explained"], found["headings"], found["figures"][1]) == ("", [], [])


def test_each_segments_figures_are_a_group_by():
    state = after(SOURCE, *AIMED, ("drag", "c", 3.0))
    found, groups = figures.describe(snapshot(state)), FRAME.groupby(snapshot(state).now.segments)
    assert found["headings"] == ["size", "of spend", "y"]
    for number, rows in groups:
        shares = len(rows) / 900, rows.spend.sum() / FRAME.spend.sum(), (rows.y == "yes").mean()
        assert [text for text, _ in found["figures"][number]] == [f"{s:.0%}" for s in shares]


def test_the_share_explained_follows_a_drag_beside_the_baselines():
    before = described(*AIMED)["explained"].split()[1]
    words = described(*AIMED, ("drag", "c", 5.0))["explained"].split()
    assert words[-2:] == ["(was", f"{before})"]
    assert float(words[1].strip("%")) > 2 * float(before.strip("%"))


def test_a_tree_aims_at_the_outcome_and_the_outcome_outlives_it():
    tree = after(SOURCE, ("outcome", "", "b"), ("method", "", "tree"))
    assert tree.recipe.outcome == "b"
    turned = [("method", "", "tree"), ("outcome", "", "b"), ("outcome", "", "c")]
    left = after(SOURCE, *turned, ("method", "", "kmeans"))
    assert (left.analysis.outcome, {"b", "c"} & set(left.recipe.weights)) == ("c", {"b"})
    cleared = after(SOURCE, *turned, ("method", "", "kmeans"), ("outcome", "", ""))
    assert (
        cleared.recipe.weights == cleared.analysis.baseline.weights == after(SOURCE).recipe.weights
    )


def test_only_a_tree_takes_a_category_and_a_tree_needs_an_outcome():
    with pytest.raises(InputError, match="cannot be the outcome"):
        after(SOURCE, ("outcome", "", "town"))
    tree = [*AIMED, ("method", "", "tree"), ("outcome", "", "town")]
    assert after(SOURCE, *tree).recipe.outcome == "town"
    assert described(*tree)["headings"] == ["size", "of spend"]
    with pytest.raises(InputError, match="needs an outcome"):
        after(SOURCE, *tree, ("outcome", "", ""))


def test_under_a_tree_no_answer_waits_for_a_refit(monkeypatch):
    source, grown, grow = source_of(FRAME), [], outcome.grow
    monkeypatch.setattr(outcome, "grow", lambda *given: grown.append(1) or grow(*given))
    tree = [*AIMED, ("method", "", "tree")]
    first = snapshot(after(source, *tree), source)
    assert (figures.describe(first)["explained"], grown) == (None, [])
    text = drawn(figures.draw, first)
    dragged = snapshot(after(source, *tree, ("drag", "a", 3.0)), source)
    assert (figures.describe(dragged)["explained"], len(grown)) == (text, outcome.FOLDS)


def learn(source, *edits):
    start = after(source, *edits).recipe
    return start, after(source, *edits, ("learn", "", start.model_dump_json()))


def test_learned_weights_are_shown_with_the_searchs_own_figure_also_from_a_saved_recipe():
    start, state = learn(SOURCE, *AIMED)
    claimed = f"{state.analysis.learned.explained:.0%} of y"
    assert max(state.recipe.weights, key=state.recipe.weights.get) == "c"
    assert state.analysis.baseline == start
    assert "Drag on from here" in drawn(learning.draw, snapshot(state, learnFrom=start))
    claim = state.analysis.learned.but(explained=0.123)
    marked = recipe_text(state.analysis.but(learned=claim))
    assert claimed in figures.describe(snapshot(state))["explained"]
    assert "12.3%" in described(("recipe", "", marked))["explained"]
    assert "12.3%" not in described(("recipe", "", marked), ("drag", "a", 2.0))["explained"]
    others = source_of(FRAME.head(600))
    elsewhere = snapshot(after(others, ("recipe", "", marked)), others)
    assert "12.3%" not in figures.describe(elsewhere)["explained"]


def test_where_nothing_is_gained_nothing_changes():
    source, aimed = source_of(with_outcome(shuffled=True)), ("outcome", "", "y")
    start, state = learn(source, aimed)
    assert state == after(source, aimed)
    assert "better than chance" in drawn(learning.draw, snapshot(state, source, learnFrom=start))


def test_a_giveaway_comes_with_a_click_that_switches_it_off():
    source = source_of(FRAME.assign(refund=(FRAME.y == "yes") * FRAME.spend))
    start, state = learn(source, *AIMED)
    text = drawn(learning.draw, snapshot(state, source, learnFrom=start))
    assert "may give the outcome away" in text and "Switch refund off" in text


def test_a_search_is_not_offered_to_settings_that_have_changed():
    start, state = after(SOURCE, *AIMED).recipe, after(SOURCE, *AIMED, ("k", "", 3))
    assert "Search again" in drawn(learning.draw, snapshot(state, learnFrom=start))


def judging(state):
    return Judging.of(state.study_of(SOURCE), state)


def answered(state, times):
    """As one who cares about c alone would."""
    for _ in range(times):
        first, *others = judging(state).job.result().question
        others.sort(key=lambda other: abs(FRAME.c[other] - FRAME.c[first]))
        edit = Edit(kind="judge", setting="nearer", value=tuple(map(str, (first, *others))))
        # The state goes to the browser and back.
        state = PageState.checked(json.loads(apply_edit(SOURCE, state, edit).model_dump_json()))
    return state


def test_answers_move_the_weights_and_can_be_taken_back():
    first = after(SOURCE, ("drag", "a", 2.0))
    earlier = answered(first, 7)
    state = answered(earlier, 1)
    assert max(state.recipe.weights, key=state.recipe.weights.get) == "c"
    assert "honour 8 of your 8 answers" in drawn(examples.draw, snapshot(state))
    assert apply_edit(SOURCE, state, Edit(kind="take-back")).recipe == earlier.recipe
    assert apply_edit(SOURCE, state, Edit(kind="take-back", value="all")).recipe == first.recipe


def test_the_count_of_answers_honoured_is_of_the_weights_that_are_shown():
    state = apply_edit(SOURCE, answered(after(SOURCE), 6), Edit(kind="level"))
    assert "honour 6 of" not in drawn(examples.draw, snapshot(state))


def test_a_second_mark_on_a_pair_replaces_the_first():
    marks = [("judge", "", ("1", "2"), "alike"), ("judge", "", ("2", "1"), "different")]
    assert [each.kind for each in judging(after(SOURCE, *marks)).judgements] == ["different"]


@pytest.mark.parametrize("rows", [("1", "1"), ("1",), ("1", "900"), ("1", "-1"), ("1", "x")])
def test_a_mark_needs_two_customers_of_this_table(rows):
    with pytest.raises(InputError):
        after(SOURCE, ("judge", "", rows, "alike"))


def test_answers_do_not_follow_their_row_numbers_into_another_reading():
    state = answered(after(SOURCE), 1)
    filtered = state.analysis.but(reading=state.analysis.reading.with_filter("a > 0"))
    assert judging(state.but(analysis=filtered)).judgements == ()
    labelled = state.analysis.but(reading=state.analysis.reading.with_column("a", label="Age"))
    assert len(judging(state.but(analysis=labelled)).judgements) == 1


def test_a_question_can_be_skipped():
    first, second = (drawn(examples.draw, snapshot(after(SOURCE, *s))) for s in ([], [("skip",)]))
    assert first != second
