"""A phone, with real touch events."""

import pytest

from commensura.components.header import TABS

WIDTH, HEIGHT = 360, 640
BOX = "return arguments[0].getBoundingClientRect().toJSON()"
SCROLLED = "return scrollY + document.querySelector('.controls').scrollTop"
NOW = ".plot:last-child"


@pytest.fixture
def phone(page):
    screen = {"width": WIDTH, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": True}
    page.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    page.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
    page.reload()
    return page


def swipe(page, part, *legs, at=0.5):
    """From `at` of the way across the part, by each leg in turn. With no legs it is a tap."""

    def touch(kind, *points):
        page.driver.execute_cdp_cmd(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)}
        )

    box = page.js(BOX, part)
    x, y = box["left"] + at * box["width"], box["top"] + box["height"] / 2
    touch("touchStart", {"x": x, "y": y})
    for across, down in legs:
        for _ in range(6):
            x, y = x + across / 6, y + down / 6
            touch("touchMove", {"x": x, "y": y})
    if legs:
        # A finger that rests before it lifts leaves the page still.
        page.driver.execute_async_script("setTimeout(arguments[0], 200)")
    touch("touchEnd")
    page.settle()


def assert_share_the_screen(page, *selectors):
    """From top to bottom, with none behind the next."""
    boxes = [page.js(BOX, page.find(each)) for each in selectors]
    edges = [0, *(round(box[side]) for box in boxes for side in ("top", "bottom")), HEIGHT]
    assert edges == sorted(edges)
    assert page.find(NOW).size["height"] >= 220


def test_a_swipe_up_scrolls_and_only_a_sideways_drag_or_a_tap_moves_a_slider(phone):
    assert_share_the_screen(phone, "[data-testid=moved]", NOW, ".controls")
    slider, typed = phone.labelled("Weight of Income (£)"), "Type the weight of Income (£)"
    for legs in ([(4, -90)], [(10, 0), (0, -90)]):
        swipe(phone, slider, *legs, at=0.8)
        assert phone.js(SCROLLED) > 30
        assert (phone.value(typed), slider.get_property("value")) == ("1", "0")
        phone.js("scrollTo(0, 0); document.querySelector('.controls').scrollTop = 0")
    swipe(phone, slider, (80, -6))
    assert (float(phone.value(typed)) > 2, phone.moved > 0, phone.js(SCROLLED)) == (True, True, 0)
    swipe(phone, slider, at=0.2)
    assert float(phone.value(typed)) < 0.5

    def labels():
        return [[label for label, _ in axis] for axis in phone.ticks()[1]]

    before = labels()
    swipe(phone, phone.find(NOW), (30, -100))
    assert (phone.js("return scrollY") > 30, labels()) == (True, before)


def test_no_tab_is_wider_than_the_screen(phone):
    for tab in TABS:
        phone.js("scrollTo(0, 0)")
        phone.click(f"[data-tab={tab}]")
        assert (tab, phone.js("return document.documentElement.scrollWidth")) == (tab, WIDTH)


def test_a_lesson_low_in_the_list_opens_with_its_question_plot_and_slider_on_screen(phone):
    phone.click("[data-tab=learn]")
    link = phone.find('[href="learn?lesson=nothing"]')
    phone.js("arguments[0].scrollIntoView()", link)
    swipe(phone, link)
    phone.wait(lambda: phone.find("#lesson-ask").text)
    phone.settle()
    assert_share_the_screen(phone, "#lesson-ask", "#lesson-choices", NOW, ".controls")
    swipe(phone, phone.find(".choice"))
    assert phone.texts(".choice[aria-pressed=true]") == ["Yes"]
    swipe(phone, phone.find("#lesson-next"))
    assert phone.texts(".choice[data-right=true]") == ["✓No"]
    assert_share_the_screen(
        phone, "#lesson-ask", "#lesson-choices", "#lesson-tell", NOW, ".controls"
    )
