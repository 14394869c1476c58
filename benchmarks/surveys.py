"""What case weights add to a drag: re-clustering, matching to the baseline and counting movers."""

from statistics import median
from time import perf_counter

import numpy as np

from benchmarks import report
from benchmarks.tables import SEED, K, as_csv, synthetic
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_table
from commensura.clustering.tables.reading.options import Reading

SIZES = (10_000, 100_000)
RUNS = 5
POSITIONS = 21
# The sd of the logarithm of the weights. Kish's effective size is then about 70% of the rows.
UNEVENNESS = 0.6


def _drag(data: bytes, columns: list[str], reading: Reading) -> float:
    """Seconds a position, on a new study, so that no answer is remembered."""
    study = Study(read_table(data, "survey.csv", reading))
    baseline = study.default_recipe(columns).but(k=K)
    analysis = Analysis(reading=reading, recipe=baseline, baseline=baseline)
    study.compare(analysis)
    dragged = [
        analysis.but(recipe=baseline.with_variable(columns[0], weight=weight))
        for weight in np.geomspace(0.5, 2.1, POSITIONS)
    ]
    start = perf_counter()
    for each in dragged:
        comparison = study.compare(each)
        _ = comparison.moved, comparison.moved_share, comparison.adjusted_rand
        _ = comparison.now.weighted_shares, comparison.now.shares
    return (perf_counter() - start) / POSITIONS


def run(sizes: tuple[int, ...] = SIZES) -> None:
    report.header("Rows", "A drag without case weights", "With them", "Added")
    for rows in sizes:
        frame = synthetic(rows)
        weights = np.random.default_rng(SEED).lognormal(0, UNEVENNESS, rows).round(4)
        data, columns = as_csv(frame.assign(stands_for=weights)), list(frame.columns)
        readings = Reading(), Reading(case_weight="stands_for")
        pairs = [[_drag(data, columns, each) for each in readings] for _ in range(RUNS)]
        without, with_them = map(median, zip(*pairs, strict=True))
        times = map(report.milliseconds, (without, with_them))
        report.row(f"{rows:,}", *times, f"{with_them / without - 1:+.0%}")
