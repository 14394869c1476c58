import numpy as np
import pytest
from numba import njit

from commensura.clustering.methods.kmeans import descent, vectors
from commensura.clustering.methods.kmeans.compiled import _FINGERPRINT
from commensura.clustering.methods.kmeans.samples import Packing
from commensura.clustering.methods.kmeans.seeding import cells_of
from commensura.clustering.methods.kmeans.solver import KMeansSolver
from tests.examples import blobs


def test_vectors_agree_with_numpy():
    @njit
    def worked(values, out):
        first, second = vectors.load(values, 1, 16), vectors.load(values, 20, 16)
        vectors.store(out, 0, vectors.where(first < second, first * 2 - second, 1 / first))
        return vectors.total(first), vectors.first_lane(first == values[6])

    values, out = np.random.default_rng(0).normal(size=36).astype(np.float32), np.zeros(16, "f")
    first, second = values[1:17], values[20:]
    assert worked(values, out) == (pytest.approx(first.sum(), rel=1e-5), 5)
    assert out == pytest.approx(np.where(first < second, first * 2 - second, 1 / first), rel=1e-5)


@pytest.mark.parametrize("dims", [1, 3, 17])
def test_cells_keep_the_mass_and_the_squares_of_their_rows(dims):
    luck, rows = np.random.default_rng(dims), np.arange(1000)
    coordinates, mass = luck.lognormal(size=(dims, 1000)), luck.uniform(1, 5, 1000)
    packing = Packing.around(coordinates, rows)
    points = packing.pack(coordinates, rows, mass, is_everyone=True).points
    weights = packing.pack_weights(luck.uniform(0.5, 2, dims))
    cells = cells_of(points, weights, luck.random(64))
    squares = ((points.rows[:1000] * weights[:dims]) ** 2).sum(axis=1) @ mass
    assert cells.mass.sum() == pytest.approx(mass.sum())
    assert (cells.rows[:64] ** 2).sum(axis=1) @ cells.mass + cells.spread == pytest.approx(
        squares, rel=1e-5
    )


@pytest.mark.parametrize("rows", [300, 30_000])
def test_a_start_from_nearby_weights_finds_the_same_optimum(rows):
    solver = KMeansSolver(np.ascontiguousarray(blobs(rows).to_numpy().T), 0)
    start, weights = solver.partition(np.ones(4), 12), np.array([1.01, 1, 1, 1])
    near = solver.partition_near(weights, 12, start.centres[None])
    assert near.objective == pytest.approx(solver.partition(weights, 12).objective, rel=5e-4)


def test_compiled_code_is_filed_under_the_sources_that_it_calls():
    KMeansSolver(np.ascontiguousarray(blobs(50).to_numpy().T), 0).partition(np.ones(4), 2)
    assert _FINGERPRINT in [key[-1] for key in descent.refine._cache._cache_file._load_index()]
