"""A row of weight 2 is that row twice. Every table here is synthetic."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_samples

from commensura.clustering.base import weighted
from commensura.clustering.base.errors import InputError
from commensura.clustering.methods import METHODS
from commensura.clustering.methods.kmeans.solver import KMeansSolver
from commensura.clustering.methods.problem import Problem
from commensura.clustering.recipes.recipe import Aside, Recipe, Variable
from commensura.clustering.results.comparison import compare
from commensura.clustering.results.exchange import exchange_rates
from commensura.clustering.results.scores import silhouettes
from commensura.clustering.results.source import Source
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.tables.reading.options import Reading

BY_W = Reading(case_weight="w")


def study_of(frame, reading=BY_W):
    return Source(frame.to_csv(index=False).encode(), "survey.csv", reading).study(reading)


def survey(seed, rows=120):
    """No real groups, so that any slip in the weighting moves somebody."""
    luck = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "spend": luck.lognormal(3, 1, rows).round(3),
            "saved": np.where(luck.random(rows) < 0.8, 0, luck.lognormal(3, 1, rows).round(3)),
            "age": np.where(luck.random(rows) < 0.1, np.nan, luck.normal(45, 12, rows).round(3)),
            "region": luck.choice(["north", "south", "west"], rows),
            "liking": luck.normal(size=rows).round(3),
        }
    )
    return frame.assign(w=luck.integers(1, 3, rows) + 3 * (frame.spend < 12))


def both_ways(frame):
    """Weighted, repeated, and the weighted table's row for each repeated one."""
    rows = np.repeat(np.arange(len(frame)), frame.w)
    return study_of(frame), study_of(frame.iloc[rows].drop(columns="w"), Reading()), rows


def recipe_of(treatment=None, **settings):
    money = (Variable(column=name, on=True, **treatment or {}) for name in ("spend", "saved"))
    others = (Variable(column=name, on=True) for name in ("age", "region"))
    return Recipe(variables=(*money, *others), k=3, **settings)


def assert_alike(frame, recipe):
    once, twice, rows = both_ways(frame)
    dragged = recipe.times({"age": 2.5})
    found, wanted = (compare(s.segment(recipe), s.segment(dragged)) for s in (once, twice))
    for mine, theirs in ((found.baseline, wanted.baseline), (found.now, wanted.now)):
        assert mine.segments[rows].tolist() == theirs.segments.tolist()
        assert mine.partition.centres == pytest.approx(theirs.partition.centres, abs=1e-9)
        assert mine.partition.objective * frame.w.mean() == pytest.approx(
            theirs.partition.objective
        )
        assert mine.weighted_shares == pytest.approx(theirs.weighted_shares)
        assert mine.sizes == {n: (mine.segments == n).sum() for n in mine.numbers}
        assert mine.shares == pytest.approx(theirs.shares)
        assert mine.space.covariance == pytest.approx(theirs.space.covariance)
        assert exchange_rates(mine, "spend") == pytest.approx(exchange_rates(theirs, "spend"))
    assert found.moved == len(found.movers)
    assert found.moved_share == pytest.approx(wanted.moved / wanted.compared)
    assert found.adjusted_rand == pytest.approx(wanted.adjusted_rand)
    assert [(f.source, f.target, f.share) for f in found.flows] == [
        (f.source, f.target, f.rows / wanted.compared) for f in wanted.flows
    ]


@pytest.mark.parametrize("scaler", SCALERS)
@pytest.mark.parametrize(
    "treatment", [{}, {"log": True}, {"outliers": "cap"}, {"outliers": "exclude"}, {"unit": "£"}]
)
@pytest.mark.parametrize(("seed", "rows"), [(0, 120), (1, 30)])
def test_a_weight_of_two_is_the_row_twice_under_every_scale(scaler, treatment, seed, rows):
    assert_alike(survey(seed, rows), recipe_of(treatment, scaler=scaler))


@pytest.mark.parametrize(
    "method",
    ["kmedoids", "ward", "complete", "average", "single", "mixture", "som", "tree", "latent"],
)
@pytest.mark.parametrize("seed", [2, 3])
def test_a_weight_of_two_is_the_row_twice_in_every_method(method, seed):
    assert_alike(survey(seed), recipe_of(method=method, target="liking"))


def test_counts_need_not_start_at_one():
    frame = survey(8, 24)
    assert_alike(frame.assign(w=frame.w + 2), recipe_of({"outliers": "cap"}, scaler="iqr"))


def test_bisecting_splits_where_the_weight_is():
    """Its starts are drawn by row, so only a clear answer is the same both ways."""
    frame = pd.DataFrame({"x": [0, 0.1, 4, 4.1, 10, 10.1], "w": [40, 40, 40, 40, 1, 1]})
    recipe = Recipe(variables=(Variable(column="x", on=True),), k=2, method="bisecting")
    once, twice, rows = both_ways(frame)
    assert once.segment(recipe).segments.tolist() == [2, 2, 1, 1, 1, 1]
    assert (once.segment(recipe).segments[rows] == twice.segment(recipe).segments).all()
    assert study_of(frame, Reading()).segment(recipe).segments.tolist() == [1, 1, 1, 1, 2, 2]


def test_a_handful_of_rows_and_a_segment_set_aside_are_weighted_too():
    assert_alike(survey(6, 9), recipe_of())
    aside = Aside(recipe=recipe_of(), group=2)
    assert_alike(survey(4), recipe_of(aside=(aside,)))


def test_a_sampled_search_finds_the_optimum_of_the_repeated_rows():
    luck = np.random.default_rng(5)
    points = luck.normal(size=(3, 20_000)) + 2.5 * luck.integers(0, 2, (3, 20_000))
    counts = np.where(points[0] > 2, 6, 1)
    found = KMeansSolver(points, 0, counts / 1.0).partition(np.ones(3), 5)
    wanted = KMeansSolver(points.repeat(counts, axis=1), 0).partition(np.ones(3), 5)
    assert found.objective == pytest.approx(wanted.objective, rel=2e-3)
    assert found.objective == pytest.approx(
        counts @ ((points.T - found.centres[found.labels]) ** 2).sum(axis=1)
    )
    assert found.masses.tolist() == np.bincount(found.labels, counts).tolist()


def test_no_swap_betters_the_weighted_medoids():
    luck = np.random.default_rng(0)
    points, weights = luck.normal(size=(2, 60)), luck.lognormal(0, 1.5, 60)
    problem = Problem(METHODS["kmedoids"], points, 0, case_weights=weights)
    medoids, apart = problem.partition(np.ones(2), 3).detail.rows, cdist(points.T, points.T)
    swaps = ([*medoids[:at], row, *medoids[at + 1 :]] for at in range(3) for row in range(60))
    lowest = min(weights @ apart[:, each].min(axis=1) for each in swaps)
    assert weights @ apart[:, medoids].min(axis=1) == pytest.approx(lowest)


@pytest.mark.parametrize("method", ["kmeans", "ward", "bisecting", "mixture"])
def test_a_common_factor_changes_nothing_and_equal_weights_are_none(method):
    frame, recipe = survey(7), recipe_of(method=method, scaler="mad")
    uneven = frame.assign(w=np.random.default_rng(0).lognormal(0, 0.6, len(frame)))
    small, large = (study_of(uneven.assign(w=uneven.w * by)).segment(recipe) for by in (1e-4, 7e5))
    assert small.segments.tolist() == large.segments.tolist()
    assert small.partition.centres == pytest.approx(large.partition.centres)
    equal, plain = study_of(frame.assign(w=0.3)), study_of(frame, Reading())
    assert (
        equal.segment(recipe).partition.centres == plain.segment(recipe).partition.centres
    ).all()


def test_the_groups_of_a_method_without_case_weights_are_still_measured_by_them():
    points, weights = np.array([[0.0, 1, 2, 10, 12]]), np.array([1.0, 1, 1, 1, 3])
    unaware = replace(METHODS["kmeans"], solver=lambda p: KMeansSolver(p.coordinates, p.seed))
    found = Problem(unaware, points, 0, case_weights=weights).partition(np.ones(1), 2)
    assert (found.sizes.tolist(), found.centres.tolist()) == ([2, 3], [[11.5], [1.0]])


def test_silhouettes_and_kishs_size():
    luck = np.random.default_rng(0)
    points, labels = luck.normal(size=(40, 2)), luck.integers(0, 3, 40)
    counts = luck.integers(1, 4, 40)
    wanted = silhouette_samples(points.repeat(counts, axis=0), labels.repeat(counts))
    assert silhouettes(points, labels, counts / 7).repeat(counts) == pytest.approx(wanted, abs=1e-6)
    assert weighted.effective_size(3, np.array([1.0, 1, 4])) == 2


def test_rows_without_weight_are_left_out_and_a_formula_can_be_the_weight():
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5], "odds": [0.5, None, 0.25, 0, 1]})
    table = study_of(frame, BY_W.with_derived("w", "odds * 4")).table
    assert table.case_weights == pytest.approx(np.array([2, 1, 4]) * 3 / 7)
    assert {reason: rows.argmax() for reason, rows in table.whole.reasons.items()} == {
        "left out: has a case weight of 0": 3,
        "left out: has no case weight": 1,
    }


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([1, -2, 1], "row 2 has “-2”, and a weight cannot be negative"),
        (["a", "b", "a"], "does not hold numbers"),
        ([0, 0, 0], "Choose another case weight"),
    ],
)
def test_a_column_that_cannot_weigh_is_refused(cells, message):
    with pytest.raises(InputError, match=message):
        study_of(pd.DataFrame({"x": [1, 2, 4], "w": cells}))


def test_the_weight_is_never_in_the_distance():
    study = study_of(survey(0))
    assert "w" not in study.default_columns
    with pytest.raises(InputError, match="w is the case weight"):
        study.segment(recipe_of().with_variable("w", on=True))
