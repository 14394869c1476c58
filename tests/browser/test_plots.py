import struct

import numpy as np
import pandas as pd
import pytest

from tests.examples import blobs

FRAME = blobs(300, 2) * [10, 100]
# The width and height of what is painted on the Now plot.
PAINTED = """
const canvas = document.querySelectorAll('.plot canvas')[1];
const {data, width} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
const xs = [], ys = [];
for (let i = 0; i < data.length / 4; i++)
  if (data[4 * i + 3] > 60) xs.push(i % width), ys.push(i / width | 0);
return [xs, ys].map(all => Math.max(...all) - Math.min(...all));
"""
# How much of the Now plot is blue, orange and green.
SEGMENT_PIXELS = """
const canvas = document.querySelectorAll('.plot canvas')[1];
const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
return [[0, 114, 178], [230, 159, 0], [0, 158, 115]].map(colour => data.filter((_, i) =>
  i % 4 == 0 && colour.every((part, at) => Math.abs(data[i + at] - part) < 9)).length);
"""


def pixels_a_unit(ticks):
    """From where the labelled ticks stand on the screen, in the variable's original units."""
    values = [float(label.replace("−", "-").replace(",", "")) for label, _ in ticks]
    assert len(values) > 1
    return abs(np.polyfit(values, [pixel for _, pixel in ticks], 1)[0])


def scales(page, weight):
    """Pixels for one scaled, weighted unit: [Baseline, Now] by [x, y]."""
    original = np.array([[pixels_a_unit(axis) for axis in plot] for plot in page.ticks()])
    return original * FRAME.std().to_numpy() / [[1, 1], [weight, 1]]


def test_both_axes_have_the_same_pixels_per_unit_after_a_drag_a_zoom_and_a_resize(page):
    page.upload(FRAME.to_csv(index=False))
    seen = [scales(page, 1)]
    page.drag("a", 25)
    weight = 10 ** (int(page.value("Weight of a")) / 100)
    assert weight > 1.5
    seen.append(scales(page, weight))
    corner = page.mouse().move_to_element_with_offset(page.all(".plot canvas")[1], -70, -25)
    corner.click_and_hold().move_by_offset(70, 25).move_by_offset(70, 25).release().perform()
    page.wait(lambda: scales(page, weight)[1, 0] > 1.5 * seen[1][1, 0])
    page.settle()
    seen.append(scales(page, weight))
    page.resize(1800, 800)
    page.wait(lambda: scales(page, weight)[1, 0] != seen[2][1, 0])
    page.settle()
    seen.append(scales(page, weight))
    for each in seen:
        assert each[:, 0] == pytest.approx(each[:, 1], rel=0.005)


def test_the_points_and_the_ticks_stretch_in_the_frame_that_the_slider_moves(page):
    page.upload(FRAME.to_csv(index=False))
    page.js("window.fetch = () => new Promise(() => {})")
    page.driver.execute_async_script(
        """const [slider, done] = arguments;
        slider.value = -3;
        slider.dispatchEvent(new Event('input', {bubbles: true}));
        requestAnimationFrame(() => { window.Plotly.react = () => {}; done(); });""",
        page.labelled("Weight of a"),
    )
    x, y = scales(page, 10**-0.03)[1]
    assert x == pytest.approx(y, rel=0.005)
    spans = (FRAME.max() - FRAME.min()) / FRAME.std() * [10**-0.03, 1] * x
    width, height = page.js(PAINTED)
    assert width - height == pytest.approx(spans.a - spans.b, abs=2.5)
    assert width == pytest.approx(spans.a, abs=14)


def test_ticks_change_in_a_drag_without_plotly_and_are_handed_back_to_it(page):
    page.upload(FRAME.to_csv(index=False))
    before = page.texts(".plot:last-child :is(.xtick, .ytick)")
    page.js("window.react = Plotly.react; Plotly.react = () => {}")
    page.driver.execute_async_script(
        """const [slider, done] = arguments;
        slider.value = -60;
        slider.dispatchEvent(new Event('input', {bubbles: true}));
        requestAnimationFrame(() => done(window.during = [...document.querySelectorAll(
          '.plot:last-child :is(.xtick, .ytick)')].map(tick => tick.textContent)));""",
        page.labelled("Weight of a"),
    )
    assert page.js("return during") != before
    page.js("Plotly.react = react")
    page.settle()
    page.click("#reset")
    assert page.texts(".plot:last-child :is(.xtick, .ytick)") == before


def test_a_far_outlier_leaves_the_plot_and_is_one_click_away(page):
    page.upload(pd.concat([FRAME, pd.DataFrame({"a": [9000], "b": [0]})]).to_csv(index=False))
    assert page.find(".outliers").text == "Show 1 out of view"
    page.click(".outliers")
    assert not page.all(".outliers:not([hidden])")


def test_the_overview_and_all_pairs(page):
    page.click("[data-value=overview]")
    assert [title[:6] for title in page.texts(".xtitle, .ytitle")] == ["Led by"] * 4
    page.click("[data-value=pairs]")
    page.drag("Visits a month", -30)
    titles = page.texts(".xtitle, .ytitle")
    assert (len(titles), len(set(titles)), titles.count("Visits a month")) == (12, 4, 3)


def test_the_overviews_titles_follow_a_weight_as_typed_without_plotly(page):
    page.upload(blobs(300).rename(columns={"a": "<b>R&D"}).to_csv(index=False))
    page.click("[data-value=overview]")
    page.js("window.Plotly.react = () => {}")
    page.type("Type the weight of <b>R&D", "10")
    assert "Led by <b>R&D" in page.texts(".xtitle, .ytitle")[2:]


def test_equal_values_fan_out_and_no_badge_hides_them(page):
    page.upload("a,b\n" + "10,10\n" * 300 + "10,20\n" * 30 + "20,10\n" * 30)
    assert page.find("#fanned").is_displayed()
    page.type("Number of segments", "3")
    largest, *others = page.js(SEGMENT_PIXELS)
    assert all(largest > 2 * each > 400 for each in others)
    page.upload(FRAME.to_csv(index=False))
    assert not page.find("#fanned").is_displayed()


def test_the_saved_picture_holds_the_points(page):
    page.click("#export summary")
    page.click("#save-picture")
    picture = page.downloaded("Synthetic sample-segments.png").read_bytes()
    width, height = struct.unpack(">II", picture[16:24])
    assert width > 1500
    assert height > 800
    blue_pixels = page.driver.execute_async_script(
        """const [bytes, done] = arguments;
        createImageBitmap(new Blob([new Uint8Array(bytes)])).then(image => {
          const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
          context.drawImage(image, 0, 0);
          const {data} = context.getImageData(0, 0, image.width, image.height);
          done(data.filter((red, i) => i % 4 == 0 && red < 70 && data[i + 2] > 160).length);
        });""",
        list(picture),
    )
    assert blue_pixels > 10_000
