"""axe-core on every tab, menu, dialog and form, in both themes."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from selenium.webdriver import Keys

from commensura.components.header import TABS
from commensura.page_state.drafts.columns import WAYS
from commensura.sample_data import CUSTOMERS, TRANSACTIONS

pytestmark = pytest.mark.axe

SERIOUS = """
axe.run({ resultTypes: ["violations"] }).then(({ violations }) => arguments[0](violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ nodes }) => nodes.slice(0, 3).map(node => node.html + node.failureSummary))))
"""


class Audit:
    def __init__(self, page, theme):
        self.page, self.theme, self.found = page, theme, {}

    def faults(self):
        page = self.page
        if not page.js("return 'axe' in window"):
            page.js(Path(os.environ["AXE_SCRIPT"]).read_text())
        return page.driver.execute_async_script(SERIOUS)

    def start(self):
        if self.theme == "dark":
            self.page.click("#theme")

    def check(self, shown):
        """Of the whole page, once `shown` is on it."""
        self.page.wait(lambda: any(each.is_displayed() for each in self.page.all(shown)))
        self.page.fill_cards()
        for fault in self.faults():
            self.found.setdefault(fault, shown)

    def check_and_close(self, shown):
        self.check(shown)
        self.page.mouse().send_keys(Keys.ESCAPE).perform()
        self.page.wait(lambda: not self.page.all("dialog[open], .dropdown[open]"))


@pytest.fixture(params=["light", "dark"])
def audit(request, page):
    audit = Audit(page, request.param)
    audit.start()
    return audit


def test_axe_notices_a_button_with_no_name(page):
    page.js("document.body.append(document.createElement('button'))")
    assert any("<button></button>" in each for each in Audit(page, "light").faults())


def test_every_tab_with_all_unfolded(page, audit):
    page.drag("Income (£)", 40)
    page.click("#keep")
    page.js("document.querySelectorAll('details:not(.dropdown)').forEach(each => each.open = true)")
    page.find("#later-file").send_keys(str(CUSTOMERS))
    page.settle()
    for tab in TABS:
        page.open_tab(tab)
        audit.check(f"main#{tab}")
    assert audit.found == {}


def test_the_menus_and_their_dialogs(page, audit):
    for menu in ("files", "export", "weights-menu"):
        page.click(f"#{menu} summary")
        audit.check_and_close(f"#{menu} .menu")
    for menu, item, shown in (
        ("weights-menu", "#new-group", "#group-members"),
        ("export", "[data-opens=opening]", "#report-title"),
        ("export", "[data-opens=typing]", "#questions"),
    ):
        page.click(f"#{menu} summary")
        page.click(item)
        audit.check_and_close(shown)
    page.click("#aims summary")
    page.click("#give-examples")
    audit.check("#examples .example")
    assert audit.found == {}


def test_the_forms_that_prepare_a_table(page, audit):
    page.open_tab("data")
    page.click("#columns .unfolds")
    audit.check("#columns [aria-expanded=true]")
    page.click("[data-drafts=sum]")
    for way in WAYS:
        page.click(f"#draft-ways [data-way={way}]")
        audit.check(f"#draft[aria-busy=false] [data-way={way}][aria-pressed=true]")
    page.click("#draft-cancel")
    page.click("[data-drafts=filter]")
    audit.check_and_close("#draft[aria-busy=false]")
    page.upload(TRANSACTIONS.read_bytes(), TRANSACTIONS.name)
    page.open_tab("explore")
    page.click("#notes .cures button")
    audit.check("#transactions select")
    assert audit.found == {}


def test_a_surveys_offers(page, audit):
    page.from_file_menu("#use-survey")
    audit.check("#review-scales")
    page.click("#review-scales")
    audit.check_and_close("#scales select")
    answers = np.random.default_rng(0).choice(["nie", "selten", "oft", "immer"], (80, 3))
    page.upload(pd.DataFrame(answers, columns=["Kino", "Sport", "Lesen"]).to_csv(index=False))
    page.open_tab("data")
    page.click('#doubts .chip[data-value="nie"]')
    audit.check("#doubts [aria-pressed=true]")
    assert audit.found == {}


def test_a_lesson_is_written_and_one_is_presented(page, audit):
    page.open_tab("learn")
    page.click("#make-lesson")
    audit.check("#writer-bar")
    page.click("#writer-bar [data-writer=add]")
    page.find("#writer-steps [name=choices]").send_keys("Few\nMany")
    audit.check_and_close("#writer-steps [name=right]")
    page.open_tab("learn")
    page.click("[data-testid=lesson-link][href$=caviar]")
    audit.check(".choice")
    page.click(".choice")
    page.click("#lesson-next")
    audit.check(".choice[data-right=true]")
    page.click("#present")
    audit.check("[data-presenting=true] #lesson-tell")
    assert audit.found == {}


def test_a_room_is_invited_and_asked(page, audit, start_app):
    app = start_app("--room", "--host", "127.0.0.1")
    page.visit(next(line.strip() for line in app.process.stdout if line.startswith("http")))
    audit.start()
    page.click("#invite")
    audit.check_and_close("#room-link")
    page.click("#ask-room")
    audit.check("#opinions")
    assert audit.found == {}
