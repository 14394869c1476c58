import pandas as pd

from sample_data import CUSTOMERS, TRANSACTIONS
from tests.examples import CAVIAR


def test_transactions_are_noticed_and_become_customers(page):
    page.upload(TRANSACTIONS.read_bytes(), "till.csv")
    page.click("#notes .note button")
    page.fill_cards()
    page.labelled("Shares by Department").click()
    page.js("document.getElementById('summarise').scrollIntoView({block: 'center'})")
    page.mouse().double_click(page.find("#summarise")).perform()
    page.wait(lambda: page.stage("rows") == 240)
    page.settle()
    assert page.js("return document.getElementById('explore').scrollTop") == 0
    assert "of returns taken off value" in page.find("#notes").text
    assert page.labelled("Use Department: Tea (%)").is_selected()
    page.click("#undo")
    assert page.find("#table-name").text == "till.csv"


def test_a_saved_model_assigns_next_years_file(page):
    model = page.export("model", "Synthetic sample-model.json")
    page.type("Number of segments", "2")
    later = pd.read_csv(CUSTOMERS)[100:].iloc[:, ::-1]
    later.loc[:299, "Income (£)"] *= 3
    later.to_csv(page.folder / "next.csv", index=False, sep=";")
    page.open_tab("apply")
    page.find("#model-file").send_keys(str(model))
    page.wait(lambda: "A saved model: 4 segments" in page.find("#model").text)
    page.find("#later-file").send_keys(str(page.folder / "next.csv"))
    page.wait(lambda: "0 are new, and 100 have gone" in page.find("#later").text)
    page.click("[data-export=applied]")
    out = pd.read_csv(page.downloaded("next-segments.csv"), sep=";")
    assert (out["moved"][:200] == "yes").any() and set(out["moved"][200:]) == {"no"}
    page.choose("#dialect", "spark")
    page.wait(lambda: "`Income (£)`" in page.find("#sql").text)


def test_a_later_file_goes_when_removed_or_when_another_table_opens(page):
    page.open_tab("apply")
    for remove in (lambda: page.click("#drop-later"), lambda: page.upload(CAVIAR)):
        page.find("#later-file").send_keys(str(CUSTOMERS))
        page.wait(lambda: "1,500 rows assigned" in page.find("#later").text)
        remove()
        page.wait(lambda: "Choose a file" in page.find("#later").text)


def test_the_report_downloads(page):
    assert "real groups" in page.export("report", "Synthetic sample-report.html").read_text()
