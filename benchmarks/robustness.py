"""Firmness beside a loop over scikit-learn, and what background work costs a drag."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.request import Request, urlopen

from selenium.webdriver import Chrome, Keys
from sklearn.cluster import KMeans

from benchmarks import page, report
from benchmarks.tables import SHAPES, as_csv, synthetic, synthetic_study
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.robustness.firmness import draws_of, firmness_job
from scripts.chromium import obtain

ROWS = 100_000
DRAGS = 5


def firmness(shape: str) -> None:
    study, recipe = synthetic_study(ROWS, shape)
    now, start = study.segment(recipe), perf_counter()
    firmness_job(study, now, Ranges()).result()
    ours, start = perf_counter() - start, perf_counter()
    for draw in draws_of(recipe, Ranges()):
        weighted = now.space.coordinates.T * now.space.weights(draw)
        KMeans(recipe.k, n_init=10, random_state=0).fit(weighted)
    theirs = perf_counter() - start
    report.row(f"{ROWS:,} {shape}", f"{theirs:.1f} s", f"{ours:.2f} s", f"{theirs / ours:.0f}x")


@contextmanager
def another_page_working(browser: Chrome) -> Iterator[None]:
    """It asks for one result after another, and never pauses for the drag."""
    place = browser.execute_script("return JSON.parse(sessionStorage.commensura).shown")
    address, stop = browser.current_url + "api/work", threading.Event()

    def keep_asking() -> None:
        for seed in count(1):
            place["state"]["analysis"]["recipe"]["seed"] = seed
            question = {key: place[key] for key in ("table", "state")}
            body = json.dumps(question | {"wanted": [["card", "noise"]]}).encode()
            request = Request(address, body, {"Content-Type": "application/json"})
            while "drawn" not in json.load(urlopen(request))["parts"][0]:
                if stop.is_set():
                    return

    thread = threading.Thread(target=keep_asking)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def answers(path: Path, beside: str) -> int:
    with page.opened(path, with_background=beside == "own") as browser:
        page.watch(browser)
        if beside == "other":
            with another_page_working(browser):
                sleep(1)
                return page.count_drag(browser, "[role=slider]")[0]
        if beside == "own":
            # A new recipe sets the work going again, and leaves no answer in the cache.
            browser.find_elements("css selector", "[role=slider]")[1].send_keys(Keys.ARROW_LEFT)
            sleep(0.5)
        return page.count_drag(browser, "[role=slider]")[0]


def run() -> None:
    report.header("100 draws", "A loop over ten starts", "Commensura", "Ratio")
    for shape in SHAPES:
        firmness(shape)
    obtain()
    report.header("Answers in a 2 s drag", "No work", "This page’s work", "Another page’s work")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows in (10_000, ROWS):
            path.write_bytes(as_csv(synthetic(rows)))
            runs = [[answers(path, each) for each in ("", "own", "other")] for _ in range(DRAGS)]
            alone, *rest = map(median, zip(*runs, strict=True))
            report.row(f"{rows:,} rows", alone, *(f"{each} ({each / alone:.0%})" for each in rest))
