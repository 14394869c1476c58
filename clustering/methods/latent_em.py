"""StepMix's EM, from a given start and on sparse answers.

Its own emission encodes the table afresh in every round, and copies it once for each answer.
"""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from stepmix import StepMix
from stepmix.emission.categorical import Multinoulli

from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.methods.latent_classes import GAP, LEAST_CHANCE


@dataclass(frozen=True, eq=False)
class Patterns:
    """The different ways in which the questions were answered."""

    codes: Labels  # (patterns, items)
    shares: Floats  # of the respondents
    answers: Indices  # how many each item has

    @cached_property
    def starts(self) -> Indices:
        return np.cumsum(self.answers) - self.answers

    @cached_property
    def given(self) -> csr_array:
        """(patterns, every item's answers): 1 where it was given. A gap has no entry."""
        is_given = self.codes != GAP
        ends = np.concatenate([[0], np.cumsum(is_given.sum(axis=1))])
        places = (self.codes + self.starts.astype(np.int32))[is_given]
        shape = (len(self.codes), int(self.answers.sum()))
        return csr_array((np.ones(len(places)), places, ends), shape=shape)

    def chances(self, counts: Floats) -> Floats:
        """Counts (answers, classes) as shares within each item."""
        counts = counts + np.finfo(float).tiny
        totals = np.add.reduceat(counts, self.starts).repeat(self.answers, axis=0)
        return np.asarray((counts / totals).clip(LEAST_CHANCE))


@dataclass(frozen=True, eq=False)
class Estimate:
    shares: Floats  # (classes,)
    chances: Floats  # (every item's answers, classes)
    likelihood: float = -np.inf  # the mean of its log, for one respondent


class _SparseAnswers(Multinoulli):  # type: ignore[misc]
    def __init__(self, patterns: Patterns, chances: Floats) -> None:
        super().__init__(n_components=chances.shape[1])
        self._patterns, self._by_answer = patterns, patterns.given.T
        self.parameters["pis"] = chances

    def m_step(self, _: Floats, resp: Floats) -> None:
        self.parameters["pis"] = self._patterns.chances(self._by_answer @ resp)

    def log_likelihood(self, _: Floats) -> Floats:
        # With each class's scores together, the sums over classes are several times quicker.
        return np.asfortranarray(self._patterns.given @ np.log(self.parameters["pis"]))


class _Started(StepMix):  # type: ignore[misc]
    def _initialize_parameters(self, *_: Any) -> None:
        """`improved` has set them."""


def improved(patterns: Patterns, start: Estimate, rounds: int, tolerance: float) -> Estimate:
    model = _Started(len(start.shares), max_iter=rounds, abs_tol=tolerance, progress_bar=0)
    model.weights_, model._mm = start.shares, _SparseAnswers(patterns, start.chances)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(patterns.codes[:, :1], sample_weight=patterns.shares)
    chances = model.get_parameters()["measurement"]["pis"]
    return Estimate(model.weights_, chances, float(model.lower_bound_))
