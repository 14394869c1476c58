"""Many people's weights: their median, the spread of their rates, and the ranges that hold them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.wording import amount, quoted
from commensura.clustering.recipes.operations import levelled
from commensura.clustering.recipes.ranges import WIDEST, Ranges
from commensura.clustering.recipes.recipe import Recipe, check_weight
from commensura.clustering.results.exchange import Rate, is_priced, quoted_rates
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.robustness.verdict import slider_label

MOST_OPINIONS = 1000
# A far-out opinion is past both a factor from the median, and robust sds in the logarithm.
FAR_FACTOR, FAR_SDS = 30, 3.5
SDS_IN_A_MAD = 1.4826
# The share of the opinions that each weight's range holds.
HELD_SHARE = 0.8

# Weights by slider. One that is not named stays as it is.
Opinion = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class RateSpread:
    slider: str
    label: str
    present: Rate
    unweighted: float  # what the scaler chose, with every weight at ×1
    amounts: Floats  # one for each opinion
    is_counted: Flags

    @property
    def low(self) -> float:
        return float(self.amounts[self.is_counted].min())

    @property
    def high(self) -> float:
        return float(self.amounts[self.is_counted].max())

    @property
    def median(self) -> float:
        """Between two middle rates it is their geometric mean, so that inverse rates agree."""
        return float(np.exp(np.median(np.log(self.amounts[self.is_counted]))))

    def written(self, rate: float) -> str:
        return f"{self.present.before}{amount(rate)}"

    def between(self, low: float, high: float) -> str:
        return " to ".join(dict.fromkeys(map(self.written, (low, high))))

    def __str__(self) -> str:
        spread = f"{self.between(self.low, self.high)} {self.present.after}"
        return f"{self.present.step} = {spread}, median {self.written(self.median)}"


@dataclass(frozen=True, eq=False)
class Opinions:
    now: Segmentation
    shifts: Floats  # (people, sliders): the logarithm of each weight over the present one

    @classmethod
    def of(cls, now: Segmentation, opinions: Sequence[Opinion]) -> "Opinions":
        check_weighable(now)
        if not 0 < len(opinions) <= MOST_OPINIONS:
            raise InputError(f"Give from 1 to {MOST_OPINIONS:,} opinions.")
        present = {name: now.recipe.weight_of(name) for name in now.recipe.sliders}
        if unknown := [name for each in opinions for name in each if name not in present]:
            raise InputError(f"{quoted(unknown[0])} is not a variable or a group in use.")
        weights = [list(map(check_weight, (present | dict(each)).values())) for each in opinions]
        shifts = np.log(weights) - np.log(list(present.values()))
        # A factor on every weight changes nothing, so it is no disagreement.
        if all(each.keys() == present.keys() for each in opinions):
            shifts -= np.median(shifts, axis=1, keepdims=True)
        return cls(now, shifts.round(12))

    def __len__(self) -> int:
        return len(self.shifts)

    @property
    def sliders(self) -> list[str]:
        return list(self.now.recipe.sliders)

    @cached_property
    def is_counted(self) -> Flags:
        """False for the few that are far out, which would otherwise decide every figure."""
        apart = np.abs(self.shifts - np.median(self.shifts, axis=0)).max(axis=1)
        fence = max(np.log(FAR_FACTOR), FAR_SDS * SDS_IN_A_MAD * float(np.median(apart)))
        return np.asarray(apart <= fence)

    @cached_property
    def _middle(self) -> Floats:
        return np.asarray(np.median(self.shifts[self.is_counted], axis=0))

    @property
    def median(self) -> Recipe:
        return self._shifted(self._middle)

    def recipe_of(self, person: int) -> Recipe:
        return self._shifted(self.shifts[person])

    def leaning_of(self, people: Sequence[int]) -> dict[str, float]:
        """For each slider, their median weight over everyone's."""
        shifts = np.median(self.shifts[list(people)], axis=0) - self._middle
        return dict(zip(self.sliders, np.exp(shifts).tolist(), strict=True))

    def _shifted(self, shifts: Floats) -> Recipe:
        return self.now.recipe.times(dict(zip(self.sliders, np.exp(shifts).tolist(), strict=True)))

    def ranges(self, ranges: Ranges) -> Ranges:
        """Around the median's weights. Only the scalers and draws of `ranges` are kept."""
        apart = np.abs(self.shifts[self.is_counted] - self._middle)
        reach = np.exp(np.quantile(apart, HELD_SHARE, axis=0, method="inverted_cdf"))
        factors = np.minimum(np.ceil(10 * reach - 1e-9) / 10, WIDEST).tolist()
        doubted = (each for each in zip(self.sliders, factors, strict=True) if each[1] > 1)
        return ranges.but(factor=1, factors=tuple(sorted(doubted)))

    def rates(self, reference: str) -> list[RateSpread]:
        """For every slider but the reference's own."""
        now, present = self.now, quoted_rates(self.now, reference)
        unweighted = quoted_rates(replace(now, recipe=levelled(now.recipe)), reference)
        is_own = [not is_priced(now, name, reference) for name in self.sliders]
        factors = np.exp(self.shifts - self.shifts[:, is_own])
        return [
            RateSpread(
                name,
                slider_label(now, name),
                present[name],
                unweighted[name].amount,
                present[name].amount * factors[:, at],
                self.is_counted,
            )
            for at, name in enumerate(self.sliders)
            if not is_own[at]
        ]


def check_weighable(now: Segmentation) -> None:
    if now.space.problem.method.ignores_weights:
        raise InputError("This method ignores weights, so opinions on them would change nothing.")
    if len(now.recipe.sliders) < 2:
        raise InputError("An opinion weighs one variable against another. Switch a second on.")
    if not now.is_divided:
        raise InputError("With one segment, no weight moves anybody. Ask for two or more.")
