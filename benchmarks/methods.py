"""Every method's step time, and a whole `fit --out` on a million rows."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import report
from benchmarks.processes import timed
from benchmarks.tables import SIZES, K, as_csv, synthetic, synthetic_study
from clustering.methods import METHODS

WEIGHTS = (1.0, 1.1, 1.2, 1.3)
OUTCOME = "v8"


def step_seconds(method: str, rows: int) -> float:
    """A new weight. A method that ignores weights would only read its cache, so it fits afresh."""
    study, recipe = synthetic_study(rows, "overlapping")
    recipe = (
        recipe.directed_at(OUTCOME) if METHODS[method].is_directed else recipe.but(method=method)
    )
    space, seconds = study.space(recipe), []
    for weight in WEIGHTS:
        problem = space.problem.reseeded(0) if METHODS[method].ignores_weights else space.problem
        start = perf_counter()
        problem.partition(space.weights(recipe.times({"v1": weight})), K)
        seconds.append(perf_counter() - start)
    return median(seconds[1:])


def run() -> None:
    report.header(
        "Method",
        *(f"{rows:,} rows" for rows in SIZES[:-1]),
        "`fit --out`, a million rows",
        "Its peak memory",
    )
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(as_csv(synthetic(SIZES[-1])))
        for name, method in METHODS.items():
            steps = [report.milliseconds(step_seconds(name, rows)) for rows in SIZES[:-1]]
            options = ["--method", name, "-k", str(K), *["--target", OUTCOME] * method.is_directed]
            cost = timed("launcher.py", "fit", str(path), *options, "--out", f"{folder}/out.csv")
            report.row(name, *steps, f"{cost.seconds:.1f} s", f"{cost.megabytes:,.0f} MB")
