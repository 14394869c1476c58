"""The page in Chromium beside the textbook app, driven by real key and mouse events.

Commensura asks for answers ahead of the hand, and those count once they are painted. Each drag and
each series of steps starts with nothing cached, in the browser or on the server.
"""

import json
import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

from selenium.webdriver import Chrome, Keys
from selenium.webdriver.support.wait import WebDriverWait
from websocket import create_connection

from benchmarks import report
from benchmarks.processes import ROOT
from benchmarks.tables import K, as_csv, synthetic
from scripts.chromium import chromium_options, obtain

# By rows: the answers painted in a drag, and how many times quicker a step is than the textbook's.
TARGETS = {10_000: (90, 7), 100_000: (80, 50)}
DRAGS = 5
DRAG_SECONDS = 2.0
MOUSE_REPORTS_A_SECOND = 125
STEPS = 15
BETWEEN_STEPS = 0.3
SLIDER = "[role=slider]"
UNUSED_WEIGHTS = (1 + n / 1000 for n in count(1))
# A page that is hidden asks for no background work.
NO_BACKGROUND = "Object.defineProperty(document, 'hidden', {value: true})"
TEXTBOOK_DRAWN = "return document.querySelector('.js-plotly-plot')?.data?.length > 0"
SETTLED = "return document.querySelector('[data-testid=stage]')?.dataset.settled == 'true'"


# From the share of the drag's time that has passed, to a share of the slider's length.
HandPath = Callable[[float], float]


class Drag(NamedTuple):
    answers: int  # painted between press and release
    frames_a_second: float
    behind: float  # the median of the positions between a painted answer and the hand


def sweep(time: float) -> float:
    """From ÷6 to ×6, at one speed."""
    return 0.14 + 0.72 * time


def there_and_back(time: float) -> float:
    """From ×1 to ×4 and back past the start to ÷6, speeding up and slowing down on each leg."""
    turn = 0.35
    start, end, part = (
        (0.5, 0.78, time / turn) if time < turn else (0.78, 0.14, (time - turn) / (1 - turn))
    )
    return start + (end - start) * (1 - math.cos(math.pi * part)) / 2


DRAGGED = (("two", sweep), ("overview", sweep), ("pairs", sweep), ("two", there_and_back))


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


def drag(browser: Chrome, track: dict[str, float], path: HandPath) -> None:
    """Like a real mouse, and unlike WebDriver's, it does not wait for the page."""
    address = browser.capabilities["goog:chromeOptions"]["debuggerAddress"]
    link = f"ws://{address}/devtools/page/{browser.current_window_handle}"
    moves = int(DRAG_SECONDS * MOUSE_REPORTS_A_SECOND)
    with closing(create_connection(link, suppress_origin=True)) as devtools:
        start = perf_counter()
        for n, kind in enumerate(["mousePressed", *["mouseMoved"] * moves, "mouseReleased"]):
            sleep(max(0.0, start + n / MOUSE_REPORTS_A_SECOND - perf_counter()))
            event = {
                "type": kind,
                "x": track["x"] + track["width"] * path(n / moves),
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


def steps(browser: Chrome) -> list[float]:
    """Seconds from each key press to the painted answer. Every position is a new one."""
    slider, seconds = browser.find_element("css selector", SLIDER), []
    for _ in range(1 + STEPS):
        browser.execute_script("probe.answers = []")
        slider.send_keys(Keys.ARROW_LEFT)
        sleep(BETWEEN_STEPS)
        wait_for(browser, "return probe.answers.length > 0")
        seconds.append(browser.execute_script("return probe.answers[0] - probe.keys.at(-1)") / 1000)
    return seconds[1:]  # the first is a warm-up


def count_drag(browser: Chrome, track: str = SLIDER, path: HandPath = sweep) -> Drag:
    browser.execute_script("Object.assign(probe, {released: 0, answers: [], behind: []})")
    drag(browser, browser.find_element("css selector", track).rect, path)
    wait_for(browser, "return probe.released")
    probe = browser.execute_script("return probe")
    answers, frames = (
        sum(0 < at - probe["pressed"] <= 1000 * DRAG_SECONDS for at in probe[name])
        for name in ("answers", "frames")
    )
    return Drag(answers, frames / DRAG_SECONDS, median(probe["behind"] or [0]))


@contextmanager
def opened(path: Path, mode: str = "two", with_background: bool = False) -> Iterator[Chrome]:
    """Background work is blocked unless asked for, or it would fill the cache before a drag."""
    with served("app.py", str(path), "--no-browser") as browser:
        if not with_background:
            browser.execute_script(NO_BACKGROUND)
        wait_for(browser, SETTLED)
        browser.find_element("id", "k").send_keys(Keys.CONTROL, "a", Keys.NULL, str(K), Keys.ENTER)
        press(browser, "#pin")
        press(browser, f"[data-value={mode}]")
        yield browser


def press(browser: Chrome, control: str) -> None:
    wait_for(browser, SETTLED)
    browser.find_element("css selector", control).click()
    wait_for(browser, SETTLED)


def start_afresh(browser: Chrome) -> None:
    """The first slider back at ×1, and the last at a new weight, for which nothing is cached."""
    boxes = browser.find_elements("css selector", "[data-on=true]:not([hidden]) [data-edit=weight]")
    for box, weight in ((boxes[-1], next(UNUSED_WEIGHTS)), (boxes[0], 1)):
        # More digits than the box shows, or text that it already had would send no edit.
        box.send_keys(Keys.CONTROL, "a", Keys.NULL, f"{weight:.4f}", Keys.ENTER)
        wait_for(browser, SETTLED)
    sleep(BETWEEN_STEPS)


def our_step(browser: Chrome, asks_ahead: bool = True) -> float:
    start_afresh(browser)
    browser.execute_script("probe.blocksAhead = !arguments[0]", asks_ahead)
    seconds = median(steps(browser))
    browser.execute_script("probe.blocksAhead = false")
    return seconds


def our_drag(browser: Chrome, path: HandPath = sweep) -> Drag:
    drags = []
    for _ in range(DRAGS):
        start_afresh(browser)
        drags.append(count_drag(browser, path=path))
    return Drag(*map(median, zip(*drags, strict=True)))


@contextmanager
def textbook(path: Path) -> Iterator[Chrome]:
    with served("-m", "benchmarks.textbook", str(path)) as browser:
        wait_for(browser, TEXTBOOK_DRAWN)
        watch(browser)
        yield browser


def against(figure: float, target: int, unit: str = "") -> str:
    return f"{target}{unit}, {'met' if figure >= target else 'missed'}"


def run() -> None:
    obtain()
    drag_rows: list[tuple[object, ...]] = []
    report.header("Rows", "Answer", "Textbook step", "Commensura step", "Ratio", "Target")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, (least_answers, least_ratio) in TARGETS.items():
            path.write_bytes(as_csv(synthetic(rows)))
            with textbook(path) as browser:
                theirs = median(steps(browser))
            with opened(path) as browser:
                watch(browser)
                for asks_ahead, words in ((True, "waiting"), (False, "not waiting")):
                    ours = our_step(browser, asks_ahead)
                    times, ratio = map(report.milliseconds, (theirs, ours)), theirs / ours
                    target = against(ratio, least_ratio, "x")
                    report.row(f"{rows:,}", words, *times, f"{ratio:.1f}x", target)
                for mode, hand in DRAGGED:
                    press(browser, f"[data-value={mode}]")
                    answers, frames, behind = our_drag(browser, hand)
                    named = (f"{rows:,}", mode, hand.__name__.replace("_", " "))
                    target = against(answers, least_answers)
                    drag_rows.append((*named, answers, target, f"{frames:.0f}", f"{behind:g}"))
    figures = ("Answers in a 2 s drag", "Target", "Frames a second", "Positions behind the hand")
    report.header("Rows", "View", "Path", *figures)
    for each in drag_rows:
        report.row(*each)
