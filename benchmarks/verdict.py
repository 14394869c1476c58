"""How often the verdict speaks of groups, on synthetic tables where the truth is known."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from benchmarks import report
from benchmarks.tables import SEED, as_csv
from commensura.clustering.base.arrays import Floats
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.controls import controls_job
from commensura.clustering.tables.reading.files import read_table

ROWS = 600
TABLES = 20
APART = (3, 4, 6, 10)
SHARES = ((50, 50), (20,) * 5, (70, 20, 10), (85, 10, 5))


def _correlated(rng: Generator, rows: int = ROWS) -> Floats:
    return 0.6 * rng.normal(size=(rows, 4)) + 0.8 * rng.normal(size=(rows, 1))


NO_GROUPS: dict[str, Callable[[Generator], Any]] = {
    "Correlated normals": _correlated,
    "Uniform": lambda rng: rng.random((ROWS, 2)),
    "Log-normal": lambda rng: np.exp(_correlated(rng)),
    "Log-normal, 100 rows": lambda rng: np.exp(_correlated(rng, 100)),
    "Half zeros": lambda rng: rng.exponential(size=(ROWS, 3)) * rng.integers(2, size=(ROWS, 3)),
    "Counts": lambda rng: rng.poisson(1, (ROWS, 3)),
    "Ratings": lambda rng: _correlated(rng).round().clip(-2, 2),
    "Categories": lambda rng: rng.choice(list("abcd"), (ROWS, 3)),
}


def _groups(shares: tuple[int, ...], apart: float, rng: Generator) -> Floats:
    """Round groups in five variables, all equally far apart, and turned at random."""
    members = rng.choice(len(shares), ROWS, p=np.divide(shares, 100))
    centres = np.linalg.qr(rng.normal(size=(5, 5)))[0] * apart / np.sqrt(2)
    return np.asarray(centres[members] + rng.normal(size=(ROWS, 5)))


def _times_found(make: Callable[[Generator], Any], k: int) -> int:
    found = 0
    for seed in range(TABLES):
        frame = pd.DataFrame(make(np.random.default_rng([SEED + 2, seed]))).add_prefix("v")
        study = Study(read_table(as_csv(frame), "table"))
        now = study.segment(study.default_recipe(list(frame.columns)).but(k=k))
        controls = controls_job(study, now).result()
        found += controls.real.beats(controls.blob)
    return found


def run() -> None:
    report.header("Groups’ shares (%)", *(f"{each} sd apart" for each in APART))
    for shares in SHARES:
        found = (_times_found(partial(_groups, shares, each), len(shares)) for each in APART)
        report.row(" / ".join(map(str, shares)), *found)
    report.header("No groups", "k = 2", "k = 4")
    for name, make in NO_GROUPS.items():
        report.row(name, _times_found(make, 2), _times_found(make, 4))
