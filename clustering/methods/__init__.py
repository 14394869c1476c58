"""The clustering methods. To add one, write its Solver and add a line to METHODS."""

from functools import partial

from commensura.clustering.methods.bisecting import BisectingSolver
from commensura.clustering.methods.hierarchy import HierarchySolver, Linkage
from commensura.clustering.methods.kmeans import K_MEANS
from commensura.clustering.methods.latent import LatentSolver
from commensura.clustering.methods.medoids import MedoidsSolver
from commensura.clustering.methods.mixture import MixtureSolver
from commensura.clustering.methods.problem import Method
from commensura.clustering.methods.som import MapSolver
from commensura.clustering.methods.tree import TreeSolver


def _agglomerative(linkage: Linkage, label: str, about: str) -> Method:
    return Method(label, about, partial(HierarchySolver, linkage=linkage))


METHODS: dict[str, Method] = {
    "kmeans": K_MEANS,
    "kmedoids": Method(
        "Members (k-medoids)",
        "Each centre is a real customer, so outliers pull less.",
        MedoidsSolver,
    ),
    "ward": _agglomerative("ward", "Merging: Ward", "Merges whatever adds the least spread."),
    "complete": _agglomerative(
        "complete", "Merging: complete", "Merges groups by their farthest members."
    ),
    "average": _agglomerative(
        "average", "Merging: average", "Merges groups by their average distance."
    ),
    "single": _agglomerative(
        "single", "Merging: single", "Merges by nearest members. It isolates outliers."
    ),
    "bisecting": Method(
        "Splitting (bisecting)",
        "Splits the most spread segment in two, again and again.",
        BisectingSolver,
    ),
    "mixture": Method(
        "Ellipses (mixture)",
        "Learns each segment’s shape. Ignores weights.",
        MixtureSolver,
        ignores_weights=True,
    ),
    "latent": Method(
        "Answers (latent classes)",
        "For surveys: finds patterns of answers, gaps and all. Ignores weights.",
        LatentSolver,
        ignores_weights=True,
        reads_answers=True,
    ),
    "som": Method(
        "Map (self-organising)", "Drapes a grid over the data, then groups its cells.", MapSolver
    ),
    "tree": Method(
        "By an outcome (tree)",
        "Cuts one variable at a time. Ignores weights.",
        TreeSolver,
        ignores_weights=True,
        is_directed=True,
    ),
}
