"""How well a model-based method fits, and the number of segments that BIC favours."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Progress, Steps
from commensura.clustering.base.limits import MOST_SEGMENTS
from commensura.clustering.methods.likeliest import Likeliest
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rules import Rule
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study

USUAL_MOST = 8


@dataclass(frozen=True)
class Likelihood:
    log_likelihood: float
    bic: float


def likelihood_of(result: Segmentation) -> Likelihood | None:
    """Of the rows that are not set aside. None unless the method is a mixture."""
    return _likelihood(result.space.problem.rest, result.partition.rule)


def _likelihood(problem: Problem, rule: Rule | None) -> Likelihood | None:
    if not isinstance(rule, Likeliest):
        return None
    by_row = rule.log_likelihoods(problem.rule_inputs)
    total = problem.rows * float(weighted.mean(by_row, problem.case_weights))
    return Likelihood(total, -2 * total + rule.parameters * float(np.log(problem.rows)))


def likelihoods_job(study: Study, now: Segmentation) -> Job[dict[int, Likelihood]]:
    """At each k, for the same variables."""
    if not isinstance(now.partition.rule, Likeliest):
        raise InputError("BIC needs a method with a likelihood: latent or mixture.")
    most = min(max(USUAL_MOST, now.recipe.k + 2), MOST_SEGMENTS, now.space.problem.most_groups)
    return study.jobs.get(_likelihoods, study, now.recipe.geometry(), most, light=True)


def _likelihoods(study: Study, recipe: Recipe, most: int) -> Steps[dict[int, Likelihood]]:
    space, found = study.space(recipe), {}
    for k in range(recipe.k, most + 1):
        yield Progress("Fitting each number of segments", k - recipe.k, most + 1 - recipe.k)
        rule = space.problem.solve(space.weights(recipe), k).rule
        if likelihood := _likelihood(space.problem.rest, rule):
            found[k] = likelihood
    return found


def favoured(likelihoods: dict[int, Likelihood]) -> int:
    return min(likelihoods, key=lambda k: likelihoods[k].bic)
