"""A presenter and two touch phones set the weights together."""

import time

from tests.browser.audience import CENTRE


def swipe(phone, selector, right, down):
    start = phone.js(CENTRE, phone.find(selector))
    path = [{"x": start["x"] + right * at / 6, "y": start["y"] + down * at / 6} for at in range(7)]
    touches = [("touchStart", path[:1]), *(("touchMove", [each]) for each in path[1:])]
    for kind, fingers in (*touches, ("touchEnd", [])):
        # A finger that lifts at speed flings the page, and the next tap would only stop that.
        time.sleep(0 if fingers else 0.2)
        touch = {"type": kind, "touchPoints": fingers}
        phone.driver.execute_cdp_cmd("Input.dispatchTouchEvent", touch)


def send(phone, expected):
    phone.tap("#opinion-send")
    phone.wait(lambda: expected in phone.find("#opinion-status").text)


def set_weights(presenter, phones):
    """The presenter is in “What is a child worth?”, and two phones have joined."""
    typist, dragger = phones
    presenter.click("#lesson-rates")
    typist.wait(lambda: typist.find("#opinion-question").text == "What is 1 child worth?")
    for typed, expected in (("0", "above zero"), ("2k", "Sent: £2,000")):
        typist.find("#opinion-typed").clear()
        typist.find("#opinion-typed").send_keys(typed)
        send(typist, expected)

    dragger.wait(dragger.find("#opinion-stop").is_displayed)
    swipe(dragger, "#opinion-stop", 2, -90)
    assert dragger.value("Your rate") == ""
    swipe(dragger, "#opinion-stop", 44, 0)
    assert dragger.value("Your rate") == "40,000"
    send(dragger, "Sent: £40,000")

    presenter.wait(lambda: presenter.find("#opinions-count").text.startswith("2 of "))
    presenter.click("#opinions-reveal")
    presenter.wait(lambda: "£2,000 to £40,000" in presenter.find("#opinions-headline").text)
    assert "£9,459" in presenter.find("#opinions-detail").text
    assert presenter.find("#opinions-camps-title").text == "2 people, 2 different segmentations"
    typist.wait(lambda: "£2,000 to £40,000" in typist.find("#opinion-status").text)

    presenter.click("#opinions-ranges")
    presenter.wait(presenter.find("#robustness").is_displayed)
    presenter.wait(lambda: presenter.value("Range of Children") == "4.5")
