"""The compiled engine. It is imported on first use, because Numba is slow to load."""

from commensura.clustering.methods.partition import Solver
from commensura.clustering.methods.problem import Method, Problem


def _solver(problem: Problem) -> Solver:
    from commensura.clustering.methods.kmeans.solver import KMeansSolver

    return KMeansSolver(problem.coordinates, problem.seed, problem.case_weights, problem.order)


K_MEANS = Method("Averages (k-means)", "", _solver, is_quick=True)
