"""Re-clustering across rows, variables and k, on tables that nothing was tuned to."""

from benchmarks import report
from benchmarks.engine import compared
from benchmarks.tables import as_csv, unfamiliar
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_table

KS = (2, 6, 20)
# A million rows by 200 would be past the limit on a file's size.
SHAPES = [
    (rows, variables) for rows in (500, 10_000, 100_000, 1_000_000) for variables in (3, 30, 200)
][:-1]


def run() -> None:
    report.header("Rows x variables", *(f"k = {k}" for k in KS))
    for rows, variables in SHAPES:
        study = Study(read_table(as_csv(unfamiliar(rows, variables)), "table"))
        positions = 5 if rows * variables < 1e6 else 3 if rows * variables < 1e7 else 1
        found = [compared(study, study.default_recipe().but(k=k), 1, positions) for k in KS]
        cells = (
            f"{report.milliseconds(c.ours)}, "
            f"{c.theirs / c.ours:.{int(c.theirs < 10 * c.ours)}f}x, {c.excess.mean():+.2%}"
            for c in found
        )
        report.row(f"{rows:,} x {variables}", *cells)
