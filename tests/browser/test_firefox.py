import os
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from selenium import webdriver

from tests.browser.page import Page
from tests.examples import blobs, bytes_of

pytestmark = pytest.mark.firefox


@pytest.fixture
def firefox(app, tmp_path):
    options, program = webdriver.FirefoxOptions(), Path(os.environ["FIREFOX"])
    options.binary_location = str(program)
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    # A build from conda-forge keeps its libraries in its own prefix.
    libraries = {"LD_LIBRARY_PATH": str(program.parents[2] / "lib")}
    service = webdriver.FirefoxService(env=os.environ | libraries)
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1366, 860)
        find = lambda selector: driver.find_elements("css selector", selector)  # noqa: E731
        yield Page(SimpleNamespace(driver=driver, find_elements=find), tmp_path)


def test_open_upload_drag_and_export(firefox, app):
    firefox.visit(app.link)
    assert firefox.stage("rows") == 1500
    firefox.upload(bytes_of(blobs(400)))
    firefox.wait(lambda: firefox.stage("rows") == 400)
    firefox.drag("a", 80)
    assert firefox.moved > 0
    saved = firefox.export("csv", "customers-segments.csv")
    firefox.wait(lambda: saved.stat().st_size and not list(saved.parent.glob("*.part")))
    exported = pd.read_csv(saved)
    assert (len(exported), (exported["moved"] == "yes").sum()) == (400, firefox.moved)
