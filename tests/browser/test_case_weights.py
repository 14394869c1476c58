from tests.test_case_weight_interfaces import survey


def test_a_case_weight_is_chosen_on_data_and_shows_on_explore(page):
    page.upload(survey().to_csv(index=False))
    page.wait(lambda: page.stage("rows") == 200)
    page.open_tab("data")
    page.choose('[aria-label="Case weight"]', "people")
    page.wait(lambda: "times the average" in page.find("#rows-in-use").text)
    page.open_tab("explore")
    assert "Figures are weighted by people" in page.find("#moved-detail").text
    page.type("Type the weight of y", "4")
    assert page.moved > 0 and "% weighted)" in page.find("[data-testid=moved]").text
    assert sum(page.sizes) == 200
