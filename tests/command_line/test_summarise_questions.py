"""Transactions that would give wrong money. Every table here is invented."""

import json

import pandas as pd
import pytest

from commensura.clustering.base.jobs import Job
from commensura.clustering.recipes.stored import stored_fields
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading import parts
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.summary import summarise


@pytest.fixture
def figures(run, tmp_path):
    def figures(content, column, *options):
        result = run("summarise", content, "--customer", "Client", *options, "--out", "o.csv")
        assert result.exit_code == 0, result.stderr
        return pd.read_csv(tmp_path / "o.csv", index_col=0)[column].to_dict()

    return figures


@pytest.fixture
def question(run, tmp_path):
    def question(content, *options):
        result = run("summarise", content, "--customer", "Client", *options, "--out", "no.csv")
        assert result.exit_code == 2, result.stdout
        assert not (tmp_path / "no.csv").exists()
        return result.stderr

    return question


def table(header, *rows):
    return "\n".join([header, *rows]) + "\n"


@pytest.mark.parametrize("options", [(), ("--order-id", "Receipt number")])
@pytest.mark.parametrize(
    "numbers", [",,,,,", "-,-,-,-,-,-", "0,0,0,0,0,0", "7,7,,,,", "7,,8,,9,", ",,8,8,N/A,N/A"]
)
def test_lines_with_no_order_number_are_grouped_by_their_time(figures, numbers, options):
    visits = ["A,2025-01-16 09:00", "A,2025-02-15 09:00", "B,2025-01-16 09:00"]
    rows = [f"{visits[at // 2]},10,{number}" for at, number in enumerate(numbers.split(","))]
    content = table("Client,Date,Amount,Receipt number", *rows)
    assert figures(content, "Frequency", *options) == {"A": 2, "B": 1}


def test_an_empty_order_column_gives_way_to_a_filled_one(figures):
    content = table("Client,Receipt no,Order no,Amount", "A,,1,5", "A,,1,6", "A,,2,7", "B,,3,1")
    assert figures(content, "Frequency") == {"A": 2, "B": 1}


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (
            "Amount,Currency,Converted Amount,Converted Currency",
            ["3000,jpy,20.00,usd", "90.00,usd,90.00,usd", "50.00,eur,55.00,usd"],
        ),
        ("Amount,Currency,amount_usd", ["3000,JPY,20", "90,USD,90", "50,EUR,55"]),
        ("Total,ccy,Base total,Base ccy", ["3000,JPY,20,USD", "90,USD,90,USD", "50,EUR,55,USD"]),
        ("Amount,Amount USD", ["¥3000,20", "$90,90", "€50,55"]),
    ],
)
def test_a_converted_amount_is_taken_over_one_in_several_currencies(figures, header, rows):
    content = table(f"{header},Client", *map(",".join, zip(rows * 3, "ABC" * 3, strict=True)))
    assert figures(content, "Value") == {"A": 60, "B": 270, "C": 165}


@pytest.mark.parametrize(
    ("header", "yen", "dollars", "code"),
    [
        ("Amount,Currency", "3000,jpy", "90,usd", "JPY"),
        ("Amount,Währung", "3000,Yen", "90,Dollar", "YEN"),
        ("Amount,Paid in", "3000,JPY", "90,USD", "JPY"),
        ("Amount", "¥3000", "$90", "¥"),
        ("Amount", "3000 JPY", "90 USD", "JPY"),
    ],
)
def test_currencies_are_added_only_at_given_rates(figures, question, header, yen, dollars, code):
    content = table(f"Client,{header}", f"A,{yen}", f"A,{dollars}", f"B,{dollars}")
    assert all(each in question(content) for each in ("currencies", code, "--rate"))
    assert "currencies" in question(content, "--amount", "Amount")
    assert figures(content, "Value", "--rate", f"{code}=0.01") == {"A": 120, "B": 90}


@pytest.mark.parametrize(("other", "cell"), [("Converted Amount", ""), ("Base Amount", "75")])
def test_an_amount_that_is_not_surely_converted_is_not_taken(question, other, cell):
    content = table(f"Client,Amount,Currency,{other}", "A,3000,JPY,2500", f"B,90,USD,{cell}")
    assert "Amount is in JPY and USD" in question(content)


@pytest.mark.parametrize("others", ["$5", "5 XOF"])
def test_an_amount_in_an_unknown_currency_is_not_taken_as_nothing(question, others):
    content = table("Client,Amount", "A,900 XOF", *[f"B,{others}"] * 9)
    assert "“900 XOF”, which cannot be read" in question(content)


def test_a_currency_that_starts_in_a_later_part_is_noticed(question, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 2000)
    content = table("Client,Amount", *["A,$5.50", "B,$7.25"] * 400, *["C,€9.50"] * 400)
    assert "$ and EUR" in question(content)


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (["A,5,eur", "A,6,EUR", "B,7,€", "B,1,"], ()),
        (["A,5,EUR", "A,6,EUR", "B,8,EUR", ",900,JPY"], ()),
        (["A,5,EUR", "A,6,JPY", "B,8,USD"], ("--currency", "")),
    ],
)
def test_one_currency_needs_no_rate(figures, rows, options):
    assert figures(table("Client,Amount,Currency", *rows), "Value", *options) == {"A": 11, "B": 8}


def orders(name, sale, *others):
    """A has one sale of 40, and an order of 900 for each other status."""
    rows = [f"A,40,{sale}", f"B,60,{sale}", f"B,70,{sale}", *(f"A,900,{each}" for each in others)]
    return table(f"Order no,Client,Total,{name}", *(f"{500 + n},{r}" for n, r in enumerate(rows)))


@pytest.mark.parametrize(
    "statuses",
    [
        ("status", "Completed", "Failed", "Cancelled", "Refunded"),
        ("Financial Status", "paid", "voided", "REFUNDED"),
        ("post_status", "wc-completed", "wc-cancelled"),
        ("State", "complete", "canceled"),
        ("Statut", "Livrée", "Annulée", "Remboursée"),
        ("Bestellstatus", "Abgeschlossen", "Storniert"),
        ("Type", "Invoice", "Quote", "Pro forma"),
        ("Belegart", "Rechnung", "Angebot"),
        ("Document", "Order", "Estimate"),
        ("is_cancelled", "false", "true"),
        ("Refunded", "0", "1"),
        ("Cancelled at", "", "2025-03-19", "2025-03-20"),
    ],
)
def test_orders_that_were_no_sale_are_left_out_and_can_be_kept(figures, statuses):
    content = orders(*statuses)
    assert figures(content, "Value") == {"A": 40, "B": 130}
    assert figures(content, "Frequency") == {"A": 1, "B": 2}
    assert figures(content, "Value", "--keep", statuses[0])["A"] == 40 + 900 * len(statuses[2:])


def test_what_is_left_out_is_counted(run):
    content = orders("status", "Completed", "Failed", "Cancelled") + "600,C,5,Failed\n"
    options = ("--customer", "Client", "--out", "o.csv", "--json")
    found = json.loads(run("summarise", content, *options).stdout)
    assert (found["rows"], found["lines"]["not_sales"], found["lines"]["too_late"]) == (2, 3, 0)
    notes = " ".join(found["notes"])
    assert "3 lines whose status is “Failed” or “Cancelled” left out" in notes
    assert "--keep status" in notes
    assert "No row for 1 customer" in notes


@pytest.mark.parametrize(
    "statuses",
    [
        ("Status", "Shipped", "Pending", "On hold"),
        ("Marital status", "Single", "Married"),
        ("Customer type", "New", "Returning"),
        ("Product", "Tea", "Cancellation insurance", "Quote mug"),
        ("Payment type", "Invoice", "Card", "Cash"),
        ("Type", "Tea", "Coffee"),
        ("Paid", "Card", "Cash"),
    ],
)
def test_a_status_that_is_no_cancellation_leaves_out_nothing(figures, statuses):
    assert figures(orders(*statuses), "Value")["A"] == 40 + 900 * len(statuses[2:])


@pytest.mark.parametrize(
    ("name", "levels"), [("Subscription", ("Cancelled", "Active")), ("Status", ("Gold", "Silver"))]
)
def test_a_customers_own_status_says_nothing_of_their_orders(figures, name, levels):
    rows = [f"A,5,{levels[0]}", f"B,7,{levels[1]}"] * 2
    assert figures(table(f"Client,Amount,{name}", *rows), "Value") == {"A": 10, "B": 14}


@pytest.mark.parametrize(
    "statuses",
    [
        ("Status", "Completed", "Disputed"),
        ("Status", "Paid", "Partially refunded"),
        ("Status", "Completed", "Hylätty"),
        ("Estado", "Entregado", "Extraviado"),
        ("Type", "Sale", "Refund"),
        ("Membership", "Active", "Cancelled"),
        ("Paid", "yes", "no"),
        ("is_paid", "1", "0"),
        ("Bezahlt", "ja", "nein"),
        ("Payment", "Paid", "Not paid"),
        ("Document type", "Invoice", "Delivery note"),
    ],
)
def test_a_doubtful_status_is_asked_about(figures, question, statuses):
    content, level = orders(*statuses), f"{statuses[0]}={statuses[2]}"
    assert f'--keep "{level}"' in question(content)
    fates = ("--keep", "--leave-out", "--subtract")
    assert [figures(content, "Value", fate, level)["A"] for fate in fates] == [940, 40, -860]


def test_a_line_that_is_left_out_already_raises_no_question(figures):
    content = table("Client,Paid,Amount,Status", "A,1,40,Paid", "A,0,900,Failed", "B,1,60,Paid")
    assert figures(content, "Value") == {"A": 40, "B": 60}


def test_a_refund_of_its_own_is_never_just_left_out(figures, question):
    start = orders("Status", "Completed", "Completed")
    assert figures(start + "503,A,-900,Refunded\n", "Value")["A"] == 40
    assert "“Refunded”" in question(start + "503,A,900,Refunded\n")


def test_a_left_out_line_takes_no_part_of_its_orders_total(figures):
    content = table("Client,Order,Order Total,Status", "A,1,60,Paid", "A,1,60,Void", "B,2,5,Paid")
    assert figures(content, "Value") == {"A": 60, "B": 5}


def test_a_column_of_refunds_is_asked_about_only_where_it_matters(figures, question):
    content = table(
        "Client,Amount,Amount Refunded,Status", "A,40,0,Paid", "A,90,90,Refunded", "B,60,0,Paid"
    )
    assert figures(content, "Value") == {"A": 40, "B": 60}
    content += "B,50,20,Paid\n"
    assert '--refunds "Amount Refunded"' in question(content)
    assert figures(content, "Value", "--refunds", "Amount Refunded")["B"] == 90
    assert figures(content, "Value", "--refunds", "")["B"] == 110


def test_an_amount_with_an_unknown_name_is_asked_for(figures, question):
    content = table(
        "Date,Commande n°,Client,Articles vendus,Ventes nettes",
        "2025-01-16,#300,A,3,165.50",
        "2025-01-23,#301,B,1,166.50",
        "2025-01-30,#302,A,2,113.50",
    )
    assert "“Articles vendus” or “Ventes nettes”. Name it with --amount" in question(content)
    assert figures(content, "Value", "--amount", "Ventes nettes") == {"A": 279, "B": 166.5}
    assert figures(content, "Frequency", "--amount", "") == {"A": 2, "B": 1}


def test_a_price_beside_an_unknown_count_is_asked_about(figures, question):
    content = table("Client,Anzahl,Preis", "A,3,1.50", "A,1,2.50", "B,2,4.00")
    assert "“Anzahl”? Name it with --quantity" in question(content)
    assert figures(content, "Value", "--quantity", "Anzahl") == {"A": 7, "B": 8}


@pytest.mark.parametrize(
    "ids",
    [
        ["6.41207E+12", "6.41208E+12"],
        ['"6,41207E+12"', "12345"],
        ["6E+12", "7E+12"],
        [f"41111111111111{n}0" for n in range(6)],
    ],
)
def test_ids_that_a_spreadsheet_rounded_are_refused(question, ids):
    content = table("Client,Amount", *(f"{each},5" for each in ids * 2))
    assert "A spreadsheet has rounded the IDs in Client" in question(content)


@pytest.mark.parametrize("ids", [["1e+05", "99999"], ["12E45", "7E2"], ["1.23457e+05", "7"]])
def test_ids_that_are_whole_are_kept(figures, ids):
    content = table("Client,Amount", *(f"{each},5" for each in ids * 2))
    assert list(figures(content, "Value").values()) == [10, 10]


def test_rounded_order_numbers_can_be_done_without(figures, question):
    content = table("Client,Order,Date", "A,4.5E+12,2025-01-16", "A,4.5E+12,2025-01-23")
    assert '--order-id ""' in question(content)
    assert figures(content, "Frequency", "--order-id", "") == {"A": 2}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--period", "soon"), "The days in a period must be a number above 0"),
        (("--period", "-3"), "The days in a period must be a number above 0"),
        (("--rate", "JPY=0"), "The rate of JPY must be a number above 0"),
        (("--rate", "JPY=1,085"), "The rate of JPY must be a number above 0"),
        (("--rate", "JPY=0.01"), "No line that counts is in JPY"),
        (("--leave-out", "Status"), "--leave-out takes COLUMN=STATUS"),
        (("--leave-out", "Status=Pendng"), "Choose from paid and pending"),
        (("--keep", "Stats"), "Did you mean “Status”"),
    ],
)
def test_a_bad_setting_is_refused_in_plain_words(question, options, message):
    assert message in question(orders("Status", "Paid", "Pending"), *options)


def test_a_saved_plan_gives_next_year_the_same_shares(figures, tmp_path):
    header = "Client,Department,Amount"
    first = table(header, "A,Tea,30", "A,Toys,10", "B,Tea,5")
    figures(first, "Value", "--shares", "Department", "--plan", "plan.json")
    plan = Plan.checked(stored_fields("plan", (tmp_path / "plan.json").read_text()))
    later = Source(table(header, "A,TEA,30", "A,Wine,10", "B,TEA,5").encode(), "next.csv")
    made = Job(summarise(later.file(later.first_reading), plan)).result()
    shares = {each.name: each.values.tolist() for each in made.sheet.columns if "%" in each.name}
    assert shares == {"Department: Tea (%)": [75, 100], "Department: Toys (%)": [0, 0]}


def with_one_odd_line(column, usual, odd):
    lines = (f"{who},2025-0{n}-01,10,{usual}" for n, who in enumerate("ABAB", 1))
    return table(f"Client,Date,Amount,{column}", *lines, f"A,2025-06-01,900,{odd}")


@pytest.mark.parametrize(
    "cells",
    [
        ("Stan", "Zrealizowane", "Anulowane"),
        ("Статус", "Выполнен", "Отменён"),
        ("Status do pedido", "Faturado", "Devolvido"),
        ("Statut de la vente", "Validée", "Abandonnée"),
    ],
)
def test_statuses_in_other_languages_are_asked_about(question, cells):
    assert f"whose {cells[0]} is" in question(with_one_odd_line(*cells))


@pytest.mark.parametrize(
    "cells", [("Divisa", "Euro", "Dólar"), ("Unit", "NGN", "KES"), ("currency_id", 978, 840)]
)
def test_currencies_by_name_code_or_number_are_not_added(question, cells):
    assert "cannot be added" in question(with_one_odd_line(*cells))
