from selenium.webdriver import Keys

from tests.examples import blobs

NAMES = ["spend_food", "spend_toys", "spend_books", "age", "tenure"]
# The height of the points on the Now plot, in the frame after a move and with no answer to it.
HEIGHT_BEFORE_AN_ANSWER = """
const [slider, done] = arguments;
import(new URL("assets/panels/stage.mjs", location)).then(({ plots }) => {
  const [before, ask] = [plots[1].y.span, window.fetch];
  let release;
  const held = new Promise((resume) => { release = resume; });
  window.fetch = (...request) => held.then(() => ask(...request));
  slider.value = 30;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  requestAnimationFrame(() => {
    const stretch = plots[1].y.span / before;
    window.fetch = ask;
    release();
    done(stretch);
  });
});
"""


def ticked(page):
    return [each.get_attribute("data-column") for each in page.all(".variable[data-on=true]")]


def test_a_suggested_group_is_taken_dragged_changed_and_dissolved(page):
    page.upload(blobs(400, 5).set_axis(NAMES, axis=1).to_csv(index=False))
    page.click("#offered button")
    assert not page.find("#offers").is_displayed()
    assert page.find("[data-column=Spend] .share").text == "33%"
    assert not page.labelled("Weight of spend_food").is_displayed()
    page.click("#pin")
    page.choose("#axis-y", "Spend")
    slider = page.labelled("Weight of Spend")
    assert round(page.driver.execute_async_script(HEIGHT_BEFORE_AN_ANSWER, slider), 2) == 2
    page.settle()
    assert page.find("#moved-detail").text.startswith("Changed: Spend ×2 ")
    page.find("[data-column=Spend] .strip svg")

    page.click('[aria-label="Variables in Spend"]')
    assert page.labelled("Weight of spend_food").is_displayed()
    page.click("[data-column=Spend] .regroup")
    page.click("#group-members [value=tenure]")
    page.type("Name of the group", "age")
    assert "already called age" in page.find("#group-fault").text
    page.type("Name of the group", "<b>Value")
    assert page.find("[data-kind=group] .name").text == "<b>Value (4)"
    page.click("[data-kind=group] .unfold")
    page.click("[data-edit=ungroup]")
    assert not page.all("[data-kind=group]")
    page.click("#undo")
    assert page.value("Type the weight of <b>Value") == "2"


def test_tick_none_waits_for_ticks_that_can_be_clustered(page):
    page.upload(blobs(200, 3).assign(pets=[0, 1, 2, 1] * 50).to_csv(index=False))
    before, sizes = ticked(page), page.sizes
    page.click("#weights-menu summary")
    page.click("#tick-none")
    assert (ticked(page), page.sizes) == ([], sizes)
    page.mouse().send_keys(Keys.ESCAPE).perform()
    assert ticked(page) == before
    page.click("#weights-menu summary")
    page.click("#tick-none")
    page.click('[aria-label="Use pets"]')
    assert "use more variables" in page.message
    page.click('[aria-label="Use b"]')
    assert sorted(ticked(page)) == ["b", "pets"]
    page.click("#weights-menu summary")
    page.click("#tick-all")
    assert len(ticked(page)) == len(page.all(".variable"))
