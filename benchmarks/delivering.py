"""What each document costs, from segments that are already found and nothing else."""

import time
from collections.abc import Callable
from statistics import median

from benchmarks.report import header, milliseconds, row
from benchmarks.tables import K, synthetic
from commensura.clustering.base.jobs import Job
from commensura.clustering.exporting.deck import deck_pptx
from commensura.clustering.exporting.report import report_html
from commensura.clustering.exporting.typing_search import typing_job
from commensura.clustering.exporting.typing_tool import typing_tool_xlsx
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_table
from commensura.clustering.tables.table import Table

ROWS = 100_000
RUNS = 3

Maker = Callable[[Study, Analysis], bytes]


def typing_tool(study: Study, analysis: Analysis) -> bytes:
    rules = typing_job(study, study.compare(analysis).now).result()
    return typing_tool_xlsx(study, analysis, rules.asking(None))


MAKERS: dict[str, Maker] = {
    "Report": lambda study, analysis: report_html(study, analysis, Job.result).encode(),
    "Deck": lambda study, analysis: deck_pptx(study, analysis, Job.result),
    "Typing tool": typing_tool,
}


def table_of(rows: int) -> Table:
    return read_table(synthetic(rows).to_csv(index=False).encode(), "synthetic.csv")


def seconds(make: Maker, table: Table, k: int) -> float:
    """On a new study, so that no document profits from another's work."""
    study = Study(table)
    analysis = analysis_for(study, None, Choices(k=k))
    study.compare(analysis)
    start = time.perf_counter()
    make(study, analysis)
    return time.perf_counter() - start


def run() -> None:
    # Each library is loaded on first use.
    for make in MAKERS.values():
        seconds(make, table_of(500), 2)
    header("Rows", "k", *MAKERS, "Deck over report", "Target")
    table = table_of(ROWS)
    for k in (3, K, 20):
        taken = {
            name: median(seconds(make, table, k) for _ in range(RUNS))
            for name, make in MAKERS.items()
        }
        ratio = taken["Deck"] / taken["Report"]
        row(f"{ROWS:,}", k, *map(milliseconds, taken.values()), f"{ratio:.2f}", "at most 1")
