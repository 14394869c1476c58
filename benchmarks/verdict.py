"""What the verdict says of groups, on synthetic tables where the truth is known.

These families and seeds are held out: the evidence of groups was tuned on others.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.random import Generator

from benchmarks import report
from benchmarks.tables import as_csv
from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.jobs import Job
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.groups import Answer
from commensura.clustering.tables.reading.files import read_table

Family = Callable[[Generator, int], Any]

SEED = 90210
ROWS, TABLES = 600, 20
SIZES, COUNTS, REPEATS = (150, 500, 3000), (2, 3, 5, 8), 3
APART = (3, 4, 6)
SHARES = ((50, 50), (20,) * 5, (70, 20, 10), (85, 10, 5))


def _factor(rng: Generator, rows: int, columns: int, loading: float) -> Floats:
    own, shared = rng.normal(size=(rows, columns)), rng.normal(size=(rows, 1))
    return np.asarray(np.sqrt(1 - loading**2) * own + loading * shared)


def _yes_no(flags: Any) -> Any:
    return np.where(flags, "Yes", "No")


NO_GROUPS: dict[str, Family] = {
    "Independent normals": lambda rng, n: rng.normal(size=(n, 3)),
    "Normals, correlated at random": lambda rng, n: (
        rng.normal(size=(n, 7)) @ rng.normal(size=(7, 7))
    ),
    "Uniform in five variables": lambda rng, n: rng.random((n, 5)),
    "Uniform in a triangle": lambda rng, n: rng.dirichlet([1, 1, 1], n)[:, :2],
    "Independent log-normal": lambda rng, n: rng.lognormal(0, 1.3, (n, 5)),
    "Correlated log-normal": lambda rng, n: np.exp(0.75 * _factor(rng, n, 6, 0.6)),
    "Pareto": lambda rng, n: rng.pareto(2.5, (n, 3)),
    "Gamma": lambda rng, n: rng.gamma(2, size=(n, 2)),
    "Multivariate t": lambda rng, n: rng.normal(size=(n, 4)) / np.sqrt(rng.chisquare(3, (n, 1))),
    "Poisson counts": lambda rng, n: rng.poisson([2, 4, 9], (n, 3)),
    "Overdispersed counts": lambda rng, n: rng.poisson(3 * np.exp(0.7 * _factor(rng, n, 4, 0.7))),
    "Skewed ratings, 1 to 7": lambda rng, n: (
        (5.2 + 1.6 * _factor(rng, n, 8, 0.7)).round().clip(1, 7)
    ),
    "Zero-inflated log-normal": lambda rng, n: (
        rng.lognormal(3, 0.6, (n, 4)) * (rng.random((n, 4)) < 0.7)
    ),
    "Correlated, cut off at zero": lambda rng, n: _factor(rng, n, 5, 0.7).clip(0),
    "Independent yes/no": lambda rng, n: _yes_no(rng.random((n, 9)) < rng.uniform(0.15, 0.85, 9)),
    "One-factor yes/no": lambda rng, n: _yes_no(_factor(rng, n, 12, 0.75) > rng.normal(0, 0.5, 12)),
    "Uneven categories": lambda rng, n: rng.choice(list("abc"), (n, 5), p=[0.6, 0.3, 0.1]),
    "Normals and two flags": lambda rng, n: np.hstack(
        [rng.normal(size=(n, 3)), rng.random((n, 2)) < 0.3]
    ),
}


def _round_groups(
    shares: tuple[int, ...], apart: float, columns: int, rng: Generator, rows: int
) -> Floats:
    """All equally far apart, and turned at random."""
    members = rng.choice(len(shares), rows, p=np.divide(shares, 100))
    centres = np.linalg.qr(rng.normal(size=(columns, columns)))[0] * apart / np.sqrt(2)
    return np.asarray(centres[members] + rng.normal(size=(rows, columns)))


def _classes(count: int, items: int, agreement: float, rng: Generator, rows: int) -> Any:
    """Each class has its own usual answers, drawn at random."""
    usual = rng.random((count, items)) < 0.5
    return _yes_no(usual[rng.integers(count, size=rows)] == (rng.random((rows, items)) < agreement))


# Each with its rows and its number of groups.
PLANTED: dict[str, tuple[Family, int, int]] = {
    "85 / 10 / 5 at 4 sd, 4 variables": (partial(_round_groups, SHARES[-1], 4, 4), ROWS, 3),
    "85 / 10 / 5 at 4 sd, 8 variables": (partial(_round_groups, SHARES[-1], 4, 8), ROWS, 3),
    "85 / 10 / 5 at 4 sd, 6 variables": (partial(_round_groups, SHARES[-1], 4, 6), 2000, 3),
    "2 classes, 16 yes/no items, 85% typical": (partial(_classes, 2, 16, 0.85), 400, 2),
    "2 classes, 6 yes/no items, 75% typical": (partial(_classes, 2, 6, 0.75), 1000, 2),
    "3 classes, 12 yes/no items, 90% typical": (partial(_classes, 3, 12, 0.9), 1000, 3),
}


def _answers(name: str, family: Family, cases: Iterable[tuple[int, int]]) -> Counter[Answer]:
    """For a new table of each number of rows and k."""
    answers: Counter[Answer] = Counter()
    for case, (rows, k) in enumerate(cases):
        rng = np.random.default_rng([SEED, case, *name.encode()])
        frame = pd.DataFrame(family(rng, rows)).add_prefix("v")
        study = Study(read_table(as_csv(frame), "table"))
        now = study.segment(study.default_recipe(list(frame.columns)).but(k=k))
        answers[Findings(study, now, Ranges(), Job.result).groups.answer] += 1
    return answers


def run() -> None:
    kinds = get_args(Answer)
    titles = [kind.capitalize() for kind in kinds]
    report.header("No groups", *titles)
    total: Counter[Answer] = Counter()
    for name, family in NO_GROUPS.items():
        answers = _answers(name, family, list(product(SIZES, COUNTS)) * REPEATS)
        report.row(name, *(answers[kind] for kind in kinds))
        total += answers
    report.row("All", *(total[kind] for kind in kinds))
    report.header("Planted groups", "Rows", *titles)
    for name, (family, rows, k) in PLANTED.items():
        answers = _answers(name, family, [(rows, k)] * TABLES)
        report.row(name, f"{rows:,}", *(answers[kind] for kind in kinds))
    report.header("Groups’ shares (%)", *(f"Found at {each} sd" for each in APART))
    for shares in SHARES:
        name, cases = " / ".join(map(str, shares)), [(ROWS, len(shares))] * TABLES
        families = (partial(_round_groups, shares, each, 5) for each in APART)
        report.row(name, *(_answers(name, family, cases)["found"] for family in families))
