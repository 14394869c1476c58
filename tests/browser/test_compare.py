from tests.examples import blobs

ROW = "[data-testid=candidate]"


def test_keep_suggest_and_set_two_side_by_side(page):
    page.upload(blobs(300, variables=2).to_csv(index=False))
    page.wait(lambda: page.stage("rows") == 300)
    page.open_tab("compare")
    assert "Nothing on the shelf" in page.find("#shelf").text
    page.open_tab("segments")
    page.click("[data-tab=explore]")
    page.click("#keep")
    assert page.message == "Kept as “My 4 segments”."
    assert page.find("[data-card=portraits]").get_attribute("aria-busy") == "false"
    page.click("#message-offer")
    page.fill_cards()
    page.type("Name of My 4 segments", "<b>First</b>")
    page.fill_cards()
    page.click("#suggest")
    page.find(f"{ROW} .reason")
    page.fill_cards()
    names = page.texts(f"{ROW} .named strong")
    assert "<b>First</b>" in names and len(names) > 3
    assert "…" not in page.find("#shelf").text

    two, three = (next(name for name in names if name.startswith(k)) for k in "23")
    for label in (f"Baseline: {two}", f"Now: {three}"):
        page.click(f'[aria-label="{label}"]')
        page.fill_cards()
        assert page.labelled(label).get_attribute("aria-pressed") == "true"
    page.click(".shelf-lead a")
    assert page.moved > 0 and (len(page.sizes), page.find("#k").get_property("value")) == (3, "3")

    page.reload()
    for _ in range(3):
        page.click("#undo")
    page.open_tab("compare")
    assert page.texts(f"{ROW} .named strong") == ["<b>First</b>"]
