import pandas as pd
import pytest

from commensura.sample_data import CUSTOMERS, TRANSACTIONS
from tests.browser.test_interruptions import restarted
from tests.examples import CAVIAR, blobs


def give(page, what, path):
    page.find(f"#{what}-file").send_keys(str(path))


def await_words(page, card, words):
    page.wait(lambda: words in page.find(f"#{card}").text)


def two_years():
    old = blobs(90).assign(id=range(1, 91))
    return old, old.assign(a=old["a"][::-1].to_numpy())[10:]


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


def test_both_files_are_named_and_none_is_compared_with_itself(page):
    old, new = two_years()
    page.upload(old.to_csv(index=False), "2025.csv")
    model = page.export("model", "2025-model.json")
    page.upload(new.to_csv(index=False), "2026.csv")
    give(page, "model", model)
    await_words(page, "model", "A saved model")
    give(page, "later", page.folder / "2026.csv")
    await_words(page, "later", "2026.csv would be compared with itself. The model is of 2025.csv")
    assert "changed segment" not in page.find("#later").text
    assert page.find("#pick-earlier").text == "Choose the earlier file"
    give(page, "earlier", page.folder / "2025.csv")
    await_words(page, "later", "From 2025.csv to 2026.csv")
    page.reload()
    await_words(page, "later", "0 are new, and 10 have gone")
    page.click("#drop-earlier")
    await_words(page, "later", "compared with itself")


@pytest.mark.slow
def test_after_a_restart_a_lost_model_can_be_dropped_or_loaded_again(page, start_app):
    page.server_may_vanish = True
    app = start_app()
    page.visit(app.link)
    model = page.export("model", "Synthetic sample-model.json")
    give(page, "model", model)
    await_words(page, "model", "A saved model")
    give(page, "later", CUSTOMERS)
    await_words(page, "later", "1,500 rows assigned")
    app.stop()
    restarted(app, start_app)
    page.reload()
    await_words(page, "model", "Load it again")
    page.click("#drop-model")
    await_words(page, "model", "The present segments")
    await_words(page, "later", "Choose it again")
    give(page, "model", model)
    await_words(page, "model", "A saved model")
    give(page, "later", CUSTOMERS)
    await_words(page, "later", "1,500 rows assigned")


def test_any_sheet_of_a_workbook_can_be_assigned(page):
    old, new = two_years()
    book = page.folder / "book.xlsx"
    with pd.ExcelWriter(book) as writer:
        for name, table in (("2025", old), ("2026", new), ("Costs", old[["b", "id"]])):
            table.to_excel(writer, sheet_name=name, index=False)
    page.upload(book.read_bytes(), "book.xlsx")
    page.open_tab("apply")
    give(page, "later", book)
    await_words(page, "later", "compared with itself")
    page.choose("[data-extra=laterSheet]", "Costs")
    await_words(page, "later", "no column called")
    page.choose("[data-extra=laterSheet]", "2026")
    await_words(page, "later", "From book.xlsx (sheet “2025”) to book.xlsx (sheet “2026”)")
    page.click("[data-export=applied]")
    assert pd.read_csv(page.downloaded("book-segments.csv"))["id"].tolist() == new["id"].tolist()
    give(page, "earlier", book)
    await_words(page, "later", "Remove book.xlsx")
    page.choose("[data-extra=earlierSheet]", "2026")
    await_words(page, "later", "compared with itself")


def test_next_years_raw_transactions_can_be_assigned(page):
    lines = pd.read_csv(TRANSACTIONS)
    lines[lines["Department"] != "Tea"].to_csv(page.folder / "next.csv", index=False)
    page.upload(TRANSACTIONS.read_bytes(), "till.csv")
    page.click("#notes .note button")
    page.fill_cards()
    page.labelled("Shares by Department").click()
    page.fill_cards()
    page.js("document.getElementById('summarise').click()")
    page.wait(lambda: page.stage("rows") == 240)
    give(page, "model", page.export("model", "till by Customer ID-model.json"))
    await_words(page, "model", "A saved model")
    give(page, "later", page.folder / "next.csv")
    await_words(page, "later", "From till by Customer ID.csv to next.csv")
    page.click("[data-export=applied]")
    out = pd.read_csv(page.downloaded("next-segments.csv"))
    assert set(out["Department: Tea (%)"].dropna()) == {0} and "yes" in set(out["moved"])


def test_the_sql_is_copied_where_the_browser_lends_no_clipboard(page):
    page.open_tab("apply")
    page.js("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.click("#copy-sql")
    page.wait(lambda: page.value("Text to copy").startswith("SELECT"))
