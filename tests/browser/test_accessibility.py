import os
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from commensura.components.header import TABS

SERIOUS = """
axe.run().then(({ violations }) => arguments[0](violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ nodes }) => nodes.slice(0, 3).map(node => node.html + node.failureSummary))))
"""


@pytest.mark.axe
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_on_any_screen(page, theme):
    found = []

    def check():
        page.fill_cards()
        found.extend(page.driver.execute_async_script(SERIOUS))

    page.js(Path(os.environ["AXE_SCRIPT"]).read_text())
    page.js("document.body.append(document.createElement('button'))")
    assert page.driver.execute_async_script(SERIOUS), "axe must notice a button with no name"
    page.js("document.body.lastChild.remove()")
    if theme == "dark":
        page.click("#theme")
    page.drag("Income (£)", 40)
    page.js("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.find("#later-file").send_keys(
        str(Path(__file__).parents[2] / "sample_data/synthetic_customers.csv")
    )
    page.settle()
    for tab in TABS:
        page.open_tab(tab)
        check()
    page.click("[data-testid=lesson-link]")
    page.click("#lesson-next")
    page.find("#export summary").click()
    check()
    assert found == []


def test_the_keyboard_alone_weights_names_and_exports(page):
    def tab_to(selector, backwards=False):
        for _ in range(120):
            if page.js("return document.activeElement.matches(arguments[0])", selector):
                return
            keys = page.mouse().key_down(Keys.SHIFT) if backwards else page.mouse()
            keys.send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        pytest.fail(f"Tab never reached {selector}")

    def press(*keys):
        page.mouse().send_keys(*keys).perform()
        page.settle()

    tab_to("[role=slider]")
    press(*[Keys.ARROW_RIGHT] * 30)
    assert page.moved > 0
    tab_to("[data-tab=segments]", backwards=True)
    press(Keys.ENTER)
    page.fill_cards()
    tab_to("[data-edit=name]")
    press("Regulars", Keys.ENTER)
    tab_to("details.quality summary")
    press(Keys.ENTER)
    page.wait(lambda: "Regulars" in page.find("#quality").text)
    tab_to("#export summary", backwards=True)
    press(Keys.ENTER, Keys.TAB, Keys.ENTER)
    assert "Regulars" in page.downloaded("Synthetic sample-segments.csv").read_text()
