import numpy as np
import pytest

from commensura.clustering.base.sentences import sentence
from tests.examples import table_of

GAP = np.nan


def column_of(cells, name="v", separator=";", **asked):
    rows = "".join(f'{7 * n % 5 + n}{separator}"{cell}"\n' for n, cell in enumerate(cells))
    return table_of(
        f"other{separator}{name}\n{rows}", header_row=1, columns=[{"column": name, **asked}]
    )[name]


def days(*dates):
    return [
        (np.datetime64(each, "s") - np.datetime64(0, "s")) / np.timedelta64(1, "D")
        for each in dates
    ]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.50", "12", "1,000,000"], [1234.5, 12, 1e6]),
        (["1.234,50", "12", "0,5"], [1234.5, 12, 0.5]),
        (["1 234,5", "1\u202f000", "2\u00a0000"], [1234.5, 1000, 2000]),
        (["1'234.50", "12,34,567.0"], [1234.5, 1234567]),
        (["£1,200.00", "-£3.50", "£-2", "£ 7"], [1200, -3.5, -2, 7]),
        (["12,50 €", "EUR 3", "5,-"], [12.5, 3, 5]),
        ([" $100.00 ", " $-   ", "-   €"], [100, 0, 0]),
        (["72 kg", "80kg"], [72, 80]),
        (["12%", "0.5 %"], [12, 0.5]),
        (["(1,200.50)", "$(3.00)", "40-", "−5", "+6"], [-1200.5, -3, -40, -5, 6]),
        (["110", "8.3k", "2 K", "-1.5k", "3M", "1bn"], [110, 8300, 2000, -1500, 3e6, 1e9]),
        (["£1.2m", "£950", "(£4k)"], [1.2e6, 950, -4000]),
        (["8,3k €", "12 Kč", "1,5 Mio."], [8300, 12, 1.5e6]),
        (["1.2M", "35M"], [1.2e6, 35e6]),
        (["1e3", "2.5E-1", ".5"], [1000, 0.25, 0.5]),
        (["1", " ", "n/a", "inf", "#DIV/0!", "NA", "-", " 2 "], [1, *[GAP] * 6, 2]),
        (["1", "2", "ask Bob", "4"], [1, 2, GAP, 4]),
        ([*range(30), *["not given"] * 25], [*range(30), *[GAP] * 25]),
    ],
)
def test_numbers(cells, values):
    column = column_of(cells)
    assert column.kind == "numeric"
    assert column.values == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-04-03", "2023-12-25"],
        ["03/04/2024", "25/12/2023"],
        ["4/3/24", "12/25/23"],
        ["03.04.2024", "25.12.2023"],
        ["3 Apr 2024", "25th December 2023"],
        ["03-Apr-24", "25-Dez-23"],
        ["April 3, 2024", "Mon, Dec 25, 2023"],
        ["2024/04/03 00:00", "2023-12-25T00:00:00Z"],
        ["4/3/2024 12:00:00 AM", "12/25/2023 12:00 am"],
        ["20240403", "20231225"],
        ["2024/04/03 12:00:00 AM GMT+8", "2023/12/25 12:00:00 a. m. GMT-3:30"],
        ["2024/04/03 12:00:00\u202fAM PST", "2023/12/25 0:00:00 AEST"],
        ["April 3, 2024 at 12:00 AM", "Mon Dec 25 2023 00:00:00 GMT+0100 (Central European Time)"],
    ],
)
def test_dates(cells):
    column = column_of(cells, "date")
    assert (column.kind, column.values.tolist()) == ("date", days("2024-04-03", "2023-12-25"))
    assert not any(note.doubtful for note in column.notes)


def test_a_spreadsheets_serial_numbers_are_dates_only_where_the_name_says_so():
    assert column_of([45385, 45285], "OrderDate").values.tolist() == days(
        "2024-04-03", "2023-12-25"
    )
    assert column_of([45385, 45285], "validated income").kind == "numeric"


def test_an_impossible_date_is_a_named_gap():
    column = column_of(["13/01/2024"] * 9 + ["31/02/2024"])
    assert column.missing == 1
    assert "31/02/2024" in sentence(column.notes[0])


@pytest.mark.parametrize(
    ("cells", "separator", "guess", "other"),
    [
        (["1,234", "2,500"], ",", [1234, 2500], [1.234, 2.5]),
        (["1.234", "950"], ";", [1234, 950], [1.234, 950]),
        (
            ["03/04/2024", "01/02/2023"],
            ",",
            days("2024-04-03", "2023-02-01"),
            days("2024-03-04", "2023-01-02"),
        ),
    ],
)
def test_what_is_ambiguous_is_named_and_one_choice_away(cells, separator, guess, other):
    column = column_of(cells, separator=separator)
    (note,) = column.notes
    assert (column.values.tolist(), note.doubtful, cells[0] in sentence(note)) == (
        guess,
        True,
        True,
    )
    chosen = column_of(cells, separator=separator, **{note.choice.setting: note.choice.value})
    assert chosen.values.tolist() == other
    assert not any(note.doubtful for note in chosen.notes)


def test_formats_are_decided_for_each_column():
    table = table_of("a;b;c;d\n1,5;1.5;13/01/2024;01/13/2024\n2,25;1,000.5;01/02/2024;01/02/2024\n")
    assert [column.values[1] for column in table.columns] == [
        2.25,
        1000.5,
        *days("2024-02-01", "2024-01-02"),
    ]


def test_na_can_be_north_america_and_case_makes_no_level():
    cells = ["NA", "Gold", "gold", "Gold", "gold ", "", "NA", "Gold"]
    column = column_of(cells)
    assert (column.levels, column.missing) == (("Gold", "NA"), 1)
    assert len(column_of(cells, spellings="keep").levels) == 4


def test_an_ordinal_takes_the_order_given_or_a_familiar_one():
    cells = ["high", "low", "medium", "low", ""]
    assert column_of(cells, kind="ordinal").values == pytest.approx([2, 0, 1, 0, GAP], nan_ok=True)
    assert column_of(cells, order=["Medium", "High", "Low"]).values[:3].tolist() == [1, 2, 0]
    assert column_of(["10+", "<2", "2-9"], kind="ordinal").levels == ("<2", "2-9", "10+")


@pytest.mark.parametrize(
    ("cells", "order", "levels"),
    [
        (["high", "low", "medium"], ["low", "high"], ("low", "medium", "high")),
        (["Gold", "Platinum", "Silver"], ["Silver", "Gold"], ("Silver", "Gold", "Platinum")),
        (["pro", "free", "team"], ["team", "pro", "gone"], ("team", "pro", "free")),
    ],
)
def test_a_level_that_the_order_lacks_is_placed_and_named(cells, order, levels):
    column = column_of(cells * 2, order=order)
    (note,) = column.notes
    assert (column.levels, note.doubtful, "leaves out" in sentence(note)) == (levels, True, True)


SCATTERED = [n * 7919 % 1009 + 20 for n in range(60)]


@pytest.mark.parametrize(
    ("name", "cells", "kind", "role"),
    [
        ("CustomerID", SCATTERED, "numeric", "id"),
        ("account no", SCATTERED, "numeric", "id"),
        ("v", range(1, 61), "numeric", "id"),
        ("v", [f"{n:06}" for n in SCATTERED], "numeric", "id"),
        ("card", [4 * 10**15 + 1000 * n for n in SCATTERED], "numeric", "id"),
        ("v", [10**18 + n for n in range(60)], "text", "id"),
        ("email", [f"c{n}@shop.test" for n in SCATTERED], "text", "id"),
        ("Cust#", [*SCATTERED[:59], SCATTERED[0]], "numeric", "id"),
        ("Kundennr", SCATTERED, "numeric", "id"),
        ("IDCliente", SCATTERED, "numeric", "id"),
        ("CustomerID", [*SCATTERED[:59], 10.5], "numeric", "id"),
        ("zip", [10001, 94105] * 30, "numeric", "profile"),
        ("last_purchase", [20240101 + n % 28 for n in range(60)], "date", "profile"),
        ("Revenue per customer", [10_000 + 80 * n for n in SCATTERED], "numeric", "cluster"),
        ("revenue_to_date", [12_000 + 40 * n for n in SCATTERED], "numeric", "cluster"),
        ("v", sorted(40 * n for n in SCATTERED), "numeric", "cluster"),
        ("Price index", SCATTERED, "numeric", "cluster"),
        ("Visits/year", [n % 9 for n in SCATTERED], "numeric", "cluster"),
        ("population", SCATTERED, "numeric", "cluster"),
        ("amount paid", SCATTERED, "numeric", "cluster"),
        ("children", [0, 1, 2] * 20, "numeric", "cluster"),
        ("v", [1, 2, 3] * 20, "numeric", "profile"),
        ("v", [0, 1] * 30, "numeric", "profile"),
        ("v", [7] * 60, "numeric", "ignore"),
        ("v", [""] * 60, "text", "ignore"),
        ("v", [f"rang on day {n} to complain again" for n in range(60)], "text", "ignore"),
        ("v", ["Drinks > Gin", "Food > Rye"] * 30, "hierarchy", "profile"),
    ],
)
def test_default_kinds_and_roles(name, cells, kind, role):
    rows = "".join(f"{n % 7 / 2},{n % 11 / 4},{cell}\n" for n, cell in enumerate(cells))
    column = table_of(f"x,y,{name}\n{rows}")[name]
    assert (column.kind, column.role) == (kind, role)


def test_categories_come_in_when_there_is_little_else_and_codes_do_not():
    table = table_of("age,home,zip\n30,flat,10001\n41,house,10001\n52,flat,94105\n")
    assert [column.role for column in table.columns] == ["cluster", "cluster", "profile"]


def test_the_index_of_a_filtered_data_frame_is_an_id():
    assert table_of(",age,spend\n0,30,5\n2,41,9\n5,52,14\n")["Column 1"].role == "id"
