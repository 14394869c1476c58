"""Works the page in Chromium, and photographs it once it is still."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any

from PIL import Image
from selenium.common import WebDriverException
from selenium.webdriver import Chrome, Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from scripts.chromium import chromium_options

PATIENCE = 90  # seconds
SETTLED = "[data-testid=stage][data-settled=true]"
UNFINISHED = "[aria-busy=true], .chart:empty"
IS_ON_SHOW = "return !arguments[0].closest('[hidden], details:not([open])')"
LIGHT = {"name": "prefers-color-scheme", "value": "light"}
MARGIN = 8


def named(label: str) -> str:
    """A selector for the control with this accessible name."""
    return f'[aria-label="{label}"]'


class Camera:
    def __init__(self, browser: Chrome, folder: Path) -> None:
        self.browser = browser
        self.folder = folder  # for uploads and downloads
        self.script: Callable[..., Any] = browser.execute_script

    def wait(self, what: str, condition: Callable[[], Any]) -> Any:
        """Errors are tried again, because Dash replaces a card when its work is done."""
        waiting = WebDriverWait(self.browser, PATIENCE, 0.03, [WebDriverException])
        return waiting.until(lambda _: condition(), f"Waited in vain for {what}")

    def find(self, selector: str) -> WebElement:
        self.wait(selector, lambda: self.browser.find_element("css selector", selector))
        return self.browser.find_element("css selector", selector)

    def expect(self, selector: str, words: str) -> None:
        """Stops the scene unless the page says what the manual quotes."""
        self.wait(f"“{words}” in {selector}", lambda: words in self.find(selector).text)

    def settle(self) -> None:
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        self.find(SETTLED)

    def click(self, *selectors: str) -> None:
        def press(selector: str) -> bool:
            self.browser.find_element("css selector", selector).click()
            return True

        for selector in selectors:
            self.wait(f"a click on {selector}", partial(press, selector))
            self.settle()

    def choose(self, selector: str, value: str) -> None:
        self.find(f'{selector} option[value="{value}"]')
        Select(self.find(selector)).select_by_value(value)
        self.settle()

    def type(self, selector: str, text: str) -> None:
        box = self.find(selector)
        self.script("arguments[0].focus(); arguments[0].select()", box)
        box.send_keys(text, Keys.TAB)
        self.settle()

    def open_tab(self, tab: str) -> None:
        self.click(f"[data-tab={tab}]")
        self.finish()

    def upload(self, path: Path) -> None:
        self.find("input[type=file]").send_keys(str(path))
        self.expect("header", path.name)

    def mouse(self, kind: str, x: float, y: float, is_down: bool = False) -> None:
        buttons = {"button": "left", "buttons": int(is_down), "clickCount": 1}
        event = {"type": kind, "x": x, "y": y} | buttons
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def finish(self) -> None:
        """A card says that it is done just before it is drawn, and its charts come after that."""

        def is_finished() -> bool:
            parts = self.browser.find_elements("css selector", UNFINISHED)
            return not any(self.script(IS_ON_SHOW, each) for each in parts)

        for _ in range(2):
            self.wait("the cards", is_finished)
            self.settle()

    def frame(self) -> Image.Image:
        return Image.open(BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")

    def still(self, *selectors: str) -> Image.Image:
        """The window, or the box around these parts, with no caret, hover or message."""
        self.finish()
        self.script("document.activeElement.blur(); document.querySelector('#dismiss')?.click()")
        self.mouse("mouseMoved", 0, 0)
        if selectors:
            self.script("arguments[0].scrollIntoView({block: 'center'})", self.find(selectors[0]))
        picture = self.frame()
        for _ in range(PATIENCE):
            sleep(0.5)
            before, picture = picture, self.frame()
            if picture == before:
                break
        return picture.crop(self._around(selectors)) if selectors else picture

    def box(self, selector: str) -> dict[str, float]:
        return dict(self.script("return arguments[0].getBoundingClientRect()", self.find(selector)))

    def _around(self, selectors: tuple[str, ...]) -> tuple[float, float, float, float]:
        boxes = [self.box(each) for each in selectors]
        left, top = (min(each[side] for each in boxes) - MARGIN for side in ("left", "top"))
        right, bottom = (max(each[side] for each in boxes) + MARGIN for side in ("right", "bottom"))
        return left, top, right, bottom


@contextmanager
def opened(link: str, width: int = 1280, height: int = 720) -> Iterator[Camera]:
    """A browser that remembers nothing, in the light theme."""
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height}
    with TemporaryDirectory() as folder, Chrome(options=chromium_options()) as browser:
        commands: dict[str, dict[str, Any]] = {
            "Emulation.setDeviceMetricsOverride": size,
            "Emulation.setScrollbarsHidden": {"hidden": True},
            "Emulation.setEmulatedMedia": {"features": [LIGHT]},
            "Browser.setDownloadBehavior": {"behavior": "allow", "downloadPath": folder},
        }
        for command, settings in commands.items():
            browser.execute_cdp_cmd(command, settings)
        browser.get(link)
        camera = Camera(browser, Path(folder))
        camera.settle()
        yield camera
