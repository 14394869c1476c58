import pickle
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import ROOM_LIMITS
from commensura.clustering.exporting.delimited import csv_chunks
from commensura.clustering.exporting.workbook import xlsx_chunks
from commensura.clustering.results.source import Source
from commensura.clustering.results.study import Study
from commensura.clustering.tables import column
from commensura.clustering.tables.dataframes import arrow_of
from commensura.clustering.tables.from_arrow import table_from_arrow
from commensura.clustering.tables.reading import typed_columns
from commensura.clustering.tables.reading.expected import Expected, File
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.sheet import Sheet
from tests.examples import table_of

NAN = np.nan


def from_frame(frame, reading=None):
    return table_from_arrow(arrow_of(frame), "frame", reading or Reading())


def customers(seed):
    """Synthetic, with a column of each sort that reading tells apart."""
    random = np.random.default_rng(seed)
    rows = int(random.integers(40, 300))
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, rows), "D")
    frame = pd.DataFrame(
        {
            "customer_id": random.permutation(rows) + 1000,
            "card": random.integers(10**17, 10**18, rows),
            "spend (£)": random.lognormal(4, 1, rows),
            "visits": pd.array(random.poisson(8, rows), "Int64"),
            "flag": random.integers(0, 2, rows),
            "store code": random.integers(1, 6, rows),
            "same": 3.5,
            "nothing": NAN,
            "town": random.choice(["Leeds", "leeds ", "York", "Hull"], rows),
            "price": [f"£{each:,.2f}" for each in random.uniform(1, 5000, rows)],
            "joined": days,
            "seen": days.tz_localize("Asia/Tokyo") + pd.Timedelta(hours=3),
            "compact": days.strftime("%Y%m%d").astype(int),
            "signup date": random.integers(44_000, 45_000, rows),
            "wait": pd.to_timedelta(random.integers(1, 9000, rows), "s"),
        }
    )
    for name in ["spend (£)", "visits", "town", "joined", "wait"]:
        frame[name] = frame[name].mask(random.random(rows) < random.choice([0, 0.1]))
    return frame


def described(table):
    return [(each.name, each.kind, each.role, each.levels, each.unit) for each in table.columns]


@pytest.mark.parametrize("seed", range(6))
def test_a_dataframe_is_read_as_its_csv_and_its_parquet_are(seed):
    frame = customers(seed)
    table = from_frame(frame)
    others = [table_of(frame.to_csv(index=False)), table_of(frame.to_parquet())]
    for other in [*others, from_frame(pl.from_pandas(frame))]:
        assert described(other) == described(table)
        for ours, theirs in zip(table.columns, other.columns, strict=True):
            np.testing.assert_allclose(ours.values, theirs.values, rtol=1e-15)
        assert segments_of(other) == segments_of(table)


def segments_of(table):
    study = Study(table)
    return study.segment(study.default_recipe()).segments.tolist()


def test_numbers_are_neither_copied_nor_written_as_text(monkeypatch):
    for module in (column, typed_columns):
        monkeypatch.setattr(module, "as_text", lambda _: pytest.fail("Text was made."))
    frame = pd.DataFrame({"a": [0.1 + 0.2, 1 / 3, NAN], "b": [5, 70, 9]})
    table = from_frame(frame)
    assert np.shares_memory(table["a"].values, frame["a"].to_numpy())
    assert [each.role for each in table.columns] == ["cluster", "cluster"]


def test_the_frame_and_the_table_do_not_change_each_other():
    frame, array = customers(0), np.asfortranarray([[1.5, 2], [3, 4]])
    table, of_array = from_frame(frame), from_frame(array)
    pd.testing.assert_frame_equal(frame, customers(0))
    for name in frame:
        frame.loc[0, name] = frame.loc[1, name]
    array[0] = 9
    untouched = from_frame(customers(0))
    for ours in pickle.loads(pickle.dumps(table)).columns:
        assert ours.cells == untouched[ours.name].cells
        np.testing.assert_array_equal(ours.values, untouched[ours.name].values)
    assert of_array["x0"].values.tolist() == [1.5, 3]


SIZES = pd.Categorical(["big", None, "wee"], ["wee", "unused", "big"], ordered=True)
TOKYO = pd.to_datetime(["1970-01-02 06:00", None, "1969-12-31 00:00"]).tz_localize("Asia/Tokyo")
TYPED = {
    "nullable": (pd.array([1, None, 7], "UInt8"), "numeric", [1, NAN, 7], ["1", "", "7"]),
    "infinite": ([1.5, np.inf, NAN], "numeric", [1.5, NAN, NAN], ["1.5", "inf", ""]),
    "half": (np.float16([1.5, 2, NAN]), "numeric", [1.5, 2, NAN], ["1.5", "2", ""]),
    "decimal": ([Decimal("1.15"), None], "numeric", [1.15, NAN], ["1.15", ""]),
    "boolean": ([True, None, False], "ordinal", [1, NAN, 0], ["true", "", "false"]),
    "date": ([date(1970, 1, 3), None], "date", [2, NAN], ["1970-01-03", ""]),
    "zone": (TOKYO, "date", [1.25, NAN, -1], None),
    "duration": (pd.to_timedelta(["9h", "-90s", None]), "numeric", [540, -1.5, NAN], None),
    "ordered": (SIZES, "ordinal", [1, NAN, 0], ["big", "", "wee"]),
    "bins": (pd.cut([15, 5, 15], [0, 10, 20]), "ordinal", [1, 0, 1], None),
    "coded": (pd.Categorical([10, 2, 10]), "nominal", [1, 0, 1], ["10", "2", "10"]),
    "mixed": ([1, "2.5", None], "numeric", [1, 2.5, NAN], ["1", "2.5", ""]),
    "huge": ([10**30, 10**31], "nominal", [0, 1], [str(10**30), str(10**31)]),
    "months": (pd.period_range("1970-01", periods=2, freq="M"), "date", [0, 31], None),
    "sparse": (pd.arrays.SparseArray([0, 4]), "numeric", [0, 4], ["0", "4"]),
    "empty": ([None, None], "text", [NAN, NAN], ["", ""]),
}


@pytest.mark.parametrize(("given", "kind", "values", "cells"), TYPED.values(), ids=TYPED)
def test_each_type_keeps_its_values(given, kind, values, cells):
    table = from_frame(pd.DataFrame({"a": given}))
    found, sheet = table["a"], Sheet(list(table.columns), table.form)
    assert found.kind == kind
    np.testing.assert_array_equal(found.values, values)
    assert cells is None or found.cells.to_pylist() == cells
    assert b"".join(csv_chunks([sheet])).count(b"\r\n") == len(values) + 1
    numbered = Sheet([found, column_of(range(len(values))).renamed("b")], table.form)
    assert table_of(b"".join(xlsx_chunks([numbered]))).rows == len(values)


def column_of(values):
    return table_from_arrow(pa.table({"a": values}), "frame")["a"]


def test_an_infinite_number_is_reported():
    (note,) = from_frame(pd.DataFrame({"a": [1.5, np.inf, 2]})).notes
    assert "inf" in str(note)


def test_an_order_survives_polars_and_parquet():
    frame = pd.DataFrame({"a": SIZES})
    enum = pl.DataFrame({"a": pl.Series(["big", None, "wee"], dtype=pl.Enum(["wee", "big"]))})
    for table in (from_frame(enum), table_of(frame.to_parquet(row_group_size=1))):
        assert (table["a"].kind, table["a"].levels) == ("ordinal", ("wee", "big"))


def test_names_come_from_a_named_index_and_any_label():
    frame = pd.DataFrame([[1, 2, 3, 4]], pd.Index([7], name="id"), [0, "a", "a", ("b", "sum")])
    assert [each.name for each in from_frame(frame).columns] == ["id", "0", "a", "a_2", "b sum"]
    assert len(from_frame(frame.rename_axis(None)).columns) == 4


def test_no_row_is_taken_for_a_total_or_skipped():
    frame = pd.DataFrame({"name": ["a", None, "b", "Total"], "spend": [1, None, 2, 3]})
    assert from_frame(frame).rows == table_of(frame.to_parquet()).rows == 4


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (pd.DataFrame({"wave": [1j]}), "wave holds complex"),
        (pd.DataFrame({"odd": pd.Series(["\ud800"], dtype=object)}), "odd holds text"),
        (pa.table({"at": pa.array([1], pa.timestamp("s", "Mars/Gale"))}), "at is in the unknown"),
        (pd.DataFrame({"a": []}), "no rows"),
        (np.zeros((3, 0)), "no columns"),
        (np.zeros(3), "2D array"),
        ([[1, 2], [3]], "same length"),
        (np.zeros((2, 501)), "501 columns"),
        (sparse.eye(3), "sparse"),
        (pd.Series([1]), "one column"),
        (pl.Series([1]), "not a table"),
        ("customers.csv", "str is not a table"),
    ],
)
def test_what_is_not_a_table_is_refused_with_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        from_frame(given)


def test_repeated_text_is_measured_before_it_is_unpacked():
    repeated = pa.DictionaryArray.from_arrays(np.zeros(90_000, np.int32), ["x" * 30_000])
    with pytest.raises(InputError, match="25 MB"):
        table_from_arrow(pa.table({"a": repeated}), "frame", limits=ROOM_LIMITS)


def test_a_source_reads_a_dataframe_again_with_other_kinds():
    source = Source(arrow_of(customers(1)), "frame")
    reading = Reading().with_column("store code", kind="nominal").with_column("flag", role="ignore")
    table = source.study(reading).table
    assert (table["store code"].levels, table["flag"].role) == (tuple("12345"), "ignore")


def test_a_file_of_arrow_is_read_for_the_kinds_expected():
    file = File("later", pa.table({"flag": [True, False], "spend": ["1,250.5", "3"], "n": [1, 2]}))
    (table,) = Expected(file, {"flag": "numeric", "spend": "numeric"}).tables()
    assert (table["flag"].values.tolist(), table["spend"].values.tolist()) == ([1, 0], [1250.5, 3])
    assert table["n"].cells.to_pylist() == ["1", "2"]


def test_taking_rows_drops_the_levels_that_no_longer_occur():
    taken = column_of(["x", "y", None, "z", "x"]).take(np.array([3, 2, 0]))
    assert (taken.levels, taken.cells.to_pylist()) == (("x", "z"), ["z", "", "x"])
    np.testing.assert_array_equal(taken.values, [1, NAN, 0])
    assert column_of([1.5, 2.5]).take(np.array([1])).held == pa.array([2.5])
