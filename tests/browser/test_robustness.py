import re

import pandas as pd
from selenium.webdriver import Keys

from tests.examples import CAVIAR, blobs


def test_a_strip_shows_the_cliff_and_a_click_goes_there(page):
    page.upload(CAVIAR)
    page.choose("#scaler", "none")
    page.click("#pin")
    page.drag("caviar", -20)
    strip = page.find('[data-column=caviar] .strip[data-positions="201"][data-stale=false]')
    page.mouse().move_to_element_with_offset(
        strip, round(strip.rect["width"] / 8), 2
    ).click().perform()
    page.settle()
    assert (page.moved, page.value("Type the weight of caviar")) == (1, "1.78")
    assert "A tipping point" in strip.get_attribute("title")
    assert strip.get_attribute("data-stale") == "false"


def test_the_customers_follow_the_range_and_are_exported(page):
    page.open_tab("robustness")
    assert "natural groups, with" in page.find("#reasons").text
    assert not page.all("#robustness .thumbnail")
    assert not any(each.is_displayed() for each in page.all("#robustness .working"))
    page.click(".card.scalers summary")
    page.click(".card.noise summary")
    page.click("#ranges summary")
    page.fill_cards()
    assert len(page.all("#scalers .thumbnail")) == 8
    assert len(page.all("#noise .point")) > 200
    page.choose('[aria-label="Range of every weight"]', "1")
    page.fill_cards()
    assert "100% of customers seldom change" in page.find("#firmness").text
    page.click("[data-edit=defend][data-setting=none]")
    page.fill_cards()
    assert page.js("return document.activeElement.dataset.setting") == "none"
    page.click("[data-export=firmness]")
    out = pd.read_csv(page.downloaded("Synthetic sample-firmness.csv"))
    assert set(out["firmness"]) == {0.5, 1}
    assert f"{(out['firmness'] == 1).mean():.0%} of customers" in page.find("#firmness").text
    page.click(".multiple[data-value=rank]")
    assert page.find("#scaler").get_property("value") == "rank"


def test_the_verdict_offers_a_change_and_keeps_its_promise(page):
    page.upload(blobs(60).to_csv(index=False))
    page.type("Number of segments", "6")
    page.open_tab("robustness")
    assert "break" in page.find("#weak-spot p").text
    promised = re.search(r"×[\d.]*\d", page.find(".remedy p").text)[0]
    page.click(".remedy button")
    page.fill_cards()
    assert f" to {promised}:" in page.find("#verdict h2").text


def test_a_customer_is_found_explained_and_moved(page):
    page.upload(CAVIAR)
    page.choose("#scaler", "none")
    page.click("#pin")
    page.open_tab("robustness")
    page.labelled("Find a customer").send_keys("c", Keys.ENTER)
    page.wait(lambda: "caviar at ×1.78" in page.find("#why").text)
    page.click("#why button")
    assert page.texts("#moved-count") == ["1"]
    page.labelled("Find a customer").send_keys("x", Keys.ENTER)
    page.wait(lambda: "No customer has" in page.message)
    page.wait(lambda: "Click a point" in page.find("#why").text)
