"""The longest waits, each beside its rival and its target. It takes about five minutes.

The earlier code is the folder that COMMENSURA_EARLIER names, or else a commit of this clone.
"""

import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import commands, preparing, report
from benchmarks.processes import ROOT
from benchmarks.tables import K, as_csv, synthetic, unfamiliar

EARLIER_COMMIT = "09872a4"
RUNS = 5
# The earlier code gets another run only while all its runs would fit in this.
EARLIER_SECONDS = 65
TARGET = 0.2


def _earlier_code(folder: Path) -> Path:
    if given := os.environ.get("COMMENSURA_EARLIER"):
        return Path(given)
    archive = subprocess.check_output(["git", "archive", EARLIER_COMMIT], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder / "earlier", filter="data")
    return folder / "earlier"


def _verdict_seconds(earlier: Path | None, *case: object) -> float:
    """In a process of its own, with the one thread for libraries that both commands set."""
    settings = {"OMP_NUM_THREADS": "1"} | ({"PYTHONPATH": str(earlier)} if earlier else {})
    script = Path(__file__).with_name("one_verdict.py")
    command = [sys.executable, "-P", script, "earlier" if earlier else "now", *case]
    return float(subprocess.check_output(list(map(str, command)), env=os.environ | settings))


def verdicts(folder: Path, rows: int, runs: int) -> None:
    earlier, path = _earlier_code(folder), folder / "verdict.csv"
    cases = {
        f"A mixture, {rows:,} x 8, k = {K}": (synthetic(rows), "mixture", K),
        f"k-means, {rows:,} x 200, k = 4": (unfamiliar(rows, 200), "kmeans", 4),
    }
    report.header("The whole verdict", "Earlier code", "Now", "Share of that", "Target")
    for title, (table, *choices) in cases.items():
        path.write_bytes(as_csv(table))
        theirs, ours = list[float](), list[float]()
        for _ in range(runs):
            if sum(theirs) + max(theirs, default=0) <= EARLIER_SECONDS:
                theirs.append(_verdict_seconds(earlier, path, *choices))
            ours.append(_verdict_seconds(None, path, *choices))
        cells = (f"{median(each):.1f} s (median of {len(each)})" for each in (theirs, ours))
        report.row(title, *cells, f"{median(ours) / median(theirs):.0%}", f"at most {TARGET:.0%}")


def run(rows: int = 10_000, written_rows: int = 1_000_000, runs: int = RUNS) -> None:
    start = perf_counter()
    with TemporaryDirectory() as name:
        folder = Path(name)
        verdicts(folder, rows, runs)
        (folder / f"{written_rows}.csv").write_bytes(as_csv(synthetic(written_rows)))
        commands.against_the_script(folder, (written_rows,), runs)
    preparing.run(written_rows, runs, only_written=True)
    print(f"\nThis took {perf_counter() - start:.0f} s.")
