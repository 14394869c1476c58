"""Suggestions beside the same fits by scikit-learn, and what a full shelf costs a drag."""

from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any
from unittest.mock import patch

import numpy as np
from selenium.webdriver import Keys
from sklearn.cluster import KMeans

from benchmarks import page, report
from benchmarks.tables import PUBLIC, as_csv, synthetic_study, unfamiliar
from commensura.clustering.base.arrays import Floats
from commensura.clustering.choosing.candidates import suggested, surveyed
from commensura.clustering.choosing.suggesting import shortlist_job
from commensura.clustering.methods.partition import Partition
from commensura.clustering.methods.problem import Problem
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_file
from scripts.chromium import obtain

ROWS = 100_000
TIMED = 3
REAL_TABLES = (
    ("wholesale.csv", ""),
    ("marketing_campaign.csv", "Response"),
    ("bank-full.csv", "y"),
)


def arrival(study: Study, analysis: Analysis) -> tuple[float, float]:
    """Seconds until the suggestions are on the shelf, and until every figure is, as on the page."""
    study.segment(analysis.recipe)
    start = perf_counter()
    analysis = suggested(study, analysis, analysis.recipe)
    found = perf_counter() - start
    surveyed(study, analysis, suggest=False, each_segment=False)
    return found, perf_counter() - start


def by_scikit_learn(points: Floats, fits: Counter[tuple[int, int]]) -> float:
    """For fits counted by rows and k. The median of a few of each kind stands for all."""

    def one(rows: int, k: int, seed: int) -> float:
        luck = np.random.default_rng(seed)
        weighted = luck.permutation(points)[:rows] * 2 ** luck.uniform(-1, 1, points.shape[1])
        start = perf_counter()
        KMeans(k, n_init=10, random_state=seed).fit(weighted)
        return perf_counter() - start

    return sum(
        count * median(one(rows, k, seed) for seed in range(TIMED))
        for (rows, k), count in fits.items()
    )


def speed(rows: int = ROWS) -> None:
    study, recipe = synthetic_study(rows, "overlapping")
    analysis = Analysis(recipe=recipe, baseline=recipe)
    points = study.segment(recipe).space.coordinates.T
    fits: Counter[tuple[int, int]] = Counter()
    solve = Problem.solve

    def counting(problem: Problem, weights: Floats, k: int) -> Partition:
        fits[problem.rows, k] += 1
        return solve(problem, weights, k)

    with patch.object(Problem, "solve", counting):
        start = perf_counter()
        shelved = suggested(study, analysis, recipe)
        stages = [("Suggestions", perf_counter() - start, fits.copy())]
        surveyed(study, shelved, suggest=False, each_segment=False)
        stages.append(("With every figure", perf_counter() - start, fits))
    screened = shortlist_job(study, recipe, "").result().screened
    print(
        f"\n{rows:,} rows by 8 variables: {len(shelved.shelf)} of {screened} variations suggested."
    )
    report.header(
        "Stage", "Fits", "Commensura", "KMeans, on every row", "KMeans, on samples of our sizes"
    )
    for stage, ours, counted in stages:
        whole: Counter[tuple[int, int]] = Counter()
        for (_, k), count in counted.items():
            whole[rows, k] += count
        theirs = (by_scikit_learn(points, each) for each in (whole, counted))
        beside = (f"{each:,.0f} s, {each / ours:,.0f}x" for each in theirs)
        report.row(stage, f"{counted.total():,}", f"{ours:.1f} s", *beside)


def on_real_tables() -> None:
    report.header("Table", "Outcome", "Suggestions arrive", "Every figure")
    for name, outcome in REAL_TABLES if PUBLIC.exists() else ():
        study = Study(read_file(PUBLIC / name))
        seconds = arrival(study, analysis_for(study, None, Choices(outcome=outcome)))
        report.row(name, outcome or "None", *(f"{each:.1f} s" for each in seconds))


def drag_rate(path: Path, kept: int = 0, on_compare: bool = False, suggest: bool = False) -> int:
    """Answers painted in one drag of a fresh app, so that none comes from an earlier drag."""
    with page.opened(path, with_background=on_compare) as browser:
        for _ in range(kept):
            browser.find_elements("css selector", "[role=slider]")[1].send_keys(Keys.ARROW_RIGHT)
            browser.execute_script("document.querySelector('[data-edit=keep]').click()")
            page.wait_for(browser, page.SETTLED)
        if on_compare:
            browser.find_element("css selector", "[data-tab=compare]").click()
        page.watch(browser)
        if suggest:
            browser.find_element("id", "suggest").click()
            sleep(0.3)
        return page.count_drag(browser, "[role=slider]")[0]


def drags(rows: int = 10_000, runs: int = TIMED) -> None:
    obtain()
    report.header(f"A drag on {rows:,} rows by 30 variables", "Answers in 2 s")
    cases: dict[str, dict[str, Any]] = {
        "Explore, empty shelf": {},
        "Explore, 12 on the shelf": {"kept": 12},
        "Compare, at rest": {"on_compare": True},
        "Compare, while suggesting": {"on_compare": True, "suggest": True},
    }
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(as_csv(unfamiliar(rows, 30)))
        for name, case in cases.items():
            report.row(name, median(drag_rate(path, **case) for _ in range(runs)))


def run() -> None:
    speed()
    on_real_tables()
    drags()
