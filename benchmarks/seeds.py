"""How many customers two seeds disagree on, under the methods that summarise a large table.

python -m benchmarks.seeds PATH/bank-full.csv
"""

import sys
from itertools import combinations

import numpy as np
import pandas as pd

from commensura.clustering.base.arrays import Floats
from commensura.clustering.methods import METHODS
from commensura.clustering.methods.problem import Problem
from commensura.clustering.results.comparison import moved_between

ROWS, SEEDS, K = 8000, 4, 4
COMPARED = ("ward", "average", "complete", "kmedoids", "som")


def tables(bank_file: str) -> dict[str, Floats]:
    bank, luck = pd.read_csv(bank_file, sep=";").select_dtypes("number"), np.random.default_rng(0)
    noise, centres = luck.normal(size=(ROWS, 5)), 1.6 * luck.normal(size=(5, 5))
    return {
        "bank-full.csv, some rows": bank.sample(ROWS, random_state=0).to_numpy(float),
        "bank-full.csv": bank.to_numpy(float),
        "synthetic groups": noise + centres[luck.integers(5, size=ROWS)],
        "synthetic crowd": luck.lognormal(0, 0.6, (ROWS, 3)),
    }


def disagreement(values: Floats, method: str) -> float:
    coordinates = np.ascontiguousarray(((values - values.mean(axis=0)) / values.std(axis=0)).T)
    problems = (Problem(METHODS[method], coordinates, seed) for seed in range(SEEDS))
    found = [each.solve(np.ones(len(coordinates)), K).labels + np.uint8(1) for each in problems]
    return float(np.mean([moved_between(*pair) for pair in combinations(found, 2)])) / len(values)


if __name__ == "__main__":
    for name, values in tables(sys.argv[1]).items():
        print(name, *(f"{each} {disagreement(values, each):.0%}" for each in COMPARED), sep=" | ")
