import pytest

# Holds back the text, and notes whether a click was being handled as the write began.
WATCH = """
const fetchNow = window.fetch;
const released = new Promise((release) => (window.release = release));
window.fetch = (url, ...rest) =>
  (String(url).includes('api/export/') ? released : Promise.resolve())
    .then(() => fetchNow(url, ...rest));
navigator.clipboard.write = async ([item]) => {
  window.writtenDuring = window.event?.type ?? 'no event';
  window.copied = await (await item.getType('text/plain')).text();
};
"""


@pytest.mark.parametrize(
    ("way_in", "button", "expected"),
    [("#export summary", "#copy-link", "#view="), ("[data-tab=apply]", "#copy-sql", "SELECT")],
)
def test_the_clipboard_write_starts_in_the_click_as_webkit_demands(page, way_in, button, expected):
    page.click(way_in)
    page.fill_cards()
    page.js(WATCH)
    page.click(button)
    assert page.js("return [window.writtenDuring, window.copied]") == ["click", None]
    page.js("release()")
    page.wait(lambda: "is on your clipboard" in page.message)
    assert expected in page.js("return copied")
