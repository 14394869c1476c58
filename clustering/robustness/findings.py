"""All the checks on one result, gathered for the page, the command line and the report."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.jobs import Waiter
from commensura.clustering.base.wording import percent
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.scores import SCORED_ROWS
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.controls import Controls, controls_job
from commensura.clustering.robustness.firmness import Firmness, firmness_job, levers_job
from commensura.clustering.robustness.groups import Groups, groups_job
from commensura.clustering.robustness.noise import STABLE, Noise, noise_job
from commensura.clustering.robustness.scalers import EveryScaler, scalers_job
from commensura.clustering.robustness.verdict import blame, lever, lopsided, survival

ONE_SEGMENT = "There is only one segment to test, so nobody can move. Ask for more."


@dataclass(frozen=True)
class Findings:
    """Each part is worked out when it is first read."""

    study: Study
    now: Segmentation
    ranges: Ranges
    wait_for: Waiter

    @property
    def firmness(self) -> Firmness:
        return self.wait_for(firmness_job(self.study, self.now, self.ranges))

    @property
    def levers(self) -> dict[str, float]:
        return self.wait_for(levers_job(self.study, self.now, self.ranges))

    @property
    def controls(self) -> Controls:
        return self.wait_for(controls_job(self.study, self.now))

    @property
    def groups(self) -> Groups:
        return self.wait_for(groups_job(self.study, self.now))

    @property
    def scalers(self) -> EveryScaler:
        return self.wait_for(scalers_job(self.study, self.now))

    @property
    def noise(self) -> Noise:
        return self.wait_for(noise_job(self.study, self.now))

    @property
    def ignores_weights(self) -> bool:
        return self.now.space.problem.method.ignores_weights

    @property
    def overlaps(self) -> dict[int, float]:
        """Across rulers. A method that ignores them would always pass, so it faces resampling."""
        overlaps = self.noise.stability if self.ignores_weights else self.firmness.jaccard
        return {n: overlaps.get(n, 0.0) for n in self.now.sizes if n not in self.now.aside}

    @property
    def survives(self) -> dict[int, bool]:
        """For the segments that were not set aside."""
        return {number: overlap >= STABLE for number, overlap in self.overlaps.items()}

    @property
    def headline(self) -> str:
        rest = " Those set aside are not counted." * bool(self.now.aside)
        if self.ignores_weights:
            return f"{survival(self.survives, 'a resampling of the rows')}.{rest}"
        survivors = survival(self.survives, "the rulers you could defend")
        return f"{survivors}: {percent(self.firmness.firm_share())} of customers are firm.{rest}"

    @property
    def reasons(self) -> list[str]:
        groups = self.groups.sentence
        if warning := lopsided({number: self.now.sizes[number] for number in self.survives}):
            return [warning, groups]
        if self.ignores_weights:
            return [groups, "This method ignores weights, so they are no test of it."]
        return [groups, lever(self.levers, len(self.now.shares))]

    @property
    def verdict(self) -> list[str]:
        return [self.headline, *self.reasons] if self.now.is_divided else [ONE_SEGMENT]

    @property
    def moves(self) -> dict[str, list[float]]:
        """The share of customers moved in each run, by what was changed."""
        own = self.now.recipe.scaler
        return {
            "weights": self.firmness.moved[own],
            "scaler": [share for name, share in self.scalers.moved.items() if name != own],
            "seed": self.noise.by_seed,
            "rows": self.noise.by_resampling,
        }

    @property
    def typical_moves(self) -> dict[str, float]:
        return {cause: float(np.median(shares)) for cause, shares in self.moves.items()}

    @property
    def blame(self) -> str:
        return blame(self.typical_moves)

    @property
    def controls_sampling(self) -> list[str]:
        notes = []
        if len(self.now.space.problem.free_rows) > SCORED_ROWS:
            notes.append(
                f"Silhouettes and the search for groups use a sample of {SCORED_ROWS:,} rows."
            )
        if self.now.aside:
            notes.append("The controls and the search for groups leave out those set aside.")
        return notes

    @property
    def noise_sampling(self) -> list[str]:
        rows = self.noise.resampled_rows
        is_sampled = rows < len(self.now.partition.labels)
        return [f"Each resample has {rows:,} rows, which overstates its noise."] * is_sampled

    @property
    def sampling(self) -> list[str]:
        return self.controls_sampling + self.noise_sampling

    def completed(self) -> "Findings":
        """With every part worked out now."""
        _ = self.verdict, self.moves, self.groups, self.controls, self.levers
        return self
