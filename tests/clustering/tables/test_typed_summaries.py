import io

import pandas as pd

from commensura.clustering.base.jobs import Job
from commensura.clustering.base.limits import ROOM_LIMITS
from commensura.clustering.exporting.delimited import csv_chunks
from commensura.clustering.results.source import Source
from commensura.clustering.tables.dataframes import arrow_of
from commensura.clustering.tables.reading.expected import File
from commensura.clustering.tables.sheet import Sheet
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.summary import summarise

PLAN = Plan(customer="customer", date="day", amount="amount")
LINES = (
    "customer;day;amount\n007;2024-01-05;1,125\n007;2024-03-01;2,5\n"
    "Total;2024-02-02;10,25\n012;2024-02-09;4\n"
)


def summary_of(file):
    made = Job(summarise(file, PLAN)).result().file("made")
    source = Source(made.content, made.name, made.reading, limits=made.limits, form=made.form)
    return source.study(made.reading).table


def exported(table):
    return b"".join(csv_chunks([Sheet(list(table.columns), table.form)])).decode()


def test_a_summary_keeps_its_numbers_its_limits_and_the_dialect_of_its_lines():
    table = summary_of(File("lines", lambda: io.BytesIO(LINES.encode()), limits=ROOM_LIMITS))
    assert table["Value"].is_typed and table.limits == ROOM_LIMITS
    values = dict(zip(table["customer"].cells.to_pylist(), table["Value"].values, strict=True))
    assert values == {"007": 3.625, "012": 4, "Total": 10.25}
    assert ";3,625;" in exported(table)


def test_lines_in_a_dataframe_give_the_summary_of_their_csv():
    lines = pd.read_csv(
        io.StringIO(LINES), sep=";", decimal=",", parse_dates=["day"], dtype={"customer": str}
    )
    saved = File("lines", lambda: io.BytesIO(lines.to_csv(index=False).encode()))
    assert exported(summary_of(File("lines", arrow_of(lines)))) == exported(summary_of(saved))
