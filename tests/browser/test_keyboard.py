"""The whole job with no pointer."""

import pytest
from selenium.webdriver import Keys

from commensura.components.header import TABS

# The ring may be on the label or button that stands for a hidden control.
SHOWS_FOCUS = """
const held = document.activeElement;
const hasRing = (part) => part && getComputedStyle(part).outlineStyle != 'none';
return held.matches('body') || [held, held.closest('label')].some(hasRing) || held.outerHTML;
"""


def holds(page, selector):
    return page.js("return document.activeElement.matches(arguments[0])", selector)


def tab_to(page, selector, backwards=False):
    page.find(selector)
    for _ in range(120):
        if holds(page, selector):
            return
        keys = page.mouse().key_down(Keys.SHIFT) if backwards else page.mouse()
        keys.send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        assert page.js(SHOWS_FOCUS) is True
    pytest.fail(f"Tab never reached {selector}")


def press(page, *keys):
    page.mouse().send_keys(*keys).perform()
    page.settle()


def use(page, selector, backwards=False):
    tab_to(page, selector, backwards)
    press(page, Keys.ENTER)


def test_the_keyboard_alone_groups_weighs_names_and_delivers(page):
    use(page, "#weights-menu summary")
    use(page, "#new-group")
    press(page, "Means", Keys.TAB, Keys.SPACE, Keys.TAB, Keys.SPACE, Keys.ENTER)
    page.find("[data-column=Means]")
    page.wait(lambda: holds(page, "#weights-menu summary"))
    before = page.moved
    tab_to(page, "[role=slider]")
    press(page, *[Keys.ARROW_RIGHT] * 30)
    assert page.moved != before

    use(page, "[data-tab=segments]", backwards=True)
    page.fill_cards()
    tab_to(page, "[data-edit=name]")
    press(page, "Regulars", Keys.ENTER)
    page.fill_cards()
    assert holds(page, "[data-edit=name]")

    use(page, "#export summary", backwards=True)
    use(page, "#export [data-opens=opening]")
    use(page, "[data-export=report]")
    assert "Regulars" in page.downloaded("Synthetic sample-report.html").read_text()
    assert holds(page, "#export summary")
    press(page, Keys.ENTER)
    tab_to(page, "#theme")
    assert not page.all(".dropdown[open]")


def test_tab_passes_through_every_tab_and_shows_where_it_is(page):
    page.drag("Income (£)", 40)
    page.click("#keep")
    for tab in TABS:
        page.open_tab(tab)
        page.js("document.getElementById('reference').focus()")
        tab_to(page, f"main#{tab} *")
        tab_to(page, ".header *")
