"""The measures of `page` on other tables, and under a group's slider."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd
from selenium.webdriver import Chrome

from benchmarks import page, report
from benchmarks.tables import as_csv, public_studies, synthetic
from scripts.chromium import obtain

TEXTBOOK_UP_TO = 100_000
PUBLIC = ("wholesale.csv", "marketing_campaign.csv", "bank-full.csv")


def group_the_first_four(browser: Chrome) -> None:
    """Their slider is then the first on the page."""
    for control in ("#weights-menu summary", "#new-group"):
        browser.find_element("css selector", control).click()
    for box in browser.find_elements("css selector", "#group-members input")[:4]:
        box.click()
    browser.find_element("id", "save-group").click()
    page.wait_for(browser, "return !document.getElementById('group-editor').open")
    page.press(browser, "#pin")


def compare(name: str, frame: pd.DataFrame, path: Path, in_a_group: bool = False) -> None:
    path.write_bytes(as_csv(frame))
    theirs = ["not run"] * 2
    if len(frame) <= TEXTBOOK_UP_TO and not in_a_group:
        with page.textbook(path) as browser:
            step = median(page.steps(browser))
            # Only one drag, since it leaves the textbook app with minutes of work.
            answers = page.count_drag(browser, ".dash-slider-track").answers
        theirs = [report.milliseconds(step), str(answers)]
    with page.opened(path) as browser:
        if in_a_group:
            group_the_first_four(browser)
        page.watch(browser)
        steps = [page.our_step(browser, asks_ahead) for asks_ahead in (True, False)]
        drag = page.our_drag(browser)
    ours = " / ".join(map(report.milliseconds, steps))
    report.row(
        name, theirs[0], ours, f"{drag.answers} / {theirs[1]}", f"{drag.frames_a_second:.0f}"
    )


def run() -> None:
    obtain()
    steps = ("Textbook step", "Commensura step, answer waiting / not")
    report.header("Table", *steps, "Answers in a 2 s drag, ours / theirs", "Frames a second")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows in (500, 1_000_000):
            compare(f"{rows:,} overlapping", synthetic(rows), path)
        for rows in page.TARGETS:
            compare(f"{rows:,}, a group of four", synthetic(rows), path, in_a_group=True)
        for name, study, recipe in public_studies():
            if name in PUBLIC:
                frame = pd.DataFrame(
                    {v.column: study.table[v.column].values for v in recipe.in_use}
                )
                compare(name, frame.fillna(frame.median()), path)
