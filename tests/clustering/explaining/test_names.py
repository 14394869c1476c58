import numpy as np
import pandas as pd
import pytest

from commensura.clustering.explaining.names import FITS_THE_LIST, names_of
from commensura.clustering.explaining.plain_names import plain_names
from commensura.clustering.recipes.recipe import Group
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.options import Reading
from tests.examples import after, blobs, bytes_of, recipe_of, source_of, study_of, table_of


def test_the_segment_that_churns_is_named_for_its_high_monthly_bill():
    """Synthetic subscribers. New ones on a dear plan leave, and all new ones have paid little."""
    rng = np.random.default_rng(0)
    tenure, monthly = rng.integers(1, 73, 4000), rng.uniform(20, 105, 4000).round(2)
    risk = np.select(
        [(tenure <= 16) & (monthly > 58), tenure <= 16, monthly > 70], [0.65, 0.25, 0.2], 0.04
    )
    table = pd.DataFrame({"tenure": tenure, "MonthlyCharges": monthly})
    table["TotalCharges"] = (tenure * monthly).round(2)
    table["Churn"] = np.where(rng.random(4000) < risk, "Yes", "No")
    study = study_of(table)
    now = study.segment(recipe_of(study, k=4).directed_at("Churn"))
    rates = (table["Churn"] == "Yes").groupby(now.segments).mean()
    assert rates.max() == pytest.approx(0.65, abs=0.04)
    assert names_of(now, {})[rates.idxmax()] == "Low tenure, high monthly charges"


@pytest.mark.parametrize("k", [3, 8, 20])
def test_names_are_all_different_and_fit_the_list(k):
    table = blobs(1500, 6).set_axis(["Age", "Income", "Visits", "Spend", "Tenure", "Calls"], axis=1)
    study = study_of(table)
    names = list(names_of(study.segment(recipe_of(study, k=k)), {}).values())
    assert len(set(names)) == k
    assert not any("(" in name for name in names)
    assert max(map(len, names)) <= FITS_THE_LIST


def test_a_suggestion_gives_way_to_the_same_name_typed_elsewhere():
    study = study_of(blobs(200))
    now = study.segment(recipe_of(study))
    taken = names_of(now, {})[1]
    names = names_of(now, {2: taken})
    assert (names[1], names[2]) == (f"{taken} (1)", taken)


def test_a_name_uses_a_label_and_a_group_with_a_reversed_member():
    rng = np.random.default_rng(0)
    mood, pay = 4 * rng.integers(2, size=(2, 400))
    noise = rng.normal(0, 0.5, (5, 400))
    table = pd.DataFrame(
        dict(
            zip(
                ("q1", "q2", "q3", "q4", "v9"),
                noise + np.array([-mood, mood, mood, mood, pay]),
                strict=True,
            )
        )
    )
    study = Source(bytes_of(table), "t.csv").study(Reading().with_column("v9", label="Pay"))
    recipe = recipe_of(study, k=4).but(
        groups=(Group(name="Trust", members=("q1", "q2", "q3", "q4")),)
    )
    now = study.segment(recipe)
    names = names_of(now, {})
    [number] = set(now.segments[(mood > 0) & (pay == 0)])
    assert names[number] == "High Trust, low Pay"
    assert all("Trust" in name and "Pay" in name for name in names.values())


def test_yes_no_items_and_levels_are_named_in_words():
    has = np.arange(60) % 2 == 0
    for values, expected in (
        (np.where(has, "yes", "no"), {"Home loan", "No home loan"}),
        (has.astype(int), {"Home loan", "No home loan"}),
        (np.where(has, "Fixed", "Tracker"), {"Home loan: Fixed", "Home loan: Tracker"}),
    ):
        study = study_of(pd.DataFrame({"HomeLoan": values, "x": np.arange(60) // 2}))
        recipe = study.default_recipe(["HomeLoan"]).but(k=2)
        assert set(names_of(study.segment(recipe), {}).values()) == expected


def test_raw_names_become_words_unless_two_would_read_alike():
    words = {
        "MntMeatProducts": "meat products",
        "Year_Birth": "year birth",
        "NumOfProducts": "products",
        "NPSScore (0-10)": "NPS score",
        "A1": "A1",
        "NumWines": "NumWines",
        "MntWines": "MntWines",
    }
    assert plain_names(table_of(blobs(20, 7).set_axis(list(words), axis=1)).columns) == words


def test_a_description_and_an_action_follow_their_segment_and_go_when_cleared():
    source = source_of(blobs(400))
    typed = [("description", "", "Keen", "2"), ("action", "", "Call them", "3")]
    first, state = after(source), after(source, *typed, ("drag", "a", 1.3), ("pin",))
    study = state.study_of(source)
    before, now = study.segment(first.recipe), study.compare(state.analysis).now
    for part, was, text in (("descriptions", 2, "Keen"), ("actions", 3, "Call them")):
        number = np.bincount(now.segments[before.segments == was]).argmax()
        assert study.given_names(state.analysis, now, part) == {number: text}
    assert study.given_names(state.analysis, now) == {}
    assert after(source, *typed, ("description", "", "", "2"), ("action", "", "", "3")) == first


def test_an_action_outlasts_another_reading_of_the_file():
    source = source_of(blobs(400))
    state = after(source, ("action", "", "Call them", "1"), ("read", "", "keep", "extra_rows"))
    study = state.study_of(source)
    assert study.given_names(state.analysis, study.segment(state.recipe), "actions") == {
        1: "Call them"
    }
