import duckdb
import numpy as np
import pytest
from sqlglot import exp

from commensura.clustering.models.sql_tracing import traced


@pytest.mark.parametrize(
    "formula",
    [
        lambda x: 1 - (x - 3),
        lambda x: (x + 1) * (x * 2),
        lambda x: 7 / (x / -2) / 3,
        lambda x: np.negative(-x) - -1.5,
        lambda x: np.sign(x) * np.sqrt(abs(x)) ** 3,
        lambda x: np.log(np.exp(x) + 1) + np.log1p(x * x),
        lambda x: np.minimum(np.maximum(np.arctan(x), -0.5), np.tanh(x)),
    ],
)
def test_traced_sql_works_out_what_numpy_does(formula):
    values = np.array([-2.5, 0.25, 4.0])
    term = traced(formula, exp.column("x")).sql("duckdb")
    with duckdb.connect() as database:
        query = f"SELECT {term} FROM unnest(?::DOUBLE[]) AS given(x)"
        rows = database.execute(query, [values.tolist()]).fetchall()
    assert np.ravel(rows) == pytest.approx(formula(values), rel=1e-12)
