"""What the mixtures share: a row takes the position of the likeliest part."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np

from commensura.clustering.base.arrays import Floats, Labels, in_steps
from commensura.clustering.base.frozen import Frozen


class Likeliest(Frozen):
    @abstractmethod
    def scores(self, inputs: Floats) -> Floats:
        """(parts, rows): the log of each part's share times its density, less `constant`."""

    @property
    def constant(self) -> float:
        return 0.0

    @property
    @abstractmethod
    def parameters(self) -> int:
        """How many were free in the fit."""

    def _in_steps(self, inputs: Floats) -> Iterator[Floats]:
        return (self.scores(inputs[:, rows]) for rows in in_steps(*inputs.shape))

    def label(self, inputs: Floats, weights: Floats) -> Labels:
        likeliest = [each.argmax(axis=0) for each in self._in_steps(inputs)]
        return np.concatenate(likeliest).astype(np.uint8)

    def probabilities(self, inputs: Floats) -> Floats:
        """(parts, rows)"""
        odds = (np.exp(each - each.max(axis=0)) for each in self._in_steps(inputs))
        return np.hstack([each / each.sum(axis=0) for each in odds])

    def log_likelihoods(self, inputs: Floats) -> Floats:
        """Of each row."""
        summed = [np.logaddexp.reduce(each) for each in self._in_steps(inputs)]
        return np.asarray(np.concatenate(summed) + self.constant)
