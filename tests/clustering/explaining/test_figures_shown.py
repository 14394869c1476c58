import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.wording import percent
from commensura.clustering.explaining.changes import changes_between
from commensura.clustering.explaining.profiles import traits_of
from commensura.clustering.explaining.repeats import repeats_in
from tests.examples import after, blobs, recipe_of, source_of, study_of, table_of


def averages_shown(*segments):
    column = table_of(pd.DataFrame({"spend": np.concatenate(segments)}))["spend"]
    rows = np.split(np.arange(len(column.values)), np.cumsum(list(map(len, segments)))[:-1])
    [trait] = traits_of(column, dict(enumerate(rows, 1)), in_use=True)
    return [trait.text(mean) for mean in trait.means.values()]


@pytest.mark.parametrize("account", [5_200_000, 9e12])
def test_one_big_account_leaves_the_other_averages_readable(account):
    shown = averages_shown([715, 717] * 300, [-20, 178.4] * 300, [0, 0, 0, 1048] * 200, [account])
    assert shown == ["716", "79", "262", f"{account:,.0f}"]


def test_only_what_rounding_left_of_zero_is_shown_as_zero():
    assert averages_shown([0.1, 0.2, -0.3], [0.002, 0.004], [7, 9]) == ["0", "0.003", "8"]


def test_one_customer_in_200_is_not_none():
    assert percent(1 / 200) == "<1%"


def repeats_among(table):
    study = study_of(table)
    return repeats_in(study.space(study.default_recipe(list(table))))


@pytest.mark.parametrize("answers", [("Yes", "No"), (1, 0), ("Owns", "Rents")])
def test_two_valued_items_that_go_together_are_counted_twice(answers):
    first = np.arange(200) % 2 == 0
    opposite = first == (np.arange(200) < 28)
    table = blobs(200, 1).assign(
        q0=np.where(first, "Yes", "No"), q1=np.where(opposite, *answers), q2=np.arange(200) % 4 < 2
    )
    assert np.corrcoef(first, opposite)[0, 1] == pytest.approx(-0.72)
    [repeat] = repeats_among(table)
    assert (repeat.columns, repeat.correlation) == (("q0", "q1"), pytest.approx(0.72))


def test_a_category_under_two_names_is_counted_twice():
    region, other = np.random.default_rng(0).integers(5, size=(2, 300))
    letters = np.array(list("abcde"))
    table = pd.DataFrame(
        {"region": letters[region], "depot": letters[::-1][region], "plan": letters[other]}
    )
    [repeat] = repeats_among(table)
    assert (repeat.columns, repeat.correlation) == (("depot", "region"), pytest.approx(1))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("scaler", "", "none"), "scaler to Raw units"),
        (("method", "", "som"), "method to Map (self-organising)"),
        (("outliers", "a", "exclude"), "outliers of a left out"),
    ],
)
def test_a_change_is_named_in_plain_words(edit, words):
    study = study_of(blobs(60))
    assert changes_between(
        study.table, recipe_of(study), after(source_of(blobs(60)), edit).recipe
    ) == [words]
