"""Writes the synthetic customer sample."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from commensura.sample_data import CUSTOMERS


@dataclass(frozen=True)
class LifeStage:
    customers: int
    age: tuple[float, float]  # mean and sd
    income: float
    children: tuple[float, ...]  # the chances of none, one, two and so on
    spend: float
    visits: float
    online: float


STAGES = (
    LifeStage(270, (25, 3.2), 23_000, (0.9, 0.1), 900, 5, 0.74),
    LifeStage(230, (33, 4.0), 58_000, (0.78, 0.18, 0.04), 2_300, 4, 0.70),
    LifeStage(310, (39, 4.8), 34_000, (0.04, 0.24, 0.42, 0.22, 0.08), 2_700, 9, 0.42),
    LifeStage(220, (47, 5.0), 78_000, (0.12, 0.26, 0.44, 0.18), 4_300, 7, 0.50),
    LifeStage(190, (59, 4.5), 56_000, (0.72, 0.22, 0.06), 3_100, 6, 0.28),
    LifeStage(280, (70, 5.2), 25_000, (0.96, 0.04), 1_500, 10, 0.12),
)


def draw(stage: LifeStage, rng: np.random.Generator) -> pd.DataFrame:
    n = stage.customers
    affluence = rng.normal(size=n)
    spend = stage.spend * np.exp(0.1 * affluence + rng.normal(0, 0.2, n))
    return pd.DataFrame(
        {
            "Income (£)": (stage.income * np.exp(0.15 * affluence)).round(-1).astype(int),
            "Age (years)": rng.normal(*stage.age, n).clip(18, 90).round().astype(int),
            "Children": rng.choice(len(stage.children), n, p=stage.children),
            "Yearly spend (£)": spend.round().astype(int),
            "Visits a month": 1 + rng.poisson(stage.visits - 1, n),
            "Bought online (%)": (100 * rng.beta(9 * stage.online, 9 * (1 - stage.online), n))
            .round()
            .astype(int),
            "Lives in": rng.choice(["City", "Town", "Village"], n, p=_places(stage)),
            "Loyalty card": np.where(rng.random(n) < stage.visits / 13, "Yes", "No"),
        }
    )


def _places(stage: LifeStage) -> list[float]:
    return [stage.online, 0.65 * (1 - stage.online), 0.35 * (1 - stage.online)]


if __name__ == "__main__":
    generator = np.random.default_rng(7)
    table = pd.concat(draw(stage, generator) for stage in STAGES).sample(frac=1, random_state=7)
    table.insert(0, "Customer ID", [f"SYN-{row:04}" for row in range(1, len(table) + 1)])
    table.to_csv(CUSTOMERS, index=False, lineterminator="\n")
