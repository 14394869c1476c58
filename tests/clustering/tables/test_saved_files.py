"""Invented files, as spreadsheets, tills and reports save them, through the public API."""

import pytest

import commensura

pytestmark = [pytest.mark.reference, pytest.mark.filterwarnings("ignore::UserWarning")]


@pytest.fixture
def saved(public):
    return public / "faults"


@pytest.mark.parametrize(
    ("name", "rows", "variables"),
    [
        ("somme_sorted.csv", 200, 2),
        ("subtotals.csv", 90, 2),
        ("header_lost_year.csv", 30, 2),
        ("report_footer.csv", 25, 2),
        ("points_sorted.csv", 200, 3),
        ("names_become_ids.csv", 200, 18),
        ("coded_gender.csv", 42, 2),
        ("zip_prefix.csv", 30, 2),
        ("near_constant.csv", 100, 2),
        ("durations.csv", 20, 3),
        ("address_in_quotes.csv", 12, 2),
        ("space_aligned.txt", 15, 2),
        ("table.ods", 12, 2),
        ("table.csv.gz", 12, 2),
        ("table.zip", 12, 2),
        ("hidden_rows.xlsx", 40, 2),
        ("untidy.xlsx", 120, 4),
    ],
)
def test_every_customer_and_variable_is_read(saved, name, rows, variables):
    found = commensura.inspect(saved / name)
    assert (found.rows, (found.columns.role == "cluster").sum()) == (rows, variables)


@pytest.mark.parametrize(
    ("name", "row", "column", "value"),
    [
        ("mixed_decimal.csv", 1, 2, "35.125"),
        ("mixed_percent.csv", 0, 2, "11"),
        ("k_suffix.csv", 2, 2, "8300"),
        ("durations.csv", 3, 1, "56.15"),
        ("int96_dates.parquet", 0, 3, "9999-12-31 00:00:00"),
        ("merged_cells.xlsx", 5, 3, "North"),
    ],
)
def test_cells_have_the_value_that_was_meant(saved, name, row, column, value):
    assert str(commensura.read(saved / name).iloc[row, column]) == value


@pytest.mark.parametrize(
    ("name", "customer", "column", "values"),
    [
        ("till_total.csv", "Customer", "Lines", [53, 49, 46, 52]),
        ("empty_order_column.csv", "customer_id", "Frequency", [2, 1, 1]),
        ("mixed_currency.csv", "Customer ID", "Value", [60, 270, 165]),
        ("cancelled_orders.csv", "customer_id", "Value", [40, 130, 50]),
    ],
)
def test_transactions_give_the_right_figures(saved, name, customer, column, values):
    assert commensura.summarise(saved / name, customer).customers[column].tolist() == values


@pytest.mark.parametrize(
    ("name", "customer", "cause"),
    [
        ("french_orders.csv", "Client", "Ventes nettes"),
        ("exponent_ids.csv", "Customer ID", "rounded the IDs"),
        ("html_table.xls", "ID", "HTML"),
    ],
)
def test_a_refusal_names_its_cause(saved, name, customer, cause):
    with pytest.raises(commensura.InputError, match=cause):
        commensura.summarise(saved / name, customer)
