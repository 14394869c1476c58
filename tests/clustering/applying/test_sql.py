import pandas as pd
import pytest
import sqlglot

from clustering.applying.dialects import DIALECTS
from clustering.applying.sql import sql_for
from clustering.errors import InputError
from tests.models import CASES, EVERYTHING, PATH, applied, customers, fitted, later_customers

SERVERS = [pytest.param(name, marks=pytest.mark.warehouse) for name in ("postgres", "spark")]


@pytest.mark.parametrize("edits", CASES.values(), ids=CASES)
@pytest.mark.parametrize("database", ["duckdb", *SERVERS])
def test_the_query_gives_the_labels_of_apply(database, edits, request):
    model = fitted(edits)[0]
    table = pd.concat([later_customers(), customers()], ignore_index=True)
    table["id"] = range(len(table))
    table["member"] = table["member"].map({"Yes": True, "No": False}).astype("boolean")
    columns, rows = request.getfixturevalue(database)(model, table)
    assert columns == [*table.columns, "segment_2"]
    found = [row[-1] or 0 for row in sorted(rows, key=lambda row: row[0])]
    assert found == applied(model, table).segments.tolist()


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
