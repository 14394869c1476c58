from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import sqlglot

from commensura.clustering.base.errors import InputError
from commensura.clustering.models.dialects import DIALECTS
from commensura.clustering.models.sql import sql_for
from tests.examples import blobs
from tests.models import CASES, EVERYTHING, PATH, applied, customers, fitted, later_customers


@pytest.mark.parametrize("edits", CASES.values(), ids=CASES)
def test_the_query_gives_the_labels_of_apply(database, edits):
    model = fitted(edits)[0]
    table = pd.concat([later_customers(), customers()], ignore_index=True)
    table["id"] = range(len(table))
    table["member"] = table["member"].map({"Yes": True, "No": False}).astype("boolean")
    columns, rows = database(model, table)
    assert columns == [*table.columns, "segment_2"]
    found = [row[-1] or 0 for row in sorted(rows, key=lambda row: row[0])]
    assert found == applied(model, table).segments.tolist()


def stored_as(kind, numbers):
    if kind != "decimal":
        return numbers.astype(kind)
    cells = [None if np.isnan(each) else Decimal(f"{each:.2f}") for each in numbers]
    return pd.array(cells, pd.ArrowDtype(pa.decimal128(10, 2)))


CATEGORY = ("read", "x", "nominal", "kind")
STORAGE = {
    "whole codes as decimals": ([1, 2, 10], "Int64", "decimal", [CATEGORY]),
    "fractions as decimals": ([0.5, -2.25, 2e7], "float64", "decimal", [CATEGORY]),
    "decimals as floats": ([0.5, 2, 2e7], "decimal", "float64", [CATEGORY]),
    "ordered decimals": ([1, 2, 3], "float64", "decimal", [("read", "x", "ordinal", "kind")]),
    "a flag as boolean": ([0, 1], "Int64", "boolean", []),
    "a logged flag as boolean": ([0, 1, 1], "Int64", "boolean", [("log", "x", True)]),
    "a flag as decimals": ([0, 1], "Int64", "decimal", []),
    "a category of 0.0 and 1.0 as boolean": ([0, 1], "float64", "boolean", [CATEGORY]),
}


@pytest.mark.parametrize(("values", "fitted_as", "kind", "edits"), STORAGE.values(), ids=STORAGE)
def test_a_columns_type_changes_no_label(database, values, fitted_as, kind, edits):
    numbers = pd.Series(np.resize([*values * 4, np.nan], 120))
    table = blobs(120, 2).assign(x=stored_as(fitted_as, numbers))
    model, now = fitted([*edits, ("on", "x", True), ("drag", "x", 3.0)], table)
    stored = table.assign(x=stored_as(kind, numbers), row=table.index)
    _, rows = database(model, stored)
    assert [row[-1] for row in sorted(rows, key=lambda row: row[-2])] == now.segments.tolist()
    assert applied(model, stored).segments.tolist() == now.segments.tolist()


def test_a_number_that_two_levels_share_matches_neither():
    table = blobs(90, 2).assign(x=["1.1", "1.10", "2"] * 30)
    model = fitted([CATEGORY, ("on", "x", True)], table)[0]
    found = applied(model, table[:4].assign(x=["1.1", "1.10", "1.100", "2.000"]))
    assert found.reasons["unseen level: x"].tolist() == [False, False, True, False]


def test_no_alias_in_bigquery_hides_a_column():
    model = fitted([], blobs(50, 2).rename(columns={"a": "Customers"}))[0]
    query = sqlglot.parse_one(sql_for(model, "shop.customers", "bigquery"), "bigquery")
    assert "Customers" in model.inputs
    assert "customers" not in {each.name.lower() for each in query.find_all(sqlglot.exp.TableAlias)}


def test_a_query_too_long_for_bigquery_is_refused():
    table = blobs(600, 3).assign(town=[f"town {row % 50}" for row in range(600)])
    model = fitted([("on", "town", True), ("drag", "town", 2.0), ("method", "", "som")], table)[0]
    with pytest.raises(InputError, match="BigQuery takes 1,000,000"):
        sql_for(model, "customers", "bigquery")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_is_one_select_that_keeps_names_as_names(dialect):
    model = fitted([edit for edit in EVERYTHING if edit[1] != PATH])[0]
    text = sql_for(model, "x'); DROP TABLE y; --", dialect)
    [query] = sqlglot.parse(text, dialect)
    assert isinstance(query, sqlglot.exp.Select)
    assert [each.name for each in query.find_all(sqlglot.exp.Table)] == ["x'); DROP TABLE y; --"]
    assert all(
        sqlglot.exp.to_identifier(name, quoted=True).sql(dialect) in text for name in model.inputs
    )


@pytest.mark.parametrize(
    ("edits", "dialect", "reason"),
    [
        ([("scaler", "", "rank")], "duckdb", "ranks"),
        ([*EVERYTHING, ("method", "", "mixture")], "duckdb", "mixture"),
        (EVERYTHING, "bigquery", "cannot quote"),
        ([], "oracle", "no dialect"),
    ],
)
def test_what_sql_cannot_say_exactly_is_refused(edits, dialect, reason):
    with pytest.raises(InputError, match=reason):
        sql_for(fitted(edits)[0], "customers", dialect)
