"""Finds Chromium and its driver for the tests and benchmarks, and obtains them where missing."""

import os
import shutil
import sys

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ChromeOptions
from selenium.webdriver.common.selenium_manager import SeleniumManager

from scripts.debian import install, is_root

QUIET = (
    "--headless=new --disable-gpu --disable-quic --no-first-run --disable-sync "
    "--disable-background-networking --disable-component-update"
)


def obtain() -> None:
    """Sets the two variables that dash.testing and Selenium read. Exits if there is no browser."""
    browser, driver = _installed() or _from_debian() or _from_selenium()
    os.environ.update(DASH_TEST_CHROMEPATH=browser, SE_CHROMEDRIVER=driver)


def chromium_options() -> ChromeOptions:
    options = ChromeOptions()
    options.binary_location = os.environ.get("DASH_TEST_CHROMEPATH", "")
    for argument in [*QUIET.split(), "--no-sandbox"] if is_root() else QUIET.split():
        options.add_argument(argument)
    return options


def _installed() -> tuple[str, str] | None:
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    browser = os.environ.get("DASH_TEST_CHROMEPATH") or next(on_path, None)
    driver = os.environ.get("SE_CHROMEDRIVER") or shutil.which("chromedriver")
    return (browser, driver) if browser and driver else None


def _from_debian() -> tuple[str, str] | None:
    return _installed() if install("chromium", "chromium-driver") else None


def _from_selenium() -> tuple[str, str]:
    print("Asking Selenium Manager for Chrome and its driver", file=sys.stderr)
    try:
        paths = SeleniumManager().binary_paths(["--browser", "chrome", "--avoid-stats"])
    except WebDriverException as error:
        raise SystemExit(
            f"The browser tests need Chromium and its driver, and neither could be had: {error}"
            "Install them, or name them in DASH_TEST_CHROMEPATH and SE_CHROMEDRIVER."
        ) from None
    return paths["browser_path"], paths["driver_path"]
