"""What five formulas and a filter add to a fit of a million rows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import report
from benchmarks.processes import timed
from benchmarks.tables import K, as_csv, synthetic
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe_file import recipe_text
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.options import Derived, Filter, Reading

RUNS = 5
WRITTEN, TARGET = "`fit --out`", 0.3
FORMULAS = {
    "total": "v1 + v2 + v3 + v4 + v5 + v6",
    "mean": "(v7 + v8) / 2",
    "ratio": "v1 / (ABS(v2) + 100)",
    "size": "LN(1 + ABS(total))",
    "band": "CASE WHEN v3 < -100 THEN 'low' WHEN v3 < 100 THEN 'mid' WHEN v3 >= 100 THEN 'top' END",
}
PREPARED = Reading(
    derived=tuple(Derived(name=name, formula=formula) for name, formula in FORMULAS.items()),
    filters=(Filter(condition="total > -900 AND v8 < 450"),),
)


def _in_process(data: bytes, analysis: Analysis) -> float:
    start = perf_counter()
    Source(data, "table.csv", analysis.reading).study(analysis.reading).segment(analysis.recipe)
    return perf_counter() - start


def _command(folder: Path, options: tuple[str, ...], analysis: Analysis) -> float:
    (folder / "recipe.json").write_text(recipe_text(analysis), encoding="utf-8")
    file, recipe = str(folder / "table.csv"), str(folder / "recipe.json")
    return timed("app.py", "fit", file, "--recipe", recipe, *options).seconds


def run(rows: int = 1_000_000, runs: int = RUNS, only_written: bool = False) -> None:
    """Both fits use the file's eight variables, so that only the preparing differs."""
    data = as_csv(synthetic(rows))
    recipe = Source(data, "table.csv").study(Reading()).default_recipe().but(k=K)
    plain = Analysis(recipe=recipe, baseline=recipe)
    report.header(
        f"{rows:,} rows, median of {runs}", "Plain", "Five formulas and a filter", "Added", "Target"
    )
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "table.csv").write_bytes(data)
        ways: dict[str, Callable[[Analysis], float]] = {
            "Read and segment, in one process": partial(_in_process, data),
            "`fit`": partial(_command, folder, ()),
            WRITTEN: partial(_command, folder, ("--out", str(folder / "out.csv"))),
        }
        for title in [WRITTEN] if only_written else ways:
            fit = ways[title]
            pairs = [(fit(plain), fit(plain.but(reading=PREPARED))) for _ in range(runs)]
            without, with_them = map(median, zip(*pairs, strict=True))
            added = f"{with_them / without - 1:+.0%}"
            target = f"at most {TARGET:+.0%}" if title == WRITTEN else ""
            report.row(title, f"{without:.2f} s", f"{with_them:.2f} s", added, target)
