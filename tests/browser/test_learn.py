import socket

import pytest
from selenium.webdriver import Keys

from commensura.page_state.lessons.catalogue import LESSONS
from commensura.page_state.lessons.playing import words_of
from tests.examples import CAVIAR


def press(page, key):
    page.mouse().send_keys(key).perform()
    page.settle()


@pytest.mark.slow
def test_a_clicker_steps_through_every_lesson(page, app):
    page.visit(app.link + "learn")
    assert len(page.all("[data-testid=lesson-link]")) == len(LESSONS) >= 12
    page.click("[data-testid=lesson-link]")
    page.click("#present")
    for name, lesson in LESSONS.items():
        for at, step in enumerate(lesson.steps):
            ask, tell = words_of(name, at)
            assert page.texts(".words p") == [ask, ""]
            press(page, Keys.PAGE_DOWN)
            assert page.texts(".words p") == [ask, tell]
            assert page.driver.current_url.endswith(f"learn?lesson={name}")
            assert ("Unequal axes" in page.find("#plots").text) == step.stretched
            assert page.find("#figure").is_displayed() == bool(step.figure)
            feet = [plot.rect["y"] + plot.rect["height"] for plot in page.all(".plot")]
            assert 0 < min(feet) <= max(feet) < 768
            if name == "nothing":
                assert page.texts("#figure figcaption") == ["Shuffled", "One crowd"]
            if (name, at) == ("hand", 2):
                assert "This is a tie" in page.find("#notes").text
            press(page, Keys.ARROW_RIGHT)
    assert page.find("#lesson-next").text == "Try your own file"
    page.upload(CAVIAR)
    assert (page.driver.current_url, page.find("#lesson").is_displayed()) == (app.link, False)


def test_sliders_stay_live_in_a_lesson_and_the_users_work_waits(page):
    page.upload(CAVIAR)
    page.type("Type the weight of bread", "5")
    page.click("[data-tab=learn]")
    page.click('[href="learn?lesson=flat"]')
    page.click("#lesson-next")
    page.drag("Home", 60)
    assert page.texts(".flow .figure") == ["30", "30"]
    page.reload()
    page.click("#lesson-again")
    assert page.value("Type the weight of Home") == "1"
    page.click("[data-tab=explore]")
    assert page.value("Type the weight of bread") == "5"


def test_k_means_plays_and_steps(page, app):
    page.visit(app.link + "learn?lesson=steps")
    page.click("#lesson-next")
    assert page.find("#lesson-progress").text.endswith("Round 1: assign")
    page.click("#lesson-turn")
    assert page.find("#lesson-progress").text.endswith("Round 1: move the centres")
    page.find("#lesson-play").click()
    page.wait(lambda: page.find("#lesson-play").text == "Play")
    assert page.texts("#moved-count") == ["0"]


@pytest.mark.slow
@pytest.mark.parametrize("path", ["", "learn?lesson=wine"])
def test_a_link_opens_the_same_picture_on_another_server(page, app, start_app, path):
    page.visit(app.link + path)
    page.type("Number of segments", "5")
    page.choose("#scaler", "rank")
    shown = page.sizes, page.texts("#moved-count, #lesson-ask, .plot figcaption")
    page.click("#export summary")
    page.click("#copy-link")
    link = page.wait(lambda: page.find("#copy-link").get_attribute("data-link"))
    page.visit(link.replace(app.link, start_app().link))
    assert (page.sizes, page.texts("#moved-count, #lesson-ask, .plot figcaption")) == shown


@pytest.mark.slow
def test_a_room_works_under_a_path_prefix_and_shows_its_code(page, start_app):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    room = start_app(
        "--room", "--port", str(port), "--public-url", f"http://127.0.0.1:{port}/class/"
    )
    page.visit(room.link)
    page.upload(CAVIAR)
    page.click("[data-tab=learn]")
    page.click("[data-testid=lesson-link]")
    page.reload()
    assert page.driver.current_url.endswith("/class/learn?lesson=hand")
    page.click("#invite")
    assert page.find("#room-link").text == room.link
    assert page.find("#invitation img").get_property("naturalWidth") > 0
