"""The figures that a lesson quotes, all read from a result."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.wording import amount, listed, percent
from commensura.clustering.explaining.outcome import Explained, explained_job
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.comparison import Comparison, adjusted_rand, overlap_of
from commensura.clustering.results.exchange import choose_reference, exchange_rates
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.controls import Controls, controls_job
from commensura.clustering.robustness.firmness import Firmness, firmness_job

# Few, because the table of controls follows a drag.
CONTROL_COPIES = 3


@dataclass(frozen=True)
class Facts:
    study: Study
    comparison: Comparison
    rounds: int = 0  # of k-means, where a step shows it working
    turn: int = 0  # the half-round that is shown

    @property
    def now(self) -> Segmentation:
        return self.comparison.now

    @property
    def is_last_turn(self) -> bool:
        return self.turn == 2 * self.rounds - 1

    def under(self, recipe: Recipe) -> "Facts":
        result = self.study.segment(recipe)
        return Facts(self.study, Comparison.of(result, result))

    @property
    def before(self) -> "Facts":
        return self.under(self.comparison.baseline.recipe)

    @property
    def rows(self) -> str:
        return f"{self.study.table.rows:,}"

    @property
    def k(self) -> int:
        return self.now.recipe.k

    @property
    def moved(self) -> str:
        return f"{self.comparison.moved:,}"

    @property
    def movers(self) -> str:
        """By name, for a tiny table."""
        has_moved = self.now.segments != self.comparison.baseline.segments
        return listed(np.compress(has_moved, self.names).tolist()) if has_moved.any() else ""

    @property
    def smallest(self) -> int:
        return min(self.now.sizes.values())

    @property
    def objective(self) -> str:
        return amount(self.now.partition.objective)

    @property
    def names(self) -> list[str]:
        return list(self.study.table.columns[0].cells.to_pylist())

    @property
    def groups(self) -> str:
        """Such as “A and B against C and D”."""
        members = (
            np.compress(self.now.segments == number, self.names) for number in self.now.numbers
        )
        return " against ".join(sorted(listed(each.tolist()) for each in members))

    @property
    def controls(self) -> Controls:
        return controls_job(self.study, self.now, CONTROL_COPIES).result()

    @property
    def firmness(self) -> Firmness:
        return firmness_job(self.study, self.now, Ranges()).result()

    @property
    def explained(self) -> Explained:
        return explained_job(self.study, self.now).result()

    def values(self, column: str) -> Floats:
        return self.study.table[column].values

    def span(self, column: str) -> float:
        return float(np.ptp(self.values(column)))

    def weight(self, column: str) -> str:
        return amount(self.now.recipe.variable(column).weight)

    def share(self, column: str, decimals: int = 0) -> str:
        return percent(self.now.shares[column], decimals)

    def rate(self, column: str, reference: str = "") -> float:
        """With no reference, in the one that the sliders' own rates are in."""
        return exchange_rates(self.now, choose_reference(self.now, reference))[column]

    def distance(self, first: str, second: str) -> float:
        return self.now.distance(self.names.index(first), self.names.index(second))

    @property
    def nearest_to_first(self) -> str:
        return min(self.names[1:], key=lambda name: self.distance(self.names[0], name))

    def against(self, column: str) -> Indices:
        """Rows by [level of a known category, segment number], both from 1."""
        return overlap_of((self.values(column) + 1).astype(np.uint8), self.now.segments)

    def agreement(self, column: str) -> float:
        return round(adjusted_rand(self.against(column)), 2) + 0.0
