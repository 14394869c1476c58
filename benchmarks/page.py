"""The page in Chromium beside the textbook app, driven by real key and mouse events."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import pandas as pd
from selenium.webdriver import Chrome, Keys
from selenium.webdriver.support.wait import WebDriverWait
from websocket import create_connection

from benchmarks import report
from benchmarks.processes import ROOT
from benchmarks.tables import SIZES, K, as_csv, public_studies, synthetic
from scripts.chromium import chromium_options, obtain

SLIDER_RUNS = 3
DRAG_SECONDS = 2.0
MOUSE_REPORTS_A_SECOND = 125
STEPS = 9
TEXTBOOK_UP_TO = 100_000
# A page that is hidden asks for no background work.
NO_BACKGROUND = "Object.defineProperty(document, 'hidden', {value: true})"
TEXTBOOK_DRAWN = "return document.querySelector('.js-plotly-plot')?.data?.length > 0"
SETTLED = "return document.querySelector('[data-testid=stage]')?.dataset.settled == 'true'"


@dataclass(frozen=True)
class Figures:
    step: float  # seconds from a key press to the painted answer
    answers: int  # painted between press and release
    frames_a_second: float


@contextmanager
def started(*command: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """An app in its own process, and the link that it prints."""
    with subprocess.Popen(
        [sys.executable, *command], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as app:
        try:
            yield app, next(line for line in app.stdout or [] if line.startswith("http"))
        finally:
            app.kill()


@contextmanager
def running(*command: str) -> Iterator[str]:
    with started(*command) as (_, link):
        yield link


@contextmanager
def served(*command: str) -> Iterator[Chrome]:
    with running(*command) as link, Chrome(options=chromium_options()) as browser:
        size = {"width": 1366, "height": 768, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        browser.get(link)
        yield browser


def wait_for(browser: Chrome, script: str) -> None:
    WebDriverWait(browser, 900, 0.05).until(lambda _: browser.execute_script(script))


def drag(browser: Chrome, track: dict[str, float]) -> None:
    """From ÷6 to ×6. Like a real mouse, and unlike WebDriver's, it does not wait for the page."""
    address = browser.capabilities["goog:chromeOptions"]["debuggerAddress"]
    link = f"ws://{address}/devtools/page/{browser.current_window_handle}"
    moves = int(DRAG_SECONDS * MOUSE_REPORTS_A_SECOND)
    with closing(create_connection(link, suppress_origin=True)) as devtools:
        start = perf_counter()
        for n, kind in enumerate(["mousePressed", *["mouseMoved"] * moves, "mouseReleased"]):
            sleep(max(0.0, start + n / MOUSE_REPORTS_A_SECOND - perf_counter()))
            event = {
                "type": kind,
                "x": track["x"] + track["width"] * (0.14 + 0.72 * n / moves),
                "y": track["y"] + track["height"] / 2,
                "button": "left",
                "buttons": int(kind != "mouseReleased"),
                "clickCount": 1,
            }
            devtools.send(
                json.dumps({"id": n, "method": "Input.dispatchMouseEvent", "params": event})
            )
        for _ in range(moves + 2):
            devtools.recv()


def watch(browser: Chrome) -> None:
    sleep(2)
    browser.execute_script(Path(__file__).with_name("probe.js").read_text())


def measure(browser: Chrome, track: str) -> Figures:
    watch(browser)
    slider, steps = browser.find_element("css selector", "[role=slider]"), []
    # The first step is a warm-up. Every position is new, so nothing comes from a cache.
    for _ in range(STEPS + 1):
        browser.execute_script("probe.answers = []")
        slider.send_keys(Keys.ARROW_LEFT)
        sleep(0.3)
        wait_for(browser, "return probe.answers.length > 0")
        steps.append(browser.execute_script("return probe.answers[0] - probe.keys.at(-1)") / 1000)
    return Figures(median(steps[1:]), *count_drag(browser, track))


def count_drag(browser: Chrome, track: str) -> tuple[int, float]:
    """The answers painted, and the frames a second."""
    browser.execute_script("probe.released = 0")
    drag(browser, browser.find_element("css selector", track).rect)
    wait_for(browser, "return probe.released")
    probe = browser.execute_script("return probe")
    answers, frames = (
        sum(0 < at - probe["pressed"] <= 1000 * DRAG_SECONDS for at in probe[name])
        for name in ("answers", "frames")
    )
    return answers, frames / DRAG_SECONDS


@contextmanager
def opened(path: Path, mode: str = "two", with_background: bool = False) -> Iterator[Chrome]:
    """Background work is blocked unless asked for, or it would fill the cache ahead of the hand."""
    with served("app.py", str(path), "--no-browser") as browser:
        if not with_background:
            browser.execute_script(NO_BACKGROUND)
        wait_for(browser, SETTLED)
        browser.find_element("id", "k").send_keys(Keys.CONTROL, "a", Keys.NULL, str(K), Keys.ENTER)
        for control in ("#pin", f"[data-value={mode}]"):
            wait_for(browser, SETTLED)
            browser.find_element("css selector", control).click()
        wait_for(browser, SETTLED)
        yield browser


def commensura(path: Path, mode: str = "two") -> Figures:
    with opened(path, mode) as browser:
        return measure(browser, "[role=slider]")


def in_a_group(path: Path) -> Figures:
    """The first four variables under one slider, which is then the first on the page."""
    with opened(path) as browser:
        browser.find_element("id", "new-group").click()
        for box in browser.find_elements("css selector", "#group-members input")[:4]:
            box.click()
        browser.find_element("id", "save-group").click()
        wait_for(browser, "return !document.getElementById('group-editor').open")
        wait_for(browser, SETTLED)
        browser.find_element("id", "pin").click()
        wait_for(browser, SETTLED)
        return measure(browser, "[data-kind=group] [role=slider]")


def compare_sliders(rows: int, folder: str) -> None:
    path = Path(folder) / "table.csv"
    path.write_bytes(as_csv(synthetic(rows)))
    runs = [(commensura(path), in_a_group(path)) for _ in range(SLIDER_RUNS)]
    both = list(zip(*runs, strict=True))
    report.row(
        f"{rows:,}",
        *(report.milliseconds(median(run.step for run in each)) for each in both),
        " / ".join(f"{median(run.answers for run in each):.0f}" for each in both),
        " / ".join(f"{median(run.frames_a_second for run in each):.0f}" for each in both),
    )


def textbook(path: Path) -> Figures:
    with served("-m", "benchmarks.textbook", str(path)) as browser:
        wait_for(browser, TEXTBOOK_DRAWN)
        return measure(browser, ".dash-slider-track")


def compare(name: str, frame: pd.DataFrame, folder: str) -> None:
    path = Path(folder) / "table.csv"
    path.write_bytes(as_csv(frame))
    ours = commensura(path)
    theirs = textbook(path) if len(frame) <= TEXTBOOK_UP_TO else None
    report.row(
        name,
        report.milliseconds(theirs.step) if theirs else "not run",
        report.milliseconds(ours.step),
        f"{theirs.step / ours.step:.1f}x" if theirs else "",
        f"{ours.answers} / {theirs.answers}" if theirs else ours.answers,
        f"{ours.frames_a_second:.0f}",
    )


def run() -> None:
    obtain()
    drag = ("Answers in a 2 s drag, ours / theirs", "Frames a second")
    report.header("Table", "Textbook step", "Commensura step", "Ratio", *drag)
    with TemporaryDirectory() as folder:
        for rows in SIZES:
            compare(f"{rows:,} overlapping", synthetic(rows), folder)
        for name, study, recipe in public_studies():
            if name in ("wholesale.csv", "marketing_campaign.csv", "bank-full.csv"):
                frame = pd.DataFrame(
                    {v.column: study.table[v.column].values for v in recipe.in_use}
                )
                compare(name, frame.fillna(frame.median()), folder)
        counts = ("Answers in a 2 s drag, variable / group", "Frames a second")
        report.header("Rows", "A variable's step", "A group's step", *counts)
        for rows in (10_000, 100_000):
            compare_sliders(rows, folder)
        report.header("View, at 10,000 rows", "Step", "Answers in a 2 s drag", drag[1])
        path = Path(folder) / "table.csv"
        path.write_bytes(as_csv(synthetic(10_000)))
        for mode in ("overview", "pairs"):
            ours = commensura(path, mode)
            report.row(
                mode, report.milliseconds(ours.step), ours.answers, f"{ours.frames_a_second:.0f}"
            )
