from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.overview import principal_plane
from commensura.clustering.results.exchange import (
    around_amount,
    choose_reference,
    exchange_rates,
    one_unit,
)
from tests.examples import (
    CAVIAR,
    CHILDREN,
    HAND,
    after,
    distance,
    groups,
    recipe_of,
    segment,
    source_of,
    study_of,
)

IRIS = [152.34795, 78.85144, 57.22847, 46.44618, 39.03999, 34.29823, 29.98894, 27.78609, 25.83405]
RUSPINI = [
    89337.832,
    51063.475,
    12881.051,
    10126.72,
    8575.407,
    7126.199,
    6149.639,
    5181.652,
    4446.282,
]


@pytest.mark.parametrize(
    ("weights", "scaler", "expected", "tied"),
    [
        ({}, "none", "AB/CD", False),
        ({"x": 10, "y": 0.1}, "none", "AC/BD", False),
        ({"x": 5, "y": 0.5}, "none", "AB/CD", True),
        ({}, "zscore", "AB/CD", True),
        ({}, "range", "AB/CD", True),
    ],
)
@pytest.mark.parametrize("copies", [1, 3000])
def test_hands_points(weights, scaler, expected, tied, copies):
    result = segment(HAND + HAND.partition("\n")[2] * (copies - 1), weights, scaler=scaler, k=2)
    if copies == 1:
        assert groups(result) == expected
    assert result.partition.tied == tied
    assert any("tie" in sentence(advice) for advice in advise(result)) == tied


def test_a_tie_is_found_where_there_are_too_many_rows_to_try_every_partition():
    grid = pd.DataFrame(
        [(x, y) for x in (0, 5, 10, 15) for y in (0, 5, 10, 15)], columns=["x", "y"]
    )
    assert segment(grid, k=2).partition.tied
    assert not segment(grid, {"x": 1.1}, k=2).partition.tied


def test_caviar_and_bread():
    raw, ranged = (segment(CAVIAR, scaler=scaler, k=2) for scaler in ("none", "range"))
    assert (groups(raw), groups(ranged)) == ("ABC/D", "AB/CD")
    assert raw.partition.objective == pytest.approx(3.773333, abs=1e-6)
    assert ranged.partition.objective == pytest.approx(0.173554, abs=1e-6)
    distances = [round(distance(raw, *pair), 1) for pair in combinations(range(4), 2)]
    assert distances == [1.0, 2.7, 5.6, 1.7, 4.6, 3.0]


def test_caviar_tips_at_the_same_weight_in_both_directions():
    study = study_of(CAVIAR)
    seen = [
        groups(study.segment(recipe_of(study, {"caviar": weight}, scaler="none", k=2)))
        for weight in (1, 1.752, 1.754, 5, 1.7541, 1.7521)
    ]
    assert seen == ["ABC/D", "ABC/D", "AB/CD", "AB/CD", "AB/CD", "ABC/D"]


@pytest.mark.parametrize(("scaler", "pounds"), [("zscore", 9459), ("range", 8333)])
def test_what_a_child_is_worth(scaler, pounds):
    result = segment(CHILDREN, scaler=scaler)
    table = result.space.table
    assert choose_reference(result) == "income"
    assert round(exchange_rates(result, "income")["children"]) == pounds
    assert (one_unit(table["children"]), *around_amount(table["income"])) == (
        "1 child",
        "£",
        "of income",
    )


@pytest.mark.parametrize(("typed", "nearest"), [("£24,900", "C"), ("25,100", "B")])
def test_a_typed_exchange_rate_decides_the_nearest_neighbour(typed, nearest):
    source = source_of(CHILDREN)
    state = after(source, ("rate", "children", typed))
    result = state.study_of(source).segment(state.recipe)
    assert "BCD"[np.argmin([distance(result, 0, other) for other in (1, 2, 3)])] == nearest


@pytest.mark.parametrize("seed", range(3))
def test_iris_reaches_the_optimum(seed):
    study = study_of(pd.DataFrame(load_iris().data, columns=list("abcd")))
    results = [study.segment(recipe_of(study, scaler="none", k=k, seed=seed)) for k in range(2, 11)]
    assert [each.partition.objective for each in results] == pytest.approx(IRIS, rel=1e-3)
    assert results[1].sizes == {1: 62, 2: 50, 3: 38}


@pytest.mark.reference
@pytest.mark.parametrize("seed", range(3))
def test_ruspini_reaches_the_optimum(public_study, seed):
    study = public_study("ruspini.csv")
    results = [study.segment(recipe_of(study, scaler="none", k=k, seed=seed)) for k in range(2, 11)]
    assert [each.partition.objective for each in results] == pytest.approx(RUSPINI, rel=1e-3)


@pytest.mark.reference
def test_usarrests(public_study):
    study = public_study("USArrests.csv")
    two, four = (study.segment(recipe_of(study, k=k)) for k in (2, 4))
    assert [two.partition.objective, four.partition.objective] == pytest.approx(
        [102.8624, 56.40317]
    )
    assert principal_plane(two).share == pytest.approx(0.62006 + 0.24744, abs=1e-5)
