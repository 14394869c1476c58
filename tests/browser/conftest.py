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


@pytest.fixture(scope="session")
def browser(chromium):
    with Browser("chrome", options=[chromium_options()], percy_run=False) as running:
        yield running


@pytest.fixture
def page(browser, app, start_app, tmp_path):
    """A new tab that remembers nothing.

    Asking for start_app makes its servers outlive the page, which may still be calling them.
    """
    driver = browser.driver
    blank = driver.current_window_handle
    driver.switch_to.new_window("tab")
    try:
        downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        page = Page(browser, tmp_path)
        page.resize(1366, 768)
        page.visit(app.link)
        yield page
        assert [log for log in browser.get_logs() if page.is_fault(log["message"])] == []
    finally:
        for tab in set(driver.window_handles) - {blank}:
            driver.switch_to.window(tab)
            driver.close()
        driver.switch_to.window(blank)
        stored = {"origin": app.link.rstrip("/"), "storageTypes": "local_storage"}
        driver.execute_cdp_cmd("Storage.clearDataForOrigin", stored)
        driver.execute_cdp_cmd("Network.clearBrowserCookies", {})
        # Reading the log empties it.
        browser.get_logs()
