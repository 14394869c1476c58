from selenium.webdriver import Keys

from tests.purposes import with_outcome


def test_from_an_outcome_to_learned_weights_and_on_to_examples(page):
    frame = with_outcome().assign(spend=lambda frame: (50 + 10 * frame["a"]).round(2))
    page.upload(frame.to_csv(index=False))
    page.click("#aims summary")
    page.find("#target option[value=y]")
    page.choose("#target", "y")
    page.choose("#value", "spend")
    assert page.texts("#aim-headings div") == ["size", "of spend", "y"]
    (before,) = page.texts("#explained")

    page.click("#learn-weights")
    page.wait(lambda: "Drag on from here" in page.find("#learning").text)
    assert page.moved > 0 and f"(was {before.split()[1]})" in page.find("#explained").text
    page.click("#undo")
    page.find("#learning [data-edit=learn]")
    assert (page.moved, page.texts("#explained")) == (0, [before])

    page.click("#give-examples")
    page.find("#examples .example")
    page.fill_cards()
    page.driver.switch_to.active_element.send_keys(Keys.LEFT)
    page.wait(lambda: "1 of your 1 answer" in page.find("#examples").text)
    page.labelled("First customer").send_keys("1")
    page.labelled("Second customer").send_keys("2")
    page.click("[data-mark=alike]")
    page.wait(lambda: "of your 2 answers" in page.find("#examples").text)
    assert page.moved > 0
    page.driver.switch_to.active_element.send_keys(Keys.ESCAPE)
    assert not page.find("#finder").is_displayed()

    page.choose("#method", "tree")
    page.wait(lambda: page.find("#explained").text.startswith("Explains"))
    assert page.find("#target").get_property("value") == "y"
