import pandas as pd
import pytest
from click.testing import CliRunner
from selenium.webdriver import Keys

from commensura.command_line import commensura

SPEND = ["Wines", "Fruits", "MeatProducts", "FishProducts", "SweetProducts", "GoldProds"]


def in_dialog(page, selector):
    page.wait(lambda: page.all("#draft[aria-busy=false]"))
    return page.find(f"#draft {selector}")


def choose(page, field, value):
    in_dialog(page, f"[name={field}]")
    page.choose(f"#draft [name={field}]", value)


def add(page, name=None):
    if name:
        in_dialog(page, "#draft-name").send_keys(Keys.CONTROL, "a", Keys.NULL, name)
    in_dialog(page, "#draft-submit").click()
    page.wait(lambda: not page.all("#draft[open]"))
    page.settle()


@pytest.mark.slow
@pytest.mark.reference
def test_a_raw_file_is_prepared_by_clicks_and_its_model_scores_the_raw_file(page, public):
    raw = next(public.glob("*/marketing_campaign.csv"))
    page.upload(raw.read_bytes(), raw.name)
    page.open_tab("data")

    page.click("[data-drafts=sum]")
    in_dialog(page, "[value=MntWines]").click()
    last = in_dialog(page, "[value=MntGoldProds]")
    page.mouse().key_down(Keys.SHIFT).click(last).key_up(Keys.SHIFT).perform()
    assert "Total: 5 to 2,525" in in_dialog(page, "#draft-result").text
    add(page, "Spend")
    for column, name in (("Year_Birth", None), ("Dt_Customer", "Tenure")):
        page.click("[data-drafts=sum]")
        page.click("[data-way=since]")
        choose(page, "column", column)
        add(page, name)

    page.click("[data-drafts=filter]")
    choose(page, "column", "Income")
    in_dialog(page, "[name=high]").send_keys("600,000")
    assert "Leaves out 1 row." in in_dialog(page, "#draft-result").text
    add(page)
    page.click(".card-head [data-drafts=filter]")
    formula = in_dialog(page, "#draft-formula")
    formula.send_keys("ag")
    in_dialog(page, ".chip")
    formula.send_keys(Keys.TAB, " < hundred")
    assert (formula.get_property("value"), in_dialog(page, "mark").text) == (
        "Age < hundred",
        "hundred",
    )
    formula.send_keys(Keys.BACKSPACE * 7, "100")
    add(page)
    assert page.texts("#rows-in-use strong") == ["1 row out", "3 rows out"]
    assert page.find("#table-size").text == "2,236 of 2,240 rows"

    page.labelled("Label of NumWebVisitsMonth").click()
    page.mouse().send_keys("Visits", Keys.TAB, "a month").perform()
    page.settle()
    page.mouse().send_keys(Keys.ENTER).perform()
    page.wait(lambda: page.all('[aria-label="Unit of Visits"][data-current="a month"]'))

    model, out = page.export("model", "marketing_campaign-model.json"), page.folder / "out.csv"
    CliRunner().invoke(commensura, ["apply", str(model), str(raw), "--out", str(out)])
    scored = pd.read_csv(out, sep=None, engine="python")
    assert scored.groupby("segment").size().tolist() == page.sizes
    assert scored.Age.tolist() == (2014 - scored.Year_Birth).tolist()
    assert scored.Spend.tolist() == sum(scored[f"Mnt{each}"] for each in SPEND).tolist()
    in_use = set(page.texts(".variable[data-on=true] .name"))
    assert in_use & {"Age", "Spend", "Tenure", "Year_Birth", "MntWines"} == {
        "Age",
        "Spend",
        "Tenure",
    }


def test_a_picked_customer_stays_the_same_through_a_filter_and_can_be_left_out(page):
    page.upload("x,y\n0,0.5\n5,100.5\n50,50.5\n100,100.5\n100,0.5\n0,100.5\n")
    middle = page.all(".plot canvas")[1]
    page.mouse().move_to_element(middle).click().perform()
    pinned = "#movers .ag-row-pinned .ag-cell"
    page.wait(lambda: "50.5" in page.texts(pinned))
    page.open_tab("data")
    page.click("[data-drafts=filter]")
    in_dialog(page, "textarea").send_keys("x <> 5")
    add(page)
    page.open_tab("explore")
    page.wait(lambda: {"3", "50"} <= set(page.texts(pinned)))
    assert page.find("#leave-out").is_displayed()
    page.mouse().move_to_element(page.all(".plot canvas")[1]).click().perform()
    page.mouse().move_to_element(page.find("#customer button")).click().perform()
    page.wait(lambda: "Row 3 is left out" in page.message)
    page.wait(lambda: (page.stage("rows"), page.texts(pinned)) == (4, []))
    page.open_tab("data")
    page.labelled("Bring back Row 3").click()
    page.wait(lambda: page.stage("rows") == 5)
