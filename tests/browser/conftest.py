import subprocess
import sys
from pathlib import Path

import pytest
from dash.testing.browser import Browser

from scripts.chromium import chromium_options, obtain
from tests.browser.page import Page

ROOT = Path(__file__).parents[2]


class App:
    """`python app.py`, as a user starts it."""

    def __init__(self, *arguments):
        command = [sys.executable, "app.py", "--no-browser", "--port", "0", *arguments]
        self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        self.link = next(
            (line.strip() for line in self.process.stdout if line.startswith("http")), ""
        )
        assert self.link, "The app ended before it printed its link."

    def stop(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="session")
def app():
    running = App()
    yield running
    running.stop()


@pytest.fixture
def start_app():
    started = []
    yield lambda *arguments: started.append(App(*arguments)) or started[-1]
    for each in started:
        if each.process.returncode is None:
            each.stop()


@pytest.fixture(scope="session")
def chromium():
    try:
        obtain()
    except SystemExit as reason:
        pytest.fail(str(reason))


@pytest.fixture
def page(chromium, app, start_app, tmp_path):
    """Asking for start_app makes its servers outlive the page, which may still be calling them."""
    options = [chromium_options()]
    with Browser(
        "chrome", options=options, download_path=str(tmp_path), percy_run=False
    ) as browser:
        page = Page(browser, tmp_path)
        page.resize(1366, 768)
        page.visit(app.link)
        yield page
        assert [log for log in browser.get_logs() if page.is_fault(log["message"])] == []
