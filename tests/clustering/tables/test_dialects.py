import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commensura.clustering.exporting.delimited import csv_chunks
from commensura.clustering.tables.sheet import Sheet
from tests.examples import table_of

WORDS = ["Gold", "São Paulo", "a;b", "x, y", 'say "hi"', "two\nlines", "NA", "O'Neil", "Größe"]
CUSTOMERS = st.tuples(
    st.integers(-(10**9), 10**9),
    st.none() | st.integers(0, 99),
    st.dates(date(1950, 1, 1), date(2035, 1, 1)),
    st.sampled_from(WORDS),
)
# One row settles what would otherwise be ambiguous, and repeats a level.
ANCHOR = (123456, 7, date(2020, 1, 31), "São Paulo")


@pytest.mark.slow
@settings(max_examples=150)
@given(
    customers=st.lists(CUSTOMERS, min_size=2, max_size=15),
    separator=st.sampled_from(",;\t|"),
    end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ",")]),
    money=st.sampled_from(["{}", "£{}", "{} €"]),
    dates=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"]),
    gap=st.sampled_from(["", " ", "n/a", "#DIV/0!"]),
    title=st.booleans(),
)
def test_random_tables_in_random_dialects_read_and_write_back(
    customers, separator, end, quoting, encoding, marks, money, dates, gap, title
):
    customers = [*customers, ANCHOR, ANCHOR]
    local = str.maketrans({",": marks[0], ".": marks[1]})
    rows = [
        [
            money.format(f"{pence / 100:,.2f}".translate(local)),
            gap if n is None else str(n),
            f"{day:{dates}}",
            word,
        ]
        for pence, n, day, word in customers
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting)
    writer.writerows([["Our customers"]] * title + [["spend", "visits", "joined", "word"], *rows])
    table = table_of(text.getvalue().encode(encoding))
    spend, visits, joined, word = table.columns
    pence, counts, days, words = zip(*customers, strict=True)
    assert spend.values.tolist() == [each / 100 for each in pence]
    assert [each if each == each else None for each in visits.values] == list(counts)
    assert joined.values.tolist() == [(day - date(1970, 1, 1)).days for day in days]
    assert word.cells.to_pylist() == list(words)
    again = table_of(b"".join(csv_chunks([Sheet(list(table.columns), table.form)])))
    assert [column.cells.to_pylist() for column in again.columns] == list(
        map(list, zip(*rows, strict=True))
    )
