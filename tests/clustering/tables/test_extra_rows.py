"""A row is dropped only on proof. In doubt it stays, with a question. All data here is made up."""

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.sentences import sentence
from commensura.clustering.tables.reading import totals
from commensura.clustering.tables.reading.omissions import skipped_rows
from tests.examples import table_of


def customers(rows=90, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "Region": np.repeat(["North", "South", "East"], rows // 3),
            "Customer": [f"C{n}" for n in range(rows)],
            "Spend": rng.integers(20, 900, rows),
            "Visits": rng.integers(1, 20, rows),
        }
    )


def lines(frame):
    return frame.to_csv(index=False, header=False)


def total(label, frame):
    return f"{label},{frame.Spend.sum()},{frame.Visits.sum()}\n"


def with_subtotals(frame, label, above=False):
    groups = frame.groupby("Region", sort=False)
    parts = ([lines(group), total(label.format(name), group)] for name, group in groups)
    return "".join("".join(reversed(part) if above else part) for part in parts)


def questions(table):
    return [note for note in table.notes if note.doubtful]


ALL = customers()
HEADER = "Region,Customer,Spend,Visits\n"
PLAIN = HEADER + lines(ALL)
FOOTER = '"Accounts by size"\n"Copyright (c) Example, inc."\n"Do not share"\n"Example Org"\n'
QUOTED = ALL[:45].to_csv(index=False, quoting=1), ALL[45:].to_csv(index=False, quoting=1)
NESTED = "".join(
    lines(region[:10])
    + total("A,Subtotal", region[:10])
    + lines(region[10:])
    + total("B,Subtotal", region[10:])
    + total(f"{name} Total,", region)
    for name, region in ALL.groupby("Region", sort=False)
)
PROVED = {
    "subtotals alone": HEADER + with_subtotals(ALL, "{} Total,"),
    "subtotals and a total": HEADER + with_subtotals(ALL, "{} Total,") + total("Total,", ALL),
    "subtotals with no word": HEADER + with_subtotals(ALL, "{},"),
    "subtotals in Finnish": HEADER + with_subtotals(ALL, "{} yhteensä,") + total("Kaikki,", ALL),
    "subtotals with no blank": HEADER + with_subtotals(ALL, "{},Subtotal"),
    "subtotals above": HEADER + total("Total,", ALL) + with_subtotals(ALL, "{},", above=True),
    "nested subtotals": HEADER + NESTED + total("Grand Total,", ALL),
    "a total with an average in it": PLAIN + f"Total,,{ALL.Spend.sum()},9.5\n",
    "subtotals with no blank, in Turkish": HEADER
    + with_subtotals(ALL, "{},Toplam")
    + total("Genel Toplam,", ALL),
    "subtotals above, with no blank": HEADER + with_subtotals(ALL, "{},All", above=True),
    "a total above a footer": PLAIN + total("Total,", ALL) + "\n" + FOOTER,
    "a total under a blank line": PLAIN + f"\nTotal,,{ALL.Spend.sum()},\n",
    "a footer": PLAIN + "\n\n" + FOOTER,
    "a footer saved by Excel": PLAIN + ",,,\nAccounts by size,,,\n,,,\nExample Org,,,\n",
    "joined files": "".join(f"\ufeff{HEADER}{lines(part)}" for part in (ALL[:45], ALL[45:])),
    "joined quoted files": "".join(f"\ufeff{part}" for part in QUOTED),
    "joined reports": "".join(f"Report\n{HEADER}{lines(part)}" for part in (ALL[:45], ALL[45:])),
}


@pytest.mark.parametrize("content", PROVED.values(), ids=PROVED)
def test_proved_rows_go_and_are_reported(content):
    table = table_of(content)
    assert table["Customer"].cells.to_pylist() == ALL.Customer.tolist()
    assert (bool(skipped_rows(table)), questions(table)) == (True, [])


@pytest.mark.parametrize("label", ["{} Total,", "{},"])
def test_a_long_table_loses_its_totals_too(label, monkeypatch):
    monkeypatch.setattr(totals, "MOST_ROWS_SEARCHED", 100)
    frame = customers(9000)
    assert table_of(HEADER + with_subtotals(frame, label) + total("Total,", frame)).rows == 9000


@pytest.mark.parametrize("word", ["Somme", "Total", "Suma", "Mean"])
@pytest.mark.parametrize("ascending", [True, False])
def test_a_level_that_is_a_word_for_total_keeps_its_rows(word, ascending):
    frame = ALL.drop(columns="Customer").replace({"North": word, "South": "Aisne"})
    frame["Notes"] = ["x" if n % 9 == 0 else "" for n in range(90)]
    table = table_of(frame.sort_values("Region", ascending=ascending))
    assert (table.rows, questions(table)) == (90, [])


@pytest.mark.parametrize(
    "last",
    [
        "Total,,500,3\n",
        "Total,,123456,\n",
        "(90 rows)\n",
        "Average,all,460.2,9.5\n",
        "West Total,,70,2\n",
        "Source: our till\n",
        "\nExported by,Jo,,\n",
    ],
)
def test_a_row_in_doubt_stays_until_the_user_says(last):
    table = table_of(PLAIN + last)
    (question,) = questions(table)
    assert (table.rows, last.split(",")[0].strip() in sentence(question)) == (91, True)
    chosen = table_of(PLAIN + last, **{question.choice.setting: question.choice.value})
    assert (chosen.rows, questions(chosen), len(skipped_rows(chosen))) == (90, [], 1)


def test_a_customer_called_total_can_outweigh_all_the_others():
    assert table_of(PLAIN + "East,Total,123456,4\n").rows == 91


NAMED = ALL[["Customer", "Region", "Spend", "Visits"]].to_csv(index=False)


@pytest.mark.parametrize(
    "last", ["Total,,123456,4", "Mean Machine Ltd,,123456,", "\nZed Ltd,,,", ",,,\nYolanda Day,,,"]
)
@pytest.mark.parametrize("footer", ["", "\nSource: our till\n"])
def test_a_last_customer_with_blank_cells_is_kept_and_asked_about(last, footer):
    table = table_of(f"{NAMED}{last}\n{footer}")
    assert (table.rows, len(questions(table))) == (91, 1)


def test_small_counts_that_add_up_by_chance_are_no_subtotals():
    counts = [1, 1, 0, 0, 0, 0, 0, 2, 1, 0, 1, 0, 1, 0, 0, 3, 0, 1, 1, 0, 0, 0, 0, 2]
    rows = (f"{'ABCDEFGH'[n % 8]},{count},{20 + n * 7 % 31}\n" for n, count in enumerate(counts))
    assert table_of("Shop,Returns,Age\n" + "".join(rows)).rows == 24


def test_values_that_go_round_are_no_subtotals():
    rows = (f"{'ABC'[n % 3]},{n % 3 + 1},{20 + n * 7 % 31}\n" for n in range(60))
    assert table_of("Tier,Level,Age\n" + "".join(rows)).rows == 60


def test_a_sparse_first_customer_is_no_title_where_there_is_no_header():
    assert (
        table_of("Al,5,,,,\n" + "".join(f"C{n},{n},4,{n % 3},7,1\n" for n in range(9))).rows == 10
    )


def test_a_stale_total_with_no_number_and_no_name_is_not_a_row_of_the_table():
    body = ",ID,Name,Spend\n" + "".join(f",{n},C{n},{n * 7 % 31}\n" for n in range(30))
    assert (table_of(body + ",Total,,99\n").rows, table_of(body + ",30,Total,99\n").rows) == (
        30,
        31,
    )


def test_customers_with_only_a_name_can_come_last():
    table = table_of("Name,Spend\nAl Day,1\nBo Fox,2\nCy Gee,4\nDi Hay,\nEd Ives,\n")
    assert (table.rows, questions(table)) == (5, [])


def test_a_sum_that_is_met_by_chance_proves_nothing():
    text = "Name,Visits\nA,1\nB,2\nTotal,3\n" + "".join(f"C{n},{n % 4}\n" for n in range(20))
    assert table_of(text).rows == 23


@pytest.mark.parametrize("first", ["65+,<5", "withheld,refused"])
def test_a_first_customer_with_no_figure_is_not_a_row_of_units(first):
    table = table_of(f"Spend,Visits\n{first}\n" + lines(ALL[["Spend", "Visits"]]))
    assert (table.rows, table.columns[0].name) == (91, "Spend")


@pytest.mark.parametrize("header", ["Name,Age,2024", ",Age,Visits", ",Age,2024"])
@pytest.mark.parametrize("words", ["65+,<5", "withheld,refused"])
@pytest.mark.parametrize("place", [0, 1, 7])
def test_a_customer_with_words_for_numbers_is_not_the_header(header, words, place):
    rows = [f"C{n},{words if n == place else f'{20 + n},{n * 7 % 31}'}\n" for n in range(30)]
    table = table_of(f"{header}\n{''.join(rows)}")
    assert (table.rows, [column.title for column in table.columns]) == (30, header.split(","))


def test_a_blank_corner_above_text_is_still_the_header():
    table = table_of(",Tier,Town\nAl,Gold,Ayr\nBo,Gold,Ely\nCy,Basic,Ayr\n")
    assert (table.rows, table["Town"].levels) == (3, ("Ayr", "Ely"))
