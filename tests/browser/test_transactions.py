import pandas as pd

from commensura.sample_data import TRANSACTIONS

SALES = ["3000,jpy,Completed", "90,usd,Completed", "50,usd,Disputed", "900,usd,Cancelled"]
UNCLEAR = "Client,Date,Ventes nettes,Devise,Status\n" + "".join(
    f"c{n % 9},2025-01-{1 + n % 28:02},{SALES[n % 4]}\n" for n in range(36)
)


def open_form(page, content):
    page.upload(content, "till.csv")
    page.click("#notes .note button")
    page.fill_cards()


def choose(page, label, value):
    page.choose(f'#transactions [aria-label="{label}"]', value)
    page.fill_cards()


def make_table(page, rows):
    page.click("#summarise")
    page.wait(lambda: page.stage("rows") == rows)
    page.settle()


def test_the_forms_choices_outlast_other_edits_and_an_undo(page):
    open_form(page, TRANSACTIONS.read_bytes())
    assert page.value("Times a quantity") == "Quantity"
    choose(page, "Amount, or unit price", "Population")
    page.labelled("Shares by Department").click()
    page.labelled("Days in a period").send_keys("30")

    def chosen():
        labels = ("Amount, or unit price", "Times a quantity", "Days in a period")
        return [*map(page.value, labels), page.labelled("Shares by Department").is_selected()]

    page.open_tab("explore")
    page.type("Number of segments", "3")
    page.open_tab("data")
    assert chosen() == ["Population", "", "30", True]
    make_table(page, 240)
    assert "value from Population" in page.find("#notes").text
    page.click("#undo")
    page.open_tab("data")
    assert chosen() == ["Population", "", "30", True]


def test_the_form_asks_what_the_file_leaves_open(page):
    open_form(page, UNCLEAR)
    assert page.texts("#transactions .question p") == [
        "Which column is the amount of money? It could be “Ventes nettes”.",
        "Are the lines whose Status is “Disputed” sales?",
    ]
    page.click("#summarise")
    page.wait(lambda: "Which column is the amount" in page.message)
    choose(page, "Amount, or unit price", "Ventes nettes")
    assert page.value("Status: Cancelled") == "leave out"
    choose(page, "Status: Disputed", "subtract")
    (question,) = page.texts("#transactions .question p")
    assert "different currencies cannot be added" in question
    page.labelled("One JPY is worth").send_keys("0.01")
    make_table(page, 9)
    exported = pd.read_csv(page.export("csv", "till by Client-segments.csv"))
    assert exported["Value"].tolist() == [30 + 90 - 50] * 9
