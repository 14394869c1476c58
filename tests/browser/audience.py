"""A presenter and touch phones in one room, each a browser with cookies of its own."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from dash.testing.browser import Browser

from scripts.chromium import chromium_options
from tests.browser.page import Page

CENTRE = """
arguments[0].scrollIntoView({block: 'nearest'});
const {x, y, width, height} = arguments[0].getBoundingClientRect();
return {x: x + width / 2, y: y + height / 2};
"""


class Phone(Page):
    def __init__(self, browser, folder):
        super().__init__(browser, folder)
        size = {"width": 360, "height": 720, "deviceScaleFactor": 1, "mobile": True}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def tap(self, selector):
        self.wait(lambda: self.find(selector).is_displayed())
        finger = self.js(CENTRE, self.find(selector))
        for kind, fingers in (("touchStart", [finger]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": fingers}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", touch)

    def set_online(self, is_online):
        self.server_may_vanish = True
        self.driver.set_network_conditions(offline=not is_online, latency=0, throughput=-1)


@dataclass
class Audience:
    presenter: Page
    phones: list[Phone]  # they have opened nothing yet
    link: str  # to join by
    private_link: str


@contextmanager
def audience_of(app, folder, phones=2):
    """`app` was started as a room. The presenter has opened its private link."""
    private_link = next(line.strip() for line in app.process.stdout if line.startswith("http"))
    with ExitStack() as stack:

        def opened(kind):
            options = chromium_options()
            # A test's proxy signs its own certificate.
            options.accept_insecure_certs = True
            browser = Browser(
                "chrome", options=[options], download_path=str(folder), percy_run=False
            )
            return kind(stack.enter_context(browser), folder)

        presenter, joining = opened(Page), [opened(Phone) for _ in range(phones)]
        presenter.resize(1280, 720)
        presenter.visit(private_link)
        yield Audience(presenter, joining, app.link, private_link)
        for page in (presenter, *joining):
            assert [log for log in page.browser.get_logs() if page.is_fault(log["message"])] == []
