"""Runs the examples in the docstrings, and the one for Spark in docs/python.md."""

import doctest

import pytest

import commensura
from commensura.sample_data import CUSTOMERS
from tests.manual.pages import blocks_of

ON_SPARK = [code for _, _, code in blocks_of("docs/python.md") if "spark." in code]
# The dashboard's examples need a browser.
NAMES = [name for name in commensura.__all__ if name not in ("explore", "Board")]


@pytest.mark.parametrize("name", NAMES)
def test_a_public_name_has_examples_that_hold(name, folder, customers, model):
    names = {"commensura": commensura, "customers": customers, "model": model}
    found = doctest.DocTestFinder().find(getattr(commensura, name), globs=names)
    results = [doctest.DocTestRunner().run(test) for test in found]
    assert sum(each.attempted for each in results) and not any(each.failed for each in results)


@pytest.mark.warehouse
def test_a_model_of_a_sample_scores_the_whole_spark_table(spark_session, customers):
    whole = spark_session.read.csv(str(CUSTOMERS), header=True, inferSchema=True)
    whole.createOrReplaceTempView("customers")
    names = {"spark": spark_session, "commensura": commensura}
    (code,) = ON_SPARK
    exec(code, names)
    assert 0 < len(names["model"].labels_) < len(customers) / 2
    stored = spark_session.table("customer_segments").orderBy("Customer ID").collect()
    assert [row["segment"] - 1 for row in stored] == names["model"].predict(customers).tolist()
