"""Fitted latent classes: how likely each answer is in each class."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from commensura.clustering.base.arrays import Floats, Labels
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.methods.likeliest import Likeliest

GAP = 255
LEAST_CHANCE = 1e-15  # as StepMix has it
LogChance = Annotated[float, Field(ge=-1000, le=0)]


def answer_codes(values: Floats, cuts: Floats) -> Labels:
    """How many of the cuts each value is above, or GAP."""
    codes = np.searchsorted(cuts, values).astype(np.uint8)
    codes[np.isnan(values)] = GAP
    return codes


class Item(Frozen):
    """One question. A value gives the answer of the first cut that it does not pass."""

    cuts: tuple[float, ...] = Field(max_length=GAP - 1)
    log_chances: tuple[tuple[LogChance, ...], ...]  # (classes, answers)
    is_banded: bool = Field(default=False, exclude_if=lambda is_banded: not is_banded)

    @cached_property
    def _by_code(self) -> Floats:
        """A gap adds nothing to any class."""
        table = np.zeros((len(self.log_chances), GAP + 1))
        table[:, : len(self.cuts) + 1] = self.log_chances
        return table

    @property
    def answers_given(self) -> int:
        """Without any level that nobody in the fit had."""
        return int((np.max(self.log_chances, axis=0) > np.log(2 * LEAST_CHANCE)).sum())

    def scores(self, values: Floats) -> Floats:
        """(classes, rows)"""
        return self._by_code.take(answer_codes(values, np.array(self.cuts)), axis=1)


class Classes(Likeliest):
    """Reads answers (items, rows), in which NaN is a gap."""

    kind: Literal["classes"] = "classes"
    log_shares: tuple[LogChance, ...] = Field(min_length=1, max_length=255)
    items: tuple[Item, ...] = Field(min_length=1)

    def scores(self, inputs: Floats) -> Floats:
        scores = np.empty((self.labels_used, inputs.shape[1]))
        scores[:] = np.array(self.log_shares)[:, None]
        for item, values in zip(self.items, inputs, strict=True):
            scores += item.scores(values)
        return scores

    @property
    def parameters(self) -> int:
        free = sum(max(0, item.answers_given - 1) for item in self.items)
        return self.labels_used * (free + 1) - 1

    @property
    def labels_used(self) -> int:
        return len(self.log_shares)

    def fits(self, items: int, labels: int) -> bool:
        return (
            len(self.items) == items
            and self.labels_used <= labels
            and all(
                [len(line) for line in item.log_chances] == [len(item.cuts) + 1] * self.labels_used
                and all(low < high for low, high in pairwise(item.cuts))
                for item in self.items
            )
        )
