"""How much of an outcome the segments explain, on rows that had no part in finding them."""

from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods import METHODS
from commensura.clustering.methods.tree import SMALLEST_LEAF, grow
from commensura.clustering.recipes.operations import levelled
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

FOLDS = 5
MOST_ROWS = 50_000


@dataclass(frozen=True)
class Explained:
    # Shares of the outcome's variance. Below zero is worse than guessing its mean.
    directed: float
    undirected: float  # k-means, with the same variables, weights and k
    rows: int


def explained_job(study: Study, now: Segmentation) -> Job[Explained]:
    return study.jobs.get(_explained, study, now.recipe.essentials(), light=True)


def tree_explained_job(study: Study, recipe: Recipe) -> Job[Explained]:
    """For `directed` alone. A tree ignores weights, so one job serves a whole drag."""
    return study.jobs.get(_explained, study, levelled(recipe).essentials(), light=True)


def _explained(study: Study, recipe: Recipe) -> Steps[Explained]:
    space = study.space(recipe)
    problem, weights, k = space.problem.rest, space.weights(recipe), recipe.k - len(recipe.aside)
    assert problem.outcome
    rows = problem.sample_with_outcome(MOST_ROWS)
    if len(rows) < 2 * FOLDS:
        raise InputError(f"Too few customers have a {recipe.target} to hold any out.")
    outcome, problem = problem.outcome.matrix(rows), problem.on_rows(rows)
    folds = np.random.default_rng(recipe.seed).permutation(len(rows)) % FOLDS
    # k-means never sees the outcome, so it can be fitted once.
    undirected = replace(problem, method=METHODS["kmeans"]).solve(weights, k).labels
    errors = np.zeros(3)
    for fold in range(FOLDS):
        yield Progress("Testing on held-out rows", fold, FOLDS)
        seen = np.flatnonzero(folds != fold)
        tree = grow(problem, seen, outcome[seen], k, SMALLEST_LEAF)
        groupings = (
            tree.label(problem.coordinates, weights),
            undirected,
            np.zeros_like(undirected),
        )
        errors += [
            _held_out_error(outcome, labels, folds == fold, problem.case_weights)
            for labels in groupings
        ]
    directed, blind = (1 - errors[:2] / errors[2]).tolist() if errors[2] else (0.0, 0.0)
    return Explained(directed, blind, len(rows))


def _held_out_error(
    outcome: Floats, labels: Labels, is_held: Flags, case_weights: CaseWeights
) -> float:
    """Each held row is guessed to be at the mean of its segment's other rows."""
    error = 0.0
    for members in (labels == label for label in np.unique(labels[is_held])):
        seen, held = members & ~is_held, members & is_held
        seen = seen if seen.any() else ~is_held
        guess = np.average(outcome[seen], axis=0, weights=weighted.take(case_weights, seen))
        squares = (outcome[held] - guess) ** 2
        error += float((squares if case_weights is None else case_weights[held] @ squares).sum())
    return error
