import pytest

from commensura.clustering.recipes.recipe_file import parse_recipe, recipe_text
from commensura.clustering.results.source import Source
from tests.examples import after, blobs, source_of

FOUR = {1: "One", 2: "Two", 3: "Three", 4: "Four"}
NAMED = [("name", "", name, str(number)) for number, name in FOUR.items()]


def names_after(source, *edits):
    state = after(source, *edits)
    study, analysis = state.study_of(source), parse_recipe(recipe_text(state.analysis))
    return study.given_names(analysis, study.compare(analysis).now)


def test_a_hidden_name_outlives_the_renaming_of_another():
    source, merged = source_of(blobs(400)), [*NAMED, ("k", "", 2)]
    shown = names_after(source, *merged)
    number = min(shown)
    assert len(shown) == 2
    back = names_after(source, *merged, ("name", "", "New", str(number)), ("k", "", 4))
    assert back == FOUR | {number: "New"}


def test_names_given_to_different_segments_each_return_with_their_own():
    source, split = source_of(blobs(400)), [*NAMED, ("k", "", 7)]
    unnamed = min(set(range(1, 8)) - set(names_after(source, *split)))
    edits = [*split, ("name", "", "New", str(unnamed)), ("k", "", 4)]
    assert names_after(source, *edits) == FOUR
    assert names_after(source, *edits, ("k", "", 7))[unnamed] == "New"


def test_clearing_every_name_leaves_none_in_the_recipe():
    cleared = [("name", "", " ", str(number)) for number in FOUR]
    assert after(source_of(blobs(400)), *NAMED, *cleared).analysis.naming is None


@pytest.mark.parametrize("column", "abcd")
def test_names_follow_their_customers_when_a_column_is_ignored(column):
    source = source_of(blobs(400))

    def name_of_each(*edits):
        state = after(source, *edits)
        names = names_after(source, *edits)
        return [names.get(n) for n in state.study_of(source).compare(state.analysis).now.segments]

    ignored = name_of_each(*NAMED, ("role", column, "ignore"))
    unticked = name_of_each(*NAMED, ("on", column, False))
    assert all(name in (None, other) for name, other in zip(unticked, ignored, strict=True))


@pytest.mark.reference
def test_four_names_return_after_a_heavy_weight_and_a_renaming(public):
    source = Source((public / "tables/marketing_campaign.csv").read_bytes(), "marketing.csv")
    heavy = [*NAMED, ("weight", "Income", "4.5")]
    assert len(names_after(source, *heavy)) < 4
    for number in FOUR:
        back = names_after(source, *heavy, ("name", "", "New", str(number)), ("level",))
        assert len(back) == 4
        assert all(name in (FOUR[n], "New") for n, name in back.items())
