"""The page as a user works it."""

from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

# For each plot and axis: [label, pixel] of every tick, as they stand on the screen.
TICKS = """
return [...document.querySelectorAll('.plot')].map(plot => ['x', 'y'].map(axis =>
  [...plot.querySelectorAll(`.${axis}tick text`)].map(tick =>
    [tick.textContent, tick.getScreenCTM()[axis == 'x' ? 'e' : 'f']])))
"""
BUSY = """
return [...document.querySelectorAll('[aria-busy=true], .chart:empty')]
  .some(part => !part.closest('[hidden], details:not([open])'))
"""
PATIENCE = 90


class Page:
    def __init__(self, browser, folder):
        self.browser, self.driver, self.folder = browser, browser.driver, folder
        self.driver.implicitly_wait(0)
        self.js = self.driver.execute_script
        self.server_may_vanish = False

    def is_fault(self, log):
        # A restarted room's refusal of a script that was still on its way is plain text.
        outages = ("net::ERR", "Callback failed", "status of 403", "('text/plain')")
        return not (self.server_may_vanish and any(each in log for each in outages))

    def visit(self, link):
        self.driver.get(link)
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def wait(self, condition):
        """Dash rebuilds a card when its work is done, which can be in the middle of a look."""
        redrawn = [StaleElementReferenceException, NoSuchElementException]
        return WebDriverWait(self.driver, PATIENCE, 0.03, redrawn).until(lambda _: condition())

    def settle(self):
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        self.wait(lambda: self.all("[data-testid=stage][data-settled=true]"))

    def fill_cards(self):
        # A card says that it is done just before it is drawn, and its charts come after that.
        for _ in range(2):
            self.wait(lambda: not self.js(BUSY))
            self.settle()

    def open_tab(self, tab):
        self.click(f"[data-tab={tab}]")
        self.fill_cards()

    def all(self, selector):
        return self.browser.find_elements(selector)

    def find(self, selector):
        return self.wait(lambda: self.all(selector))[0]

    def labelled(self, label):
        return self.find(f'[aria-label="{label}"]')

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return self.js(script, selector)

    def stage(self, name):
        return int(self.find("[data-testid=stage]").get_attribute(f"data-{name}"))

    @property
    def moved(self):
        return int(self.find("[data-testid=moved]").text.split()[0].replace(",", ""))

    @property
    def sizes(self):
        return [int(text.replace(",", "")) for text in self.texts("#sizes .figure")]

    @property
    def message(self):
        return self.find("#message-text").text

    def click(self, selector):
        self.wait(lambda: self.find(selector).click() or True)
        self.settle()

    def choose(self, selector, value):
        Select(self.find(selector)).select_by_value(value)
        self.settle()

    def type(self, label, text):
        box = self.labelled(label)
        self.js("arguments[0].focus(); arguments[0].select()", box)
        box.send_keys(text, Keys.ENTER)
        self.settle()

    def value(self, label):
        return self.labelled(label).get_property("value")

    def upload(self, content, name="customers.csv"):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.find("input[type=file]").send_keys(str(path))
        self.settle()

    def mouse(self):
        return ActionChains(self.driver, duration=20)

    def drag(self, column, pixels):
        slider = self.labelled(f"Weight of {column}")
        self.mouse().click_and_hold(slider).move_by_offset(pixels, 0).release().perform()
        self.settle()

    def ticks(self):
        return self.js(TICKS)

    def from_file_menu(self, item):
        self.click("#files summary")
        self.click(item)

    def ask_for(self, what):
        self.click("#export summary")
        self.click(f"#export [data-export={what}]")

    def export(self, what, name):
        self.ask_for(what)
        return self.downloaded(name)

    def downloaded(self, name):
        """Chromium holds the name with an empty file until the download is whole."""
        path = self.folder / name
        self.wait(lambda: path.exists() and path.stat().st_size)
        return path
