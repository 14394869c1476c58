import json
import shlex

import pandas as pd
import pytest
from click.testing import CliRunner

from commensura.clustering.tables.reading import parts
from commensura.clustering.tables.transactions.guessing import guess_plan
from commensura.command_line import commensura
from commensura.sample_data import CUSTOMERS, TRANSACTIONS
from tests.examples import study_of, table_of

LINES = """Order no,Date,Customer,Town,People,Kind,Qty,Price
1,2024-01-01,7.0,York,10,Tea,2,5
1,2024-01-01,7,york ,10,Cake,1,30
2,2024-01-21,7,York,10,tea,3,5
3,2024-01-22,7,York,10,Tea,-1,5
4,2024-01-31,,Hull,4,Tea,1,5
5,2024-01-25,8,Hull,4,Cake,-1,30
6,2024-01-11,9,Hull,4,Cake,1,
"""


def summarised(run, tmp_path, content, *options):
    found = json.loads(run("summarise", content, *options, "--out", "out.csv", "--json").stdout)
    return pd.read_csv(tmp_path / "out.csv", index_col=0), found["lines"]


def test_known_signatures(run, tmp_path):
    out, lines = summarised(
        run, tmp_path, LINES, "--customer", "Customer", "--shares", "Kind", "--mean", "Qty"
    )
    assert out.loc[7].to_dict() == pytest.approx(
        {
            "Recency (days)": 10,
            "Frequency": 2,
            "Value": 50,
            "Mean Qty": 1.25,
            "Kind: Cake (%)": 100 * 30 / 55,
            "Kind: Tea (%)": 100 * 25 / 55,
            "Trend": (10 - 40) / 50,
            "Average order": 27.5,
            "Returns": 1,
            "Lines": 4,
        }
    )
    assert out.loc[8, ["Frequency", "Value"]].tolist() == [0, -30]
    assert [lines[each] for each in ("used", "without_customer", "returns", "without_amount")] == [
        6,
        1,
        2,
        1,
    ]


def test_towns_per_head_as_of_a_date(run, tmp_path):
    options = ("--customer", "Town", "--per", "People", "--as-of", "2024-01-21")
    out, lines = summarised(run, tmp_path, LINES, *options)
    assert out["Value per People"].to_dict() == {"York": 5.5, "Hull": 0}
    assert lines["too_late"] == 3


def test_parts_give_the_same_as_the_whole(run, tmp_path, monkeypatch):
    options = (TRANSACTIONS.read_bytes(), "--customer", "Customer ID", "--shares", "Department")
    whole = summarised(run, tmp_path, *options)[0]
    monkeypatch.setattr(parts, "PART_BYTES", 9000)
    pd.testing.assert_frame_equal(summarised(run, tmp_path, *options)[0], whole)


def test_only_transactions_are_taken_for_transactions():
    assert study_of(TRANSACTIONS.read_bytes()).repeated_customers == 240
    assert study_of(CUSTOMERS.read_bytes()).repeated_customers == 0


@pytest.mark.reference
def test_one_public_table_is_of_transactions(public, public_study):
    found = {
        each.name: public_study(each.name).repeated_customers
        for each in (public / "tables").iterdir()
    }
    assert {name: each for name, each in found.items() if each} == {
        "online-retail-2010-12-01.csv": 98
    }


@pytest.mark.reference
def test_online_retail_equals_a_pandas_group_by(run, tmp_path, public):
    path = public / "tables/online-retail-2010-12-01.csv"
    out, lines = summarised(run, tmp_path, path.read_bytes(), "--customer", "CustomerID")
    raw = pd.read_csv(path, parse_dates=["InvoiceDate"]).eval("value = Quantity * UnitPrice")
    everything, bought = raw.groupby("CustomerID"), raw[raw["Quantity"] > 0].groupby("CustomerID")
    wanted = pd.DataFrame(
        {
            "Recency (days)": (raw["InvoiceDate"].max() - bought["InvoiceDate"].max())
            / pd.Timedelta(days=1),
            "Frequency": bought["InvoiceNo"].nunique(),
            "Value": everything["value"].sum(),
            "Lines": everything.size(),
        }
    ).fillna({"Frequency": 0})
    assert (len(out), lines["without_customer"]) == (98, 1140)
    assert out.sort_index()[wanted.columns].to_numpy() == pytest.approx(
        wanted.to_numpy(), abs=1e-6, nan_ok=True
    )


@pytest.mark.parametrize(
    ("columns", "wanted"),
    [
        ("Discount Amount,Tax Amount,Total", {"amount": "Total"}),
        ("Quantity,Unit Price,Sales Tax", {"amount": "Unit Price", "quantity": "Quantity"}),
        ("Quantity,Net Price,freight_value", {"amount": "Net Price", "quantity": "Quantity"}),
        ("Order Total,Line Total,Invoice", {"amount": "Line Total", "order": "Invoice"}),
        ("Quantity,Line Price", {"amount": "Line Price", "quantity": ""}),
        ("Date of Birth,Signup Date,Date", {"date": "Date"}),
        ("order_item_id,order_id", {"order": "order_id"}),
        ("ORDERNUMBER,QUANTITYORDERED,PRICEEACH", {"order": "ORDERNUMBER", "amount": "PRICEEACH"}),
    ],
)
def test_guesses(columns, wanted):
    cells = {
        name: ["2024-01-20", "2024-02-21"] if "Date" in name else [3, 8]
        for name in columns.split(",")
    }
    plan = guess_plan(table_of(pd.DataFrame({"Customer": ["a", "b"], **cells})))
    assert {name: getattr(plan, name) for name in wanted} == wanted


@pytest.mark.parametrize(
    ("content", "options", "wanted"),
    [
        (
            "Email,Quantity,Amount\nA@x,2,20\na@x,-2,20\nb1@x,1,1\n",
            (),
            {"Value": 0, "Returns": 1, "Frequency": 1},
        ),
        ("Email,Order,Order Total\na,1,60\na,1,60\na,2,5\n", (), {"Value": 65}),
        (
            "Email,Date\na,2024-01-31\na,2024-01-31\n",
            ("--as-of", "2024-01-31"),
            {"Trend": 0, "Recency (days)": 0},
        ),
        (
            "Email,Date\n" + "".join(f"a,2024-01-{d:02}\n" for d in range(1, 30)),
            ("--period", "7"),
            {"Trend": 0},
        ),
        ("Email,Date\n" + "".join(f"a,2024-01-{d:02}\n" for d in range(1, 30)), (), {"Trend": 0}),
        ("Email;Amount;Rate\na;43.113;22,5\nb;1.200;1,5\n", (), {"Value": 43113}),
    ],
)
def test_lines_as_tills_write_them(run, tmp_path, content, options, wanted):
    run("summarise", content, "--customer", "Email", *options, "--out", "out.csv")
    first = pd.read_csv(tmp_path / "out.csv", sep=content[5]).iloc[0]
    assert first[list(wanted)].to_dict() == wanted


MIXED_TICKETS = "".join(f"d{n},{99 + n},Tea,{price}\n" for n in range(30) for price in (12, 12, 8))


def orders_with_a_total(name, rows=""):
    lines = (f"c{n},{n},{kind},{30 + n}\n" for n in range(20) for kind in ("Tea", "Tea", "Wine"))
    return f"Customer,Order,Kind,{name}\n" + "".join(lines) + rows


@pytest.mark.parametrize(
    ("content", "options", "value", "note"),
    [
        (orders_with_a_total("Order Total"), (), 30, "share it equally"),
        (orders_with_a_total("Order Total", "c5,5,Tea,-10\n"), (), 30, "share it equally"),
        (orders_with_a_total("Order Total", "c9,0,Tea,8\n"), (), 30, "share it equally"),
        (orders_with_a_total("Total"), (), 30, "--amount-of line"),
        (orders_with_a_total("Total"), ("--amount-of", "line"), 90, "value from Total"),
        (orders_with_a_total("Amount"), (), 90, "--amount-of order"),
        (orders_with_a_total("Amount"), ("--amount-of", "order"), 30, "share it equally"),
        (orders_with_a_total("Order Amount", MIXED_TICKETS), (), 90, "value from Order Amount"),
        (orders_with_a_total("Line Total"), (), 90, "value from Line Total"),
    ],
)
def test_an_orders_total_counts_once_and_is_shared_by_its_lines(
    run, tmp_path, content, options, value, note
):
    result = run(
        "summarise",
        content,
        "--customer",
        "Customer",
        "--shares",
        "Kind",
        *options,
        "--out",
        "o.csv",
    )
    first = pd.read_csv(tmp_path / "o.csv").iloc[0]
    assert (first["Value"], first["Kind: Wine (%)"]) == pytest.approx((value, 100 / 3))
    assert note in result.stdout


@pytest.mark.parametrize("typo", ["2204-01-01", "2025-01-05", "1970-01-01"])
def test_one_mistyped_year_changes_nobody_else(run, tmp_path, typo):
    lines = "Customer,Date\n" + "".join(f"c{d % 7},2024-01-{d:02}\n" for d in range(1, 30)) * 2
    clean = summarised(run, tmp_path, lines, "--customer", "Customer")[0]
    out, counts = summarised(run, tmp_path, f"{lines}other,{typo}\n", "--customer", "Customer")
    pd.testing.assert_frame_equal(out.drop("other"), clean, check_dtype=False)
    assert counts["without_date"] == 1


def test_a_late_last_line_of_a_small_file_is_believed(run, tmp_path):
    lines = (
        "Customer,Date\n" + "".join(f"a,2024-01-{d:02}\n" for d in range(1, 20)) + "b,2024-12-31\n"
    )
    out = summarised(run, tmp_path, lines, "--customer", "Customer")[0]
    assert out["Recency (days)"].tolist() == [347, 0]


def test_a_returned_line_does_not_cut_its_orders_total(run, tmp_path):
    content = (
        "Customer,Order,Quantity,Order Total\na,1,2,30\na,1,-1,30\na,1,1,30\nb,2,-1,8\nb,2,-1,8\n"
    )
    out = summarised(run, tmp_path, content, "--customer", "Customer")[0]
    assert out[["Value", "Returns"]].to_numpy().tolist() == [[30, 1], [-8, 2]]


def test_choosing_the_unit_price_keeps_the_quantity(run, tmp_path):
    content = "Customer,Quantity,UnitPrice,Total\na,2,5,9\na,3,5,14\nb,1,1,1\n"
    out = summarised(run, tmp_path, content, "--customer", "Customer", "--amount", "UnitPrice")[0]
    assert out.loc["a", "Value"] == 25
    mistyped = run(
        "summarise", content, "--customer", "Customer", "--amount", "total", "--out", "o.csv"
    )
    assert "Did you mean “Total”" in mistyped.stderr


def test_the_printed_command_segments_on_the_signature_alone(run):
    content = TRANSACTIONS.read_text().replace("Customer ID", "Payer")
    hint = run("summarise", content, "--customer", "Payer", "--out", "o.csv").stdout
    command = shlex.split(hint.rpartition(": commensura ")[2])
    used = json.loads(CliRunner().invoke(commensura, [*command, "--json"]).stdout)["weights"]
    assert [name.split()[0] for name in used] == ["Recency", "Frequency", "Value", "Trend"]
