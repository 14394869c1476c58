"""The coding of a survey does not decide its roles or its segments."""

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.codes import Code
from commensura.clustering.tables.answers.batteries import batteries
from tests.examples import recipe_of, study_of, table_of

ROWS = 120
ACCURACY = [
    f"{degree} {word}"
    for word, degrees in (("Inaccurate", 1), ("Accurate", -1))
    for degree in ("Very", "Moderately", "Slightly")[::degrees]
]


def survey(items, low, high, **others):
    rng = np.random.default_rng(0)
    answers = {f"q{at}": rng.integers(low, high + 1, ROWS) for at in range(items)}
    return pd.DataFrame({**answers, "age": rng.integers(18, 80, ROWS), **others})


def in_use(table):
    return [column.name for column in table.columns if column.role == "cluster"]


def assert_alike(numbers, words):
    studies = study_of(numbers), study_of(words)
    assert in_use(studies[0].table) == in_use(studies[1].table)
    first, second = (study.segment(recipe_of(study)) for study in studies)
    np.testing.assert_allclose(first.space.coordinates, second.space.coordinates, atol=1e-12)
    np.testing.assert_array_equal(first.segments, second.segments)


def recoded(frame, names, words):
    return frame.assign(**{name: frame[name].map(words) for name in names})


@pytest.mark.parametrize("items", [2, 3, 8])
@pytest.mark.parametrize("words", [("No", "Yes"), ("n", "y"), ("Nein", "Ja"), (False, True)])
def test_yes_and_no_are_one_and_zero(items, words):
    numbers = survey(items, 0, 1)
    assert_alike(numbers, recoded(numbers, numbers.columns[:items], dict(enumerate(words))))


def test_words_are_numbers_even_where_an_item_lacks_an_answer():
    numbers = survey(4, 1, 6).replace({"q0": {3: 1}, "q1": {5: 6, 2: 1}})
    assert_alike(numbers, recoded(numbers, numbers.columns[:4], dict(enumerate(ACCURACY, 1))))


@pytest.mark.reference
def test_bfi_in_words_gives_the_segments_of_bfi_in_numbers(public):
    numbers = pd.read_csv(public / "tables/bfi.csv")
    words = recoded(numbers, numbers.columns[1:26], dict(enumerate(ACCURACY, 1)))
    words = recoded(words, ["gender"], {1: "Male", 2: "Female"})
    assert_alike(numbers, words)
    assert list(map(len, batteries(table_of(words)))) == [25]


@pytest.mark.parametrize(("low", "high"), [(0, 1), (1, 2), (1, 3), (1, 5), (0, 10)])
def test_items_shape_the_segments_and_demographics_describe_them(low, high):
    rows = np.arange(ROWS)
    others = {"gender": rows % 2 + 1, "Highest education": rows % 5 + 1, "income": rows * 731}
    table = table_of(survey(5, low, high, **others))
    assert (
        in_use(table) == [each.name for each in batteries(table)[0]] == [f"q{n}" for n in range(5)]
    )


def test_a_few_flags_do_not_make_a_survey_of_a_customer_file():
    rows = np.arange(ROWS) % 50
    table = table_of(survey(3, 0, 1, spend=rows * 7, recency=rows * 3, balance=rows * 11))
    assert (in_use(table), batteries(table)) == (["age", "spend", "recency", "balance"], [])


def test_an_item_named_like_a_count_is_known_by_its_battery():
    frame = survey(5, 1, 5).rename(columns={"q3": "Opening hours", "q4": "Store"})
    assert [each.name for each in batteries(table_of(frame))[0]] == list(frame.columns[:5])


def test_spend_stays_in_beside_a_battery():
    assert "spend" in in_use(table_of(survey(9, 1, 5, spend=np.arange(ROWS) % 50 * 7)))


@pytest.mark.parametrize(
    ("name", "mean", "items", "is_offered"),
    [
        ("weight", 1, 0, True),
        ("wt", 1.3, 5, True),
        ("Sampling weight", 2400, 0, True),
        ("weight", 75, 5, False),
        ("weight", 1.3, 0, False),
        ("Weight (kg)", 1, 5, False),
        ("parcel_weight", 1, 0, False),
    ],
)
def test_a_survey_weight_is_offered_and_not_clustered(name, mean, items, is_offered):
    frame = survey(items, 1, 5, **{name: np.linspace(0.4, 1.6, ROWS) * mean})
    table = table_of(frame)
    offers = [note.choice.value for note in table.notes if note.code is Code.MAY_BE_CASE_WEIGHT]
    assert (offers, name in in_use(table)) == ([name] * is_offered, not is_offered)
    assert not [note for note in table_of(frame, case_weight=name).notes if note.doubtful]
