from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from commensura.clustering.base import parallel
from commensura.clustering.base.errors import InputError
from commensura.clustering.methods import METHODS
from commensura.clustering.methods.kmeans.nearest import assign
from commensura.clustering.methods.kmeans.settling import settle
from commensura.clustering.methods.kmeans.solver import KMeansSolver
from commensura.clustering.methods.problem import Problem
from tests.examples import blobs


def coordinates_of(frame):
    return np.ascontiguousarray(((frame - frame.mean()) / frame.std()).to_numpy().T)


def objective_of(points, labels):
    frame = pd.DataFrame(points)
    return float(((frame - frame.groupby(labels).transform("mean")) ** 2).to_numpy().sum())


@pytest.mark.parametrize(("rows", "heavy"), list(product([300, 5000, 40_000], [False, True])))
def test_is_as_good_as_ten_starts_and_reports_the_truth(rows, heavy):
    coordinates, weights = coordinates_of(blobs(rows, 5, rows, heavy)), np.array([2, 1, 1, 0.5, 1])
    points = coordinates.T * weights
    partition = KMeansSolver(coordinates, 0).partition(weights, 5)
    assert partition.objective <= 1.001 * KMeans(5, n_init=10, random_state=0).fit(points).inertia_
    assert partition.objective == pytest.approx(objective_of(points, partition.labels), rel=1e-9)
    assert partition.sizes.tolist() == sorted(np.bincount(partition.labels), reverse=True)
    gaps = ((points[:, None] - partition.centres * weights) ** 2).sum(axis=2)
    assert (gaps.argmin(axis=1) == partition.labels).all()


@pytest.mark.parametrize("rows", [400, 30_000])
def test_history_threads_and_a_common_factor_change_nothing(rows, monkeypatch):
    coordinates, weights = coordinates_of(blobs(rows)), np.array([1.3, 1, 0.7, 1])
    untouched = coordinates.copy()
    fresh = KMeansSolver(coordinates, 0).partition(weights, 5).labels
    used = KMeansSolver(coordinates, 0)
    used.partition(np.array([9.0, 1, 1, 1]), 3)
    with ThreadPoolExecutor(7) as pool, monkeypatch.context() as patch:
        patch.setattr(parallel, "POOL", pool)
        assert (used.partition(weights, 5).labels == fresh).all()
    assert (used.partition(weights * 37, 5).labels == fresh).all()
    assert (coordinates == untouched).all()


@given(st.integers(0, 10_000), st.integers(4, 11), st.integers(2, 3))
def test_small_tables_get_the_best_of_all_partitions(seed, rows, k):
    points = np.random.default_rng(seed).normal(size=(rows, 2))
    members = (
        np.indices([k] * (rows - 1) + [1]).reshape(rows, -1).T[:, None] == np.arange(k)[:, None]
    )
    explained = ((members @ points) ** 2).sum(axis=2) / np.maximum(members.sum(axis=2), 1)
    best = (points**2).sum() - explained.sum(axis=1).max()
    assert KMeansSolver(points.T.copy(), 0).partition(np.ones(2), k).objective == pytest.approx(
        best
    )


def test_an_outlier_is_not_lost_by_sampling():
    frame = blobs(60_000)
    frame.loc[31_234, "a"] = 5000
    partition = KMeansSolver(coordinates_of(frame), 0).partition(np.ones(4), 4)
    assert np.flatnonzero(partition.labels == 3).tolist() == [31_234]


def test_one_huge_value_does_not_blur_the_rest():
    line = np.concatenate([np.linspace(0, 1, 50), np.linspace(5, 6, 40), [1e15]])
    assert KMeansSolver(line[None], 0).partition(np.ones(1), 3).sizes.tolist() == [50, 40, 1]


def test_more_segments_than_distinct_rows_is_refused():
    solver = Problem(METHODS["kmeans"], np.array([[1.0, 2, 3] * 5000]), 0)
    assert solver.partition(np.ones(1), 3).objective == 0
    with pytest.raises(InputError, match="only 3 apart"):
        solver.partition(np.ones(1), 4)


def test_equal_distances_go_to_the_first_centre():
    assignment = assign(np.array([[0.0, 1e-9]]), np.ones(1), np.array([[-1.0], [1.0]]))
    assert assignment.labels.tolist() == [0, 1]


@pytest.mark.parametrize("seed", range(4))
def test_settling_the_boundary_ends_where_lloyd_stops(seed):
    rng = np.random.default_rng(seed)
    coordinates = np.ascontiguousarray(blobs(60_000, 3, seed, heavy=seed % 2).to_numpy().T)
    weights = rng.uniform(0.5, 2, 3)
    start = KMeansSolver(coordinates[:, :9000].copy(), 0).partition(weights, 5).centres
    labels, totals = settle(coordinates, weights, start)
    squares = ((coordinates.T[:, None] - totals.centres) ** 2) @ weights**2
    assert labels.tolist() == squares.argmin(axis=1).tolist()
    assert totals.squares == pytest.approx(squares.min(axis=1).sum(), rel=1e-9)
    means = [coordinates[:, labels == group].mean(axis=1) for group in range(5)]
    assert totals.centres == pytest.approx(np.array(means), abs=2e-3)


def test_settling_copes_with_rows_that_all_have_one_of_a_few_margins():
    coordinates = np.array([[0.0, 1, 4, 9] * 2000])
    labels, totals = settle(coordinates, np.ones(1), np.array([[0.0], [2.5]]))
    assert (labels[:4].tolist(), totals.centres.ravel().tolist()) == ([0, 0, 1, 1], [0.5, 6.5])
