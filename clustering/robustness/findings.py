"""All the checks on one result, gathered for the page, the command line and the report."""

from dataclasses import dataclass

import numpy as np

from clustering.jobs import Waiter
from clustering.robustness.controls import Controls, controls_job
from clustering.robustness.firmness import Firmness, firmness_job, levers_job
from clustering.robustness.latitude import Latitude
from clustering.robustness.noise import Noise, noise_job
from clustering.robustness.scalers import EveryScaler, scalers_job
from clustering.robustness.verdict import blame, verdict
from clustering.segmentation import Segmentation
from clustering.study import Study


@dataclass(frozen=True)
class Findings:
    """Each part is worked out when it is first read."""

    study: Study
    now: Segmentation
    latitude: Latitude
    wait_for: Waiter

    @property
    def firmness(self) -> Firmness:
        return self.wait_for(firmness_job(self.study, self.now, self.latitude))

    @property
    def levers(self) -> dict[str, float]:
        return self.wait_for(levers_job(self.study, self.now, self.latitude))

    @property
    def controls(self) -> Controls:
        return self.wait_for(controls_job(self.study, self.now))

    @property
    def scalers(self) -> EveryScaler:
        return self.wait_for(scalers_job(self.study, self.now))

    @property
    def noise(self) -> Noise:
        return self.wait_for(noise_job(self.study, self.now))

    @property
    def verdict(self) -> list[str]:
        return verdict(self.firmness, self.levers, self.controls, self.now.space.problem.method)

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
        rows = self.controls.rows
        is_sampled = rows < len(self.now.space.problem.free_rows)
        return [f"Silhouettes and controls use a sample of {rows:,} rows."] * is_sampled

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
        _ = self.verdict, self.moves
        return self
