"""A Gaussian mixture with full covariances, by scikit-learn."""

import warnings
from functools import partial
from typing import Any

import numpy as np

from commensura.clustering.base.arrays import Floats, sampled
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Note
from commensura.clustering.methods.partition import sampling_remark
from commensura.clustering.methods.problem import Problem
from commensura.clustering.methods.rule_solver import RuleSolver
from commensura.clustering.methods.rules import Gaussian, Gaussians, Rule

FITTED_ROWS = 20_000
SEARCHED_ROWS = 3000
STARTS = 6
FINAL_TOLERANCE = 1e-4
# In squared standard deviations. It keeps a segment from collapsing onto a few rows.
LEAST_VARIANCE = 1e-3
# A value that more of the rows share than this counts as a band, in sds for each further share.
USUAL_SHARE, BAND = 0.2, 5
# Each segment has a covariance for every pair of dimensions.
MOST_DIMS = 100


class MixtureSolver(RuleSolver):
    """Fitted in standard units, so that neither a weight nor a scaler can reach its start."""

    def __init__(self, problem: Problem) -> None:
        if len(problem.coordinates) > MOST_DIMS:
            raise InputError(
                f"A mixture takes up to {MOST_DIMS} variables and category levels, and "
                f"{len(problem.coordinates)} are on. Switch some off."
            )
        super().__init__(problem, lambda k: _fit(problem, k))


def _likeliest(points: Floats, k: int, seed: int) -> Any:
    """The best of several starts on some of the points, finished on all of them.

    k-means cuts across long, parallel groups, so one start sees only the thinnest direction.
    """
    from sklearn.exceptions import ConvergenceWarning

    from commensura.clustering.methods.mixture_em import Mixture

    mixture = partial(Mixture, k, reg_covar=LEAST_VARIANCE, random_state=seed)
    points = np.asfortranarray(points)
    few = np.asfortranarray(points[sampled(len(points), SEARCHED_ROWS, seed)])
    variances, axes = np.linalg.eigh(few.T @ few / len(few))
    thinnest = axes[:, np.argmax(variances > LEAST_VARIANCE)]
    along = (few @ thinnest * np.sign(thinnest.sum() or 1))[:, None]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        across = mixture().fit(along)
        slices = across.predict_proba(along) + 1e-9
        means = slices.T @ few / slices.sum(axis=0)[:, None]
        spreads = [np.atleast_2d(np.cov(few.T, aweights=each, bias=True)) for each in slices.T]
        precisions = np.linalg.inv(np.array(spreads) + LEAST_VARIANCE * np.eye(len(thinnest)))
        sliced = mixture(
            weights_init=across.weights_,
            means_init=means,
            precisions_init=(precisions + precisions.mT) / 2,
        )
        best = max(
            (each.fit(few) for each in (mixture(n_init=STARTS), sliced)),
            key=lambda each: each.lower_bound_,
        )
        return best.set_params(warm_start=True, tol=FINAL_TOLERANCE).fit(points)


def _least_variance(line: Floats) -> float:
    """Or else a segment would collapse onto the zeros of one column, or onto one level."""
    commonest = np.unique(line, return_counts=True)[1].max() / len(line)
    return float(max(LEAST_VARIANCE, (BAND * max(0, commonest - USUAL_SHARE)) ** 2 / 12))


def _fit(problem: Problem, k: int) -> tuple[Rule, Note | None]:
    rows = problem.sample_in_proportion(FITTED_ROWS)
    # scikit-learn has one floor for every variance, so a variable's own is set by its unit.
    floors = np.array([_least_variance(line[rows]) for line in problem.coordinates])
    units = problem.standard_units * np.sqrt(floors / LEAST_VARIANCE)
    model = _likeliest(
        (problem.coordinates[:, rows].T - problem.means) / units, k, problem.short_seed
    )
    parts = [
        Gaussian(
            offset=np.log(share) + np.log(np.diag(root)).sum(),
            mean=(problem.means + units * mean).tolist(),
            whitener=(root.T / units).tolist(),
        )
        for share, mean, root in zip(
            model.weights_, model.means_, model.precisions_cholesky_, strict=True
        )
    ]
    remark = sampling_remark(len(rows), problem.rows, Code.SAMPLED_MIXTURE)
    return Gaussians(parts=tuple(parts)), remark
