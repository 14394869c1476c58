from pathlib import Path

import pytest
from selenium.webdriver import Keys

from tests.examples import blobs

MISFITS = Path(__file__).with_name("misfits.js").read_text()
LABELLED = ".header, .controls, .toolbar, .plot figcaption"
HAS_FONT = """
const context = new OffscreenCanvas(1, 1).getContext('2d');
const widthIn = (font) => ((context.font = `20px ${font}`), context.measureText('Segments').width);
return widthIn(`"${arguments[0]}", monospace`) != widthIn('monospace');
"""
# The most that the header holds: a seventh tab, and a room's button.
SEVENTH_TAB = """
const tabs = document.getElementById('tabs');
while (tabs.children.length < 7)
  tabs.append(Object.assign(document.createElement('a'), {textContent: 'Compare'}));
"""
INVITE = """
const invite = Object.assign(document.createElement('button'), {id: 'invite'});
invite.className = 'button';
invite.append('Invite');
document.querySelector('.header .spring').after(invite);
"""


def misfits(page, scope):
    texts, faults = page.js(MISFITS, scope)
    assert texts > 8
    return faults


@pytest.mark.parametrize("font", ["DejaVu Sans", "Liberation Sans", "Liberation Sans Narrow"])
def test_no_label_is_cut_or_overlaps_in_a_wide_font_or_a_narrow_one(page, font):
    if not page.js(HAS_FONT, font):
        pytest.skip(f"{font} is not installed.")
    page.js("document.documentElement.style.setProperty('--font', arguments[0])", f'"{font}"')
    found = {}
    for mode in ("two", "overview", "pairs"):
        page.click(f"[data-value={mode}]")
        for width in (1024, 1366):
            page.resize(width, 768)
            page.settle()
            found[mode, width] = misfits(page, LABELLED)
    for name, addition in {"seven tabs": SEVENTH_TAB, "in a room": INVITE}.items():
        page.js(addition)
        for width in (1024, 1200, 1340, 1366):
            page.resize(width, 768)
            found[name, width] = misfits(page, ".header")
    assert {where: faults for where, faults in found.items() if faults} == {}


def test_a_long_file_name_alone_gives_way(page):
    name = "Every customer of the northern and southern regions, as of the last quarter.csv"
    page.upload(blobs(300, 2).to_csv(index=False), name)
    page.js(SEVENTH_TAB + INVITE)
    page.resize(1024, 768)
    assert [fault for fault in misfits(page, ".header") if name not in fault] == []
    shown, size = page.find("#table-name").rect, page.find("#table-size").rect
    assert shown["width"] > 150
    assert shown["x"] + shown["width"] < size["x"]


def test_the_file_menu_offers_only_what_applies(page):
    def offered():
        page.click("#files summary")
        items = [each.text for each in page.all("#files button > :first-child") if each.text]
        page.mouse().send_keys(Keys.TAB, Keys.ESCAPE).perform()
        assert page.js("return document.activeElement.matches('#files:not([open]) summary')")
        return items, page.find(".header .primary").is_displayed()

    assert page.texts("#tabs a")[:2] == ["Data", "Explore"]
    assert offered() == (["Open a file", "Survey sample"], True)
    page.upload(blobs(300, 2).to_csv(index=False))
    assert offered() == (["Open a file", "Sample", "Survey sample", "Remove my data"], False)
    page.from_file_menu("#use-sample")
    assert offered() == (["Open a file", "Survey sample", "My file", "Remove my data"], True)
    page.click("#files summary")
    page.click("#export summary")
    assert [menu.get_attribute("id") for menu in page.all(".dropdown[open]")] == ["export"]
