"""Roles follow from whole words and whole columns. All data here is made up."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.examples import table_of

MEASURES = [
    *"Whiskey Turkey Hockey Casino Cappuccino Platinum Hybrid Android Smartphone Mobile".split(),
    *"Cod Key Total Somme NA Paid Valid Liquid Chef Barcodes Idaho Zipper PLATINUM ANDROID".split(),
    *("Idle seconds", "Financial aid", "SK sales", "Lines of code"),
]
LEVELS = [*MEASURES, "Grand Total", "North Total", "Summe", "Average", "ID", "Name", "Source: web"]


def role_of(name, cells):
    frame = pd.DataFrame({name: cells})
    frame["x"], frame["y"] = frame.index % 7 / 2, frame.index % 11 / 4
    return table_of(frame)[name].role


def all_different(rows=200, low=20, high=5000):
    return np.random.default_rng(0).choice(np.arange(low, high), rows, replace=False)


@pytest.mark.parametrize("name", MEASURES)
def test_a_part_of_a_word_makes_no_id(name):
    assert role_of(name, all_different()) == "cluster"


@pytest.mark.parametrize(
    "name", ["PID", "CUSTOMERID", "custno", "Customer Key", "cod_cliente", "Employee number"]
)
def test_whole_words_do(name):
    assert role_of(name, all_different()) == "id"


def test_a_name_that_could_be_a_count_needs_the_values_to_agree():
    staff = [*all_different(196), *all_different(196)[:4]]
    column = table_of(pd.DataFrame({"Employee number": staff}))["Employee number"]
    assert (column.role, [note.choice.value for note in column.notes]) == ("cluster", ["id"])
    assert role_of("Mobile", all_different() + 7_700_900_000) == "id"


@pytest.mark.parametrize(
    ("cells", "role"),
    [
        (all_different(200, 1000, 3000), "cluster"),
        (all_different(60, 50_000, 51_000), "cluster"),
        (all_different(200, 1001, 1301), "id"),
        (np.arange(1, 31), "id"),
        (np.repeat([1, 2, 3, 2.5], 7000), "cluster"),
    ],
)
def test_sorting_changes_no_role(cells, role):
    orders = np.sort(cells), np.sort(cells)[::-1], np.random.default_rng(1).permutation(cells)
    assert [role_of("Points", each) for each in orders] == [role] * 3


@pytest.mark.parametrize(("copies", "role"), [(1, "id"), (2, "ignore")])
def test_sorting_changes_no_role_of_a_long_column_of_text(copies, role):
    emails = [f"c{n}@shop.test" for n in range(50_000 // copies)] * copies
    assert role_of("Email", emails) == role_of("Email", sorted(emails)) == role


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("gender_cd", [0, 1, 9]),
        ("gender", [-9, 1, 2, 999]),
        ("OccupationCode", range(10, 400, 13)),
        ("customer_zip_code_prefix", [4195, 13023, 80010, 40719]),
        ("zip3", [100, 941, 606, 21]),
    ],
)
def test_codes_describe(name, codes):
    assert role_of(name, list(codes) * 10) == "profile"


@pytest.mark.parametrize(
    ("cells", "role"),
    [
        ([0.3, 0.1 + 0.2], "ignore"),
        ([0, 0.1 + 0.2 - 0.3], "ignore"),
        ([0.3, 0.3000001], "cluster"),
        ([1e15 + 0.5, 1e15 + 9.5], "cluster"),
        ([1e-15, 3e-15], "cluster"),
    ],
)
def test_rounding_noise_is_no_variation(cells, role):
    assert role_of("rate", cells * 20) == role


@st.composite
def awkward_tables(draw):
    """Customers, a category, sparse notes and some measures, all under awkward words."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.integers(20, 120))
    group, notes, *measures = draw(
        st.lists(st.sampled_from(MEASURES), min_size=4, max_size=7, unique=True)
    )
    names = rng.permutation([*LEVELS, *(f"Firm {n}" for n in range(rows))])[:rows]
    frame = pd.DataFrame({"Name": names, group: rng.choice(rng.choice(LEVELS, 4, False), rows)})
    frame[notes] = np.where(rng.random(rows) < 0.2, rng.choice(LEVELS[:2], rows), "")
    frame.loc[rng.random(rows) < draw(st.sampled_from([0, 0.3])), group] = ""
    for name in measures:
        low, span = draw(st.sampled_from([(0, 9), (18, 60), (1000, 2000), (40_000, 3000)]))
        frame[name] = pd.array(rng.integers(low, low + span, rows), "Int64")
        frame.loc[rng.random(rows) < draw(st.sampled_from([0, 0.1, 0.6])), name] = pd.NA
    return frame[rng.permutation(frame.columns)], measures


@pytest.mark.slow
@settings(max_examples=60)
@given(awkward_tables(), st.data())
def test_every_customer_comes_back_with_the_same_roles_in_any_order(made, data):
    frame, measures = made
    by = data.draw(st.sampled_from(list(frame)))
    roles = []
    for ordered in (frame, frame.sort_values(by), frame.sort_values(by)[::-1]):
        table = table_of(ordered)
        assert table["Name"].cells.to_pylist() == ordered["Name"].tolist()
        roles.append({column.name: column.role for column in table.columns})
    assert roles[0] == roles[1] == roles[2]
    assert {roles[0][name] for name in measures} == {"cluster"}


@pytest.mark.parametrize(
    "name", ["N° client", "Nº de cliente", "Codice cliente", "Téléphone", "Postleitzahl", "CEP"]
)
def test_numbers_that_name_or_place_a_customer_are_no_variables_in_other_languages(name):
    assert role_of(name, all_different(low=2_000_000, high=9_000_000)) == "id"
