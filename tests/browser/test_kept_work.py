"""Work outlives a restart, a reload, the sample and a link."""

import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from tests.examples import CAVIAR

LINK_1 = (Path(__file__).parents[1] / "fixtures" / "link-1.txt").read_text().strip()
BREAD, CAVIAR_WEIGHT = "Type the weight of bread", "Type the weight of caviar"


def weigh_bread(page):
    page.upload(CAVIAR)
    page.type(BREAD, "5")


@pytest.mark.slow
def test_settings_return_after_a_restart_and_so_does_a_weight_typed_in_one(page, start_app):
    page.server_may_vanish = True
    app = start_app()
    port = str(urlsplit(app.link).port)
    page.visit(app.link)
    weigh_bread(page)
    # With the strips drawn, the page has nothing to ask that could tell it of the restart.
    page.find('[data-column=bread] .strip[data-positions="201"][data-stale=false]')
    app.stop()
    app = start_app("--port", port)
    page.upload(CAVIAR)
    assert (page.value(BREAD), page.message) == ("5", "Your settings for customers.csv are back.")

    app.stop()
    page.labelled(CAVIAR_WEIGHT).send_keys(Keys.CONTROL, "a", Keys.NULL, "3", Keys.ENTER)
    page.wait(lambda: "not answering" in page.message)
    page.labelled(BREAD).send_keys(Keys.CONTROL, "a", Keys.NULL, "7", Keys.ENTER)
    start_app("--port", port)
    page.wait(lambda: "no longer has" in page.message)
    page.reload()
    page.upload(CAVIAR)
    assert (page.value(BREAD), page.value(CAVIAR_WEIGHT)) == ("7", "3")
    page.click("#undo")
    assert (page.value(BREAD), page.value(CAVIAR_WEIGHT)) == ("5", "3")


@pytest.mark.slow
def test_the_settings_of_a_file_on_the_command_line_return_by_themselves(page, start_app):
    page.server_may_vanish = True
    (page.folder / "own.csv").write_text(CAVIAR)
    app = start_app(str(page.folder / "own.csv"))
    page.visit(app.link)
    page.type(BREAD, "5")
    app.stop()
    start_app(str(page.folder / "own.csv"), "--port", str(urlsplit(app.link).port))
    page.reload()
    assert (page.value(BREAD), "are back" in page.message) == ("5", True)


@pytest.mark.parametrize("way_back", ["#use-own", "#undo"])
def test_the_work_can_be_had_back_after_the_sample_and_a_reload(page, way_back):
    assert page.all("#use-own[hidden]")
    weigh_bread(page)
    page.from_file_menu("#use-sample")
    page.reload()
    assert page.stage("rows") == 1500
    page.click("#files summary")
    page.click(way_back)
    assert page.value(BREAD) == "5"
    assert page.all("#use-own[hidden]")


def test_a_recipe_picked_as_a_file_loads_with_its_reference_variable(page):
    weigh_bread(page)
    Select(page.find("#reference")).select_by_visible_text("caviar")
    recipe = page.export("recipe", "customers-recipe.json").read_bytes()
    page.upload(CAVIAR)
    page.click("#message-offer")
    assert (page.value(BREAD), page.find("#reference").get_property("value")) == ("1", "bread")
    page.upload(recipe, "renamed.txt")
    assert (page.value(BREAD), page.find("#reference").get_property("value")) == ("5", "caviar")


def test_a_lessons_link_works_after_the_bare_address_and_the_work_waits(page, app):
    weigh_bread(page)
    page.driver.get("about:blank")
    page.visit(f"{app.link}#view={LINK_1}")
    assert (page.moved, page.value("Type the weight of x")) == (2, "10")
    assert page.driver.current_url.endswith("learn?lesson=hand")
    page.click("[data-tab=explore]")
    assert page.value(BREAD) == "5"


@pytest.mark.slow
def test_a_room_that_restarts_asks_for_its_new_code(page, start_app):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    arguments = ["--room", "--port", str(port), "--public-url", f"http://127.0.0.1:{port}/"]
    page.server_may_vanish = True
    room = start_app(*arguments)
    page.visit(room.link)
    room.stop()
    room = start_app(*arguments)
    page.labelled("Type the weight of Children").send_keys(
        Keys.CONTROL, "a", Keys.NULL, "3", Keys.ENTER
    )
    page.wait(lambda: "Scan the new code" in page.message)
    page.visit(room.link)
    assert (page.value("Type the weight of Children"), page.message) == ("3", "")
