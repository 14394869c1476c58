import shutil

import pandas as pd
import pytest

import commensura
from commensura.sample_data import CUSTOMERS, TRANSACTIONS


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the synthetic samples under the names that the manual uses."""
    shutil.copy(CUSTOMERS, tmp_path / "customers.csv")
    shutil.copy(TRANSACTIONS, tmp_path / "transactions.csv")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def customers():
    return pd.read_csv(CUSTOMERS)


@pytest.fixture
def model(customers):
    return commensura.Segmenter().fit(customers)


@pytest.fixture
def spark_session(tmp_path, monkeypatch):
    from pyspark.sql import SparkSession

    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.warehouse.dir": str(tmp_path / "warehouse"),
    }
    with SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as session:
        yield session
