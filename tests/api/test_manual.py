"""Runs the examples in docs/python.md and in the docstrings."""

import doctest
import re
from pathlib import Path

import pytest

import commensura
from commensura.sample_data import CUSTOMERS

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
ON_SPARK = [code for code in EXAMPLES if "spark." in code]
# The dashboard's examples need a browser.
NAMES = [name for name in commensura.__all__ if name not in ("explore", "Board")]


def test_the_manuals_examples_run_in_order(folder):
    names = {}
    for code in EXAMPLES:
        if code not in ON_SPARK:
            exec(code, names)
    first = names["commensura"].load("model.json").profile()
    for number, name in first["name"].items():
        assert re.search(rf"\| {number} \| {name} \| {first['size'][number]} \|", MANUAL)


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
