"""Every method's step time, and a whole `fit --out` on a million rows."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import report
from benchmarks.processes import timed
from benchmarks.tables import SIZES, K, as_csv, synthetic, synthetic_study
from commensura.clustering.base.jobs import Job
from commensura.clustering.methods import METHODS
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.findings import Findings

WEIGHTS = (1.0, 1.1, 1.2, 1.3)
OUTCOME = "v8"


def _study_and_recipe(method: str, rows: int) -> tuple[Study, Recipe]:
    study, recipe = synthetic_study(rows, "overlapping")
    is_directed = METHODS[method].is_directed
    return study, recipe.directed_at(OUTCOME) if is_directed else recipe.but(method=method)


def step_seconds(method: str, rows: int) -> float:
    """A new weight. A method that ignores weights would only read its cache, so it fits afresh."""
    study, recipe = _study_and_recipe(method, rows)
    space, seconds = study.space(recipe), []
    for weight in WEIGHTS:
        problem = space.problem.reseeded(0) if METHODS[method].ignores_weights else space.problem
        start = perf_counter()
        problem.partition(space.weights(recipe.times({"v1": weight})), K)
        seconds.append(perf_counter() - start)
    return median(seconds[1:])


def verdict_seconds(method: str) -> float:
    study, recipe = _study_and_recipe(method, SIZES[1])
    start = perf_counter()
    assert Findings(study, study.segment(recipe), Ranges(), Job.result).verdict
    return perf_counter() - start


def run() -> None:
    report.header(
        "Method",
        *(f"{rows:,} rows" for rows in SIZES[:-1]),
        f"The verdict, {SIZES[1]:,} rows",
        "`fit --out`, a million rows",
        "Its peak memory",
    )
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(as_csv(synthetic(SIZES[-1])))
        for name, method in METHODS.items():
            steps = [report.milliseconds(step_seconds(name, rows)) for rows in SIZES[:-1]]
            options = ["--method", name, "-k", str(K), *["--target", OUTCOME] * method.is_directed]
            cost = timed("app.py", "fit", str(path), *options, "--out", f"{folder}/out.csv")
            report.row(
                name,
                *steps,
                f"{verdict_seconds(name):.1f} s",
                f"{cost.seconds:.1f} s",
                f"{cost.megabytes:,.0f} MB",
            )
