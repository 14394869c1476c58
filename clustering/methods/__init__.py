"""The clustering methods. To add one, write its Solver and add a line to METHODS."""

from collections.abc import Callable

from clustering.arrays import Floats
from clustering.methods.kmeans.solver import KMeansSolver
from clustering.methods.partition import Solver

METHODS: dict[str, Callable[[Floats, int], Solver]] = {
    "kmeans": KMeansSolver,
}
