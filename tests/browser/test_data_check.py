import pytest
from selenium.webdriver import Keys

ITEMS = "#data-check .concern p"


@pytest.mark.slow
@pytest.mark.reference
def test_the_marketing_file_is_cured_by_clicks(page, public):
    page.fill_cards()
    assert not page.find("#check-line").is_displayed()
    page.upload((public / "tables/marketing_campaign.csv").read_bytes(), "marketing.csv")
    line = page.find("#check-line .concern").text
    assert "666,666" in line
    assert "17% too high" in line

    page.click("#check-line button")
    page.wait(lambda: page.texts("#check-line a") == ["2 more to check"])
    page.click("#check-line a")
    for left in (3, 2, 1):
        page.wait(lambda left=left: len(page.all(ITEMS)) == left)
        last = page.texts(ITEMS)
        page.click("#data-check .concern .button")
    page.wait(lambda: not page.find(".data-check").is_displayed())
    assert "2,054" in page.find("#table-size").text

    page.mouse().key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    page.wait(lambda: page.texts(ITEMS) == last)
    assert last[0].startswith("Year_Birth has 3 values far from the rest")
