import pandas as pd
import pytest


def unfold(page, card):
    page.click(f"details.{card} > summary")
    page.fill_cards()


@pytest.mark.reference
def test_a_real_file_goes_from_upload_to_named_and_explained_segments(page, public):
    page.upload((public / "tables/marketing_campaign.csv").read_bytes(), "m.csv")
    page.open_tab("segments")
    assert len(page.all("[data-testid=segment-card]")) == 4
    page.type("Name of segment 2", "<b>Wine lovers")
    assert "<b>Wine lovers" in page.find("#heat-map thead").text
    unfold(page, "rules")
    assert "in the right segment" in page.find("#rules").text
    unfold(page, "repeats")
    page.click("#repeats [data-edit=group]")
    assert page.value("Name of segment 2") == "<b>Wine lovers"
    out = pd.read_csv(page.export("csv", "m-segments.csv"), sep="\t")
    assert set(out[out["segment"] == 2]["segment_name"]) == {"<b>Wine lovers"}


def test_a_number_of_segments_is_adopted_and_one_is_set_aside(page):
    page.open_tab("segments")
    unfold(page, "choosing")
    point = page.all("#choosing .opinion .point")[2]
    page.js("arguments[0].scrollIntoView({block: 'center'})", point)
    page.mouse().move_to_element(point).perform()
    page.find("#choosing .hovertext")
    page.mouse().click().perform()
    page.wait(lambda: page.value("Number of segments") == "3")
    page.fill_cards()
    size = page.find('.portrait[data-segment="2"] .members .hint').text
    page.click('.portrait[data-segment="2"] summary')
    aside = page.find('.portrait[data-segment="2"] [data-edit=aside]')
    page.js("arguments[0].scrollIntoView({block: 'center'})", aside)
    page.mouse().double_click(aside).perform()
    page.wait(lambda: len(page.all("[data-testid=segment-card]")) == 4)
    assert page.find(".portrait:has([data-edit=bring-back]) .members .hint").text == size
    assert page.message == ""


def test_each_method_shows_its_own_view(page):
    page.open_tab("segments")
    views = {"ward": "dendrogram", "som": "The map", "mixture": "How sure", "tree": "explain"}
    for method, title in views.items():
        page.choose("#method", method)
        page.wait(lambda title=title: title in "".join(page.texts("#method-view h2")))
    assert page.find("#target").is_displayed()
    page.click("[data-tab=explore]")
    page.click("#pin")
    page.drag("Income (£)", 50)
    assert (page.moved, "ignores weights" in page.find("#notes").text) == (0, True)


def test_a_manager_adds_words_reads_an_index_and_saves_the_chart(page):
    page.open_tab("segments")
    card = '.portrait[data-segment="2"]'
    page.click(f"{card} summary")
    page.type("Description of segment 2", "<i>Young & online")
    page.type("Action of segment 2", "Send the app offer")
    assert page.texts(f"{card} .own-words") == ["<i>Young & online", "Send the app offer"]
    page.click("#heat-map [data-value=index]")
    page.wait(lambda: page.texts("#heat-map tbody td:nth-child(2)")[1] == "100")
    page.fill_cards()
    page.click("#segment-overview .chart + button")
    assert page.downloaded("1-500-customers-in-4-segments.png").read_bytes()[1:4] == b"PNG"
    page.click("#segment-overview [data-opens]")
    assert page.js("return document.activeElement.id") == "target"
    page.choose("#target", "Loyalty card")
    page.wait(lambda: len(page.all(".portrait .outcome")) == 4)
    page.wait(lambda: "Loyalty card is" in page.find("#segment-overview h2").text)
