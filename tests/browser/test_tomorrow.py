"""A file that is opened again resumes its settings and names."""

import pytest

from tests.examples import CAVIAR

BREAD = "Type the weight of bread"
BACK = "Your settings for customers.csv are back."


def work_on_the_file(page):
    page.upload(CAVIAR)
    page.type(BREAD, "5")


def open_in_a_new_tab(page, link):
    page.driver.switch_to.new_window("tab")
    page.resize(1366, 768)
    page.visit(link)
    page.upload(CAVIAR)


def test_a_new_tab_resumes_and_offers_a_fresh_start_that_can_be_undone(page, app):
    work_on_the_file(page)
    assert not page.find("#message-offer").is_displayed()
    open_in_a_new_tab(page, app.link)
    assert (page.value(BREAD), page.message) == ("5", BACK)
    page.click("#message-offer")
    assert (page.value(BREAD), page.message) == ("1", "")
    page.click("#undo")
    assert page.value(BREAD) == "5"


@pytest.mark.slow
def test_a_restart_on_another_port_resumes_with_the_names_but_not_for_a_changed_file(
    page, start_app
):
    page.server_may_vanish = True
    yesterday = start_app()
    page.visit(yesterday.link)
    work_on_the_file(page)
    page.open_tab("segments")
    page.type("Name of segment 1", "Gourmets")
    yesterday.stop()
    open_in_a_new_tab(page, start_app().link)
    assert (page.value(BREAD), page.message) == ("5", BACK)
    assert "Gourmets" in page.find("#sizes").text
    page.upload(CAVIAR + "E,2,3\n")
    assert (page.value(BREAD), page.message) == ("1", "")


def test_remove_my_data_clears_it(page, app):
    work_on_the_file(page)
    page.from_file_menu("#forget")
    page.wait(lambda: "removed" in page.message)
    open_in_a_new_tab(page, app.link)
    assert (page.value(BREAD), page.message) == ("1", "")
