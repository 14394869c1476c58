"""The order of the rows has no say in the segments. Every table here is synthetic."""

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.row_order import content_order
from commensura.clustering.methods import METHODS, bisecting, hierarchy, medoids, mixture, som, tree
from commensura.clustering.methods.summary import sample_by_count
from commensura.clustering.recipes.recipe import Recipe, Variable
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.options import Reading

PLAIN, BY_W = Reading(), Reading(case_weight="w")
RECIPE = Recipe(variables=tuple(Variable(column=name, on=True) for name in "abcde"), k=4)


def crowd(rows, is_rated):
    """No real groups, so that any trace of the order moves somebody."""
    luck = np.random.default_rng(rows)
    values = luck.integers(1, 6, (rows, 4)) if is_rated else luck.lognormal(0, 0.5, (rows, 4))
    frame = pd.DataFrame(values, columns=list("abcd")).astype(float)
    return frame.assign(
        a=frame.a.where(luck.random(rows) > 0.05),
        e=luck.choice(["north", "south"], rows, p=[0.9, 0.1]),
        liking=luck.integers(0, 2, rows),
        w=luck.integers(1, 4, rows),
    )


def segments(frame, method, reading=PLAIN):
    study = Source(frame.to_csv(index=False).encode(), "crowd.csv", reading).study(reading)
    recipe = RECIPE.directed_at("liking") if method == "tree" else RECIPE.but(method=method)
    return pd.Series(study.segment(recipe).segments, frame.index)


@pytest.fixture
def small_samples(monkeypatch):
    for module in (hierarchy, medoids):
        monkeypatch.setattr(module, "EXACT_ROWS", 300)
        monkeypatch.setattr(module, "SUMMARY_ROWS", 150)
    monkeypatch.setattr(medoids, "POLISHED_ROWS", 400)
    monkeypatch.setattr(som, "TRAINED_ROWS", 400)
    for module in (bisecting, mixture, tree):
        monkeypatch.setattr(module, "FITTED_ROWS", 400)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("is_rated", [False, True])
@pytest.mark.parametrize("rows", [200, 1500])
def test_a_shuffle_and_other_units_change_no_segment(small_samples, method, is_rated, rows):
    frame = crowd(rows, is_rated)
    shuffled = frame.sample(frac=1, random_state=1).assign(b=lambda f: f.b * 1.8 + 32)
    for reading in (PLAIN, BY_W):
        found = segments(shuffled.assign(w=shuffled.w * 0.37), method, reading).sort_index()
        assert found.tolist() == segments(frame, method, reading).tolist()


@pytest.mark.parametrize("reading", [PLAIN, BY_W])
def test_nor_where_k_means_samples(reading):
    frame = crowd(12_000, is_rated=False)
    found = segments(frame.sample(frac=1, random_state=1), "kmeans", reading).sort_index()
    assert found.tolist() == segments(frame, "kmeans", reading).tolist()


@pytest.mark.parametrize("method", ["kmedoids", "ward", "complete", "average", "single", "som"])
@pytest.mark.parametrize("rows", [200, 1500])
def test_a_weight_is_the_row_repeated_among_ties_and_in_a_summary(small_samples, method, rows):
    frame = crowd(rows, is_rated=True)
    repeated = segments(frame.loc[frame.index.repeat(frame.w)], method)
    assert repeated.tolist() == segments(frame, method, BY_W)[repeated.index].tolist()


def test_a_column_that_is_not_in_use_has_no_say(small_samples):
    frame = crowd(1500, is_rated=True)
    assert segments(frame[list("abcde")], "ward").equals(segments(frame, "ward"))


@pytest.mark.parametrize("values", [[1, 2, 8, 9], [9, 8, 2, 1]])
def test_segments_of_one_size_are_numbered_by_their_centres(values):
    study = Source(pd.DataFrame({"a": values}).to_csv(index=False).encode(), "a.csv").study(PLAIN)
    found = study.segment(Recipe(variables=RECIPE.variables[:1], k=2)).segments
    assert found.tolist() == [1 + (value > 5) for value in values]


def test_later_lines_part_only_the_rows_that_earlier_ones_leave_equal():
    lines = np.random.default_rng(0).integers(0, 2, (30, 500)).astype(float)
    lines[2:14], lines[0, :50] = 1, np.nan
    shuffle = np.random.default_rng(1).permutation(500)
    ordered, other = (
        each[:, content_order(each[:2], each[2:])] for each in (lines, lines[:, shuffle])
    )
    np.testing.assert_array_equal(ordered, other)
    np.testing.assert_array_equal(ordered[:2], lines[:2, content_order(lines[:2])])


def test_a_sample_of_different_rows_keeps_one_that_many_customers_share():
    counts = np.append(np.ones(10_000), 4000)
    for seed in range(5):
        places, stands_for = sample_by_count(counts, 500, seed)
        assert (places[-1], stands_for[-1]) == (10_000, 4000)
        assert stands_for.sum() == pytest.approx(counts.sum(), rel=0.1)
