"""Reading a million rows by 20 columns beside pandas.read_csv, and from drop to first picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd

from benchmarks import report
from benchmarks.page import SETTLED, served, wait_for
from benchmarks.tables import SEED, synthetic
from commensura.clustering.tables.reading.files import read_file
from scripts.chromium import obtain

ROWS = 1_000_000
REPEATS = 3
LONGEST_FREEZE = """
window.freeze = 0;
let last = performance.now();
(function frame(now) {
  freeze = Math.max(freeze, now - last);
  last = now;
  requestAnimationFrame(frame);
})(last);
"""


def customer_like() -> pd.DataFrame:
    """An ID, twelve amounts, three counts, one with gaps, three categories and a date."""
    rng, frame = np.random.default_rng(SEED), synthetic(ROWS, "heavy-tailed", 12)
    frame.insert(0, "id", [f"C{row:07}" for row in range(ROWS)])
    for n in range(3):
        frame[f"count{n}"] = rng.poisson(3 + 10 * n, ROWS)
        frame[f"kind{n}"] = rng.choice(["Zürich", "Leeds", "Lyon", "NA", "Porto"][n:], ROWS)
    frame["count0"] = frame["count0"].astype("Int64").mask(rng.random(ROWS) < 0.02)
    return frame.assign(joined=np.datetime64("2015-01-01") + rng.integers(0, 3650, ROWS))


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)


def first_picture(path: Path) -> tuple[float, float]:
    """Seconds from picking the file, and the longest gap between two screen frames."""
    with served("app.py", "--no-browser") as browser:
        wait_for(browser, SETTLED)
        browser.execute_script(LONGEST_FREEZE)
        start = perf_counter()
        browser.find_element("id", "file").send_keys(str(path))
        wait_for(browser, f"{SETTLED} && document.querySelector('[data-rows=\"{ROWS}\"]')")
        return perf_counter() - start, browser.execute_script("return freeze") / 1000


def run() -> None:
    obtain()
    report.header(
        "File", "Size", "read_csv", "Commensura", "Ratio", "Drop to picture", "Longest freeze"
    )
    customers = customer_like()
    cases = (
        ("Numbers only", synthetic(ROWS, variables=20), ",", ".", "utf-8", None),
        ("Mixed columns", customers, ",", ".", "utf-8", None),
        ("Mixed, as German Excel saves it", customers, ";", ",", "cp1252", "%d.%m.%Y"),
    )
    with TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        for name, frame, sep, decimal, encoding, dates in cases:
            frame.to_csv(
                path, index=False, sep=sep, decimal=decimal, encoding=encoding, date_format=dates
            )
            theirs = seconds(
                partial(pd.read_csv, path, sep=sep, decimal=decimal, encoding=encoding)
            )
            ours = seconds(partial(read_file, path))
            whole, freeze = first_picture(path)
            times = (f"{theirs:.2f} s", f"{ours:.2f} s", f"{ours / theirs:.2f}", f"{whole:.1f} s")
            report.row(
                name, f"{path.stat().st_size / 1e6:.0f} MB", *times, report.milliseconds(freeze)
            )
