"""A lesson on a projector."""

from selenium.webdriver import Keys

from tests.browser.test_layout import misfits
from tests.browser.test_learn import press

OFF_SCREEN = """
return [...document.querySelectorAll(arguments[0])].filter((part) => {
  const { top, bottom } = part.getBoundingClientRect();
  const frame = part.closest('.variables, .segments')?.getBoundingClientRect();
  return top < 0 || bottom > Math.min(innerHeight, frame?.bottom ?? Infinity) + 1;
}).map((part) => part.textContent);
"""
# For each plot, the share of its points that have a label or a badge somewhere on their dot.
COVERED = """
const { plots } = await import('./assets/panels/stage.mjs');
return plots.map(({ canvas, xs, ys, radius }) => {
  const context = canvas.getContext('2d');
  const isPainted = (x, y) => {
    const [red, green, blue, alpha] = context.getImageData(x, y, 1, 1).data;
    return alpha == 255 && Math.min(red, green, blue) > 250;
  };
  const reach = 0.7 * radius;
  const spots = [[0, 0], [reach, 0], [-reach, 0], [0, reach], [0, -reach]];
  const isCovered = (x, i) => spots.some(([dx, dy]) => isPainted(x + dx, ys[i] + dy));
  return [...xs].filter(isCovered).length / xs.length;
});
"""
TICK_SIZE = "return parseFloat(document.querySelector('.xtick text').style.fontSize)"


def present(page, app, name, clicks):
    page.visit(f"{app.link}learn?lesson={name}")
    page.wait(lambda: page.js("return document.activeElement.id") == "lesson")
    press(page, "p")
    for _ in range(clicks):
        press(page, Keys.ARROW_RIGHT)


def resize(page, width, height):
    page.resize(width, height)
    page.settle()
    page.settle()


def test_the_evidence_is_on_screen_and_the_marks_grow_with_the_window(page, app):
    present(page, app, "child", 5)
    ticks = []
    for size in ((1024, 768), (1280, 720), (1920, 1080)):
        resize(page, *size)
        assert page.js(OFF_SCREEN, "#lesson, .plot, #figure tr, .rate") == []
        assert misfits(page, "#lesson, .controls, .plot figcaption, .segments") == []
        assert page.js(COVERED) == [0, 0]
        ticks.append(page.js(TICK_SIZE))
    assert 11 < ticks[0] <= ticks[1] < ticks[2]


def test_badges_leave_the_clumps_in_view_and_the_words_agree_with_the_sliders(page, app):
    resize(page, 1024, 768)
    present(page, app, "galaxy", 1)
    assert max(page.js(COVERED)) < 0.03
    for _ in range(4):
        press(page, Keys.ARROW_RIGHT)
    rate = page.value("Exchange rate of Up (ly)")
    assert f"counts as {rate} across" in page.find("#lesson-tell").text
    assert page.js(OFF_SCREEN, ".rate") == []


def test_nothing_gives_the_answer_away_before_reveal(page, app):
    page.visit(f"{app.link}learn?lesson=child")
    tells = "[aria-label='Exchange rate of Children'], .variable .share, .strip"
    assert not any(part.is_displayed() for part in page.all(tells))
    page.click("#lesson-next")
    assert page.labelled("Exchange rate of Children").is_displayed()
    page.click("#lesson-next")
    assert page.all(".choice[data-right=true]") == []
    page.click("#lesson-next")
    assert page.texts(".choice[data-right=true]") == ["✓B"]


def test_present_is_near_left_crosses_lessons_and_explore_keeps_its_undo(page):
    page.type("Number of segments", "6")
    page.click("[data-tab=learn]")
    page.click('[href="learn?lesson=caviar"]')
    page.wait(lambda: page.js("return document.activeElement.id") == "lesson")
    press(page, Keys.TAB + Keys.ENTER)
    assert page.find("#present").text == "Leave presenter"
    press(page, Keys.ARROW_LEFT)
    assert page.texts("#lesson-title, #lesson-progress") == ["Hand’s four points", "4 of 4"]
    assert page.find("#lesson-tell").text
    assert page.driver.current_url.endswith("lesson=hand")
    press(page, Keys.ESCAPE)
    page.click("[data-tab=explore]")
    page.click("#undo")
    assert page.value("Number of segments") == "4"
