from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from tests.examples import CAVIAR


def test_a_bad_file_gets_a_plain_message_and_loses_nothing(page):
    page.upload(CAVIAR)
    page.type("Type the weight of bread", "5")
    before = (page.stage("rows"), page.moved, page.sizes, "5")
    for content, cause in [
        ("", "empty"),
        (page.driver.get_screenshot_as_png(), "not a table"),
        ("name,plan\nAl,x\nBo,x\nCy,x\n", "no column to measure"),
    ]:
        page.upload(content, "bad.csv")
        assert "bad.csv was not opened" in page.message
        assert cause in page.message
        assert (
            page.stage("rows"),
            page.moved,
            page.sizes,
            page.value("Type the weight of bread"),
        ) == before


def test_an_impossible_setting_is_refused_and_its_control_goes_back(page):
    page.upload(CAVIAR)
    page.type("Number of segments", "9")
    assert ("only 4 apart" in page.message, page.value("Number of segments")) == (True, "2")
    page.click('[aria-label="Use bread"]')
    assert page.message == ""
    page.click('[aria-label="Use caviar"]')
    assert "must stay on" in page.message
    assert page.labelled("Use caviar").is_selected()


@pytest.mark.slow
def test_a_lost_server_is_reported_and_the_settings_outlive_it(page, start_app):
    page.server_may_vanish = True
    app = start_app()
    page.visit(app.link)
    page.upload(CAVIAR)
    page.type("Type the weight of bread", "5")
    app.stop()
    page.labelled("Weight of caviar").send_keys(Keys.ARROW_RIGHT)
    page.wait(lambda: "not answering" in page.message)
    assert page.stage("rows") == 4
    start_app("--port", str(urlsplit(app.link).port))
    page.settle()
    assert "no longer has customers.csv" in page.message
    page.upload(CAVIAR)
    assert page.value("Type the weight of bread") == "5"
