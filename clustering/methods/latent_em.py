"""Expectation and maximisation for latent classes, from a given start and on sparse answers.

StepMix takes the same rounds, but spends most of each on checking and encoding its input.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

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


def improved(patterns: Patterns, start: Estimate, rounds: int, tolerance: float) -> Estimate:
    estimate, by_answer = start, patterns.given.T
    likelihood = -np.inf
    for _ in range(rounds):
        # With each class's scores together, the sums over classes are several times quicker.
        scores = np.ascontiguousarray((patterns.given @ np.log(estimate.chances)).T)
        scores += np.log(estimate.shares)[:, None]
        highest = scores.max(axis=0)
        odds = np.exp(scores - highest)
        totals = odds.sum(axis=0)
        members = odds * (patterns.shares / totals)
        before, likelihood = likelihood, float(patterns.shares @ (highest + np.log(totals)))
        shares = members.sum(axis=1).clip(LEAST_CHANCE)
        estimate = Estimate(shares, patterns.chances(by_answer @ members.T), likelihood)
        if abs(likelihood - before) < tolerance:
            break
    return estimate
