import numpy as np
import pandas as pd
import pytest

from commensura.clustering.explaining.grouping import suggested_groups
from commensura.clustering.recipes.operations import grouped
from tests.examples import study_of, table_of


def unrelated(*names, rows=200):
    values = np.random.default_rng(0).normal(50, 10, (rows, len(names)))
    return pd.DataFrame(values.round(2), columns=names)


def offered(frame):
    return {each.name: list(each.members) for each in suggested_groups(table_of(frame))}


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("Spend", ["spend_food", "spend_toys", "spend_books"]),
        ("Spend", ["MntWine", "MntFish", "MntGold"]),
        ("Minutes", ["total day minutes", "total eve minutes", "total night minutes"]),
        ("Channels", ["NumWebOrders", "NumStoreOrders", "NumPhoneOrders"]),
        ("Q items", ["Q1", "Q2", "Q3"]),
        ("Life stage", ["Age", "Kids", "Teens"]),
        ("Height group", ["height_a", "height_b", "height_c", "Height"]),
    ],
)
def test_names_that_belong_together_get_a_readable_group(name, members):
    assert offered(unrelated("tenure", *members, "distance")) == {name: members}


@pytest.mark.parametrize(
    "names",
    [
        ["age", "balance", "day", "duration", "campaign"],
        ["x1", "x2", "x3", "x4", "x5"],
        ["num_calls", "num_rooms", "num_pets", "income"],
        ["spend_a", "spend_b", "income", "age"],
    ],
)
def test_a_file_with_nothing_to_group_gets_no_offer(names):
    assert offered(unrelated(*names)) == {}


def test_variables_that_move_together_are_offered_despite_gaps_and_huge_units():
    frame = unrelated("milk", "noise", "fresh", "frozen")
    frame["soap"] = 1e12 * (frame["noise"] / 3 - frame["milk"])
    frame.loc[::10, "milk"] = np.nan
    [members] = offered(frame.drop(columns="noise")).values()
    assert sorted(members) == ["milk", "soap"]


def test_what_is_grouped_already_is_not_offered_again():
    study = study_of(unrelated("Q1", "Q2", "Q3", "R1", "R2", "R3"))
    recipe = grouped(study.default_recipe(), "R items", ["Q1", "Q2", "Q3"])
    assert [each.name for each in suggested_groups(study.table, recipe)] == ["R items group"]


@pytest.mark.reference
def test_real_files_are_offered_their_own_groups(public_study):
    def sizes(name):
        return {each.name: len(each.members) for each in suggested_groups(public_study(name).table)}

    assert sizes("marketing_campaign.csv") == {"Spend": 6, "Channels": 4, "Life stage": 3}
    assert sizes("bfi.csv") == {f"{trait} items": 5 for trait in "ACENO"}
    assert sizes("bank-full.csv") == {}
