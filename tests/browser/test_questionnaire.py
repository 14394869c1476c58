import pytest

REVERSED = ["A1", "C4", "C5", "E1", "E2", "O2", "O5"]


def ticked(page):
    return [each.get_attribute("data-column") for each in page.all(".variable[data-on=true]")]


@pytest.mark.slow
@pytest.mark.reference
def test_a_personality_survey_goes_from_upload_to_five_scales_and_named_segments(page, public):
    page.upload((public / "tables" / "bfi.csv").read_bytes(), "bfi.csv")
    assert page.find("#scales-found").text == "25 questions form 5 scales."
    page.click("#review-scales")
    assert page.texts("#scales [data-way=reversed] span") == REVERSED
    page.choose("[data-item=O4] select", "out")
    page.click("#make-scales")
    page.wait(lambda: ticked(page) == list("ACENO"))
    assert not page.find("#scales-offer").is_displayed()
    page.open_tab("segments")
    names = page.all("[data-testid=segment-card] input[data-edit=name]")
    assert (
        len({each.get_attribute("value") or each.get_attribute("placeholder") for each in names})
        == 4
    )


def test_the_survey_sample_is_warned_of_mere_agreeing_and_cured_in_one_click(page):
    page.from_file_menu("#use-survey")
    page.wait(lambda: "how much they agree" in page.find("#notes").text)
    page.open_tab("segments")
    page.click("#just-agreeing button")
    page.open_tab("explore")
    assert page.find("[data-kind=group] .name").text == "Answers (18, centred)"
    assert page.moved > 300
    assert "how much they agree" not in page.find("#notes").text
