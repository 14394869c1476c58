"""SPSS and Stata files of invented respondents."""

import gzip
import io
from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import ROOM_LIMITS
from commensura.clustering.base.sentences import sentence
from commensura.clustering.tables.reading.files import read_table
from commensura.clustering.tables.reading.options import Reading

AGREEMENT = dict(
    enumerate(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"], 1)
)
FRAME = pd.DataFrame(
    {
        "id": range(1, 13),
        "q1": [1, 2, 3, 4, 5, 9] * 2,
        "nps": [0, 3, 5, 7, 9, 10] * 2,
        "region": [1, 2, 3] * 4,
        "school": [1, 2, 3, 3] * 3,
        "income": [-2, -1, 1500.5, 2500] * 3,
        "tea": [1, None] * 6,
        "joined": [date(2024, 1, day) for day in range(1, 13)],
        "town": ["Łódź", "", "Köln"] * 4,
    }
)
LABELS = {
    "q1": AGREEMENT | {9: "Refused"},
    "nps": {0: "Not at all likely", 10: "Extremely likely"},
    "region": {1: "South", 2: "North", 3: "East"},
    "school": {1: "School", 2: "College", 3: "Doctorate"},
    "tea": {1: "Tea"},
}


@pytest.fixture
def saved(tmp_path):
    def save(frame, write=pyreadstat.write_sav, **options):
        write(frame, tmp_path / "file", **options)
        return (tmp_path / "file").read_bytes()

    return save


@pytest.fixture
def spss(saved):
    return lambda **packing: saved(
        FRAME,
        column_labels={"q1": "Price matters to me"},
        variable_value_labels=LABELS,
        missing_ranges={"q1": [9], "income": [{"lo": -9, "hi": -1}]},
        variable_measure={"q1": "nominal", "region": "nominal", "school": "ordinal"},
        **packing,
    )


@pytest.mark.parametrize("packing", [{}, {"compress": True}, {"row_compress": True}])
def test_spss_gives_labels_orders_gaps_and_dates(spss, packing):
    table = read_table(spss(**packing), "any.csv")
    assert table["q1"].shown == "Price matters to me"
    assert (table["q1"].present.mean(), table["q1"].missing) == (3, 2)
    assert (table["income"].present.mean(), table["income"].missing) == (2000.25, 6)
    assert table["nps"].present.mean() == pytest.approx(34 / 6)
    assert (table["region"].kind, table["region"].cell(0)) == ("nominal", "South")
    assert (table["school"].kind, table["school"].levels) == (
        "ordinal",
        (*LABELS["school"].values(),),
    )
    assert table["tea"].cells[:2].to_pylist() == ["Yes", "No"]
    assert (table["joined"].kind, table["joined"].cell(1)) == ("date", "2024-01-02")
    assert (table["town"].levels, table.identifier.cell(0)) == (("Köln", "Łódź"), "1")


def test_labelled_words_can_have_their_codes_or_their_order(spss):
    def region(kind):
        return read_table(spss(), "s", Reading().with_column("region", kind=kind))["region"]

    assert region("numeric").values[:3].tolist() == [1, 2, 3]
    assert region("ordinal").levels == ("South", "North", "East")


@pytest.mark.parametrize("version", [10, 13, 15])
def test_statas_extended_missing_values_are_gaps(saved, version):
    frame = pd.DataFrame({"q1": [1, 2, 3, 4, 5, "a", "b", None], "sex": [1, 2] * 4})
    data = saved(
        frame,
        pyreadstat.write_dta,
        version=version,
        missing_user_values={"q1": ["a", "b"]},
        variable_value_labels={"q1": AGREEMENT | {"a": "Refused"}, "sex": {1: "Man", 2: "Woman"}},
    )
    table = read_table(gzip.compress(data), "s")
    assert (table["q1"].present.tolist(), table["q1"].missing) == ([1, 2, 3, 4, 5], 3)
    assert table["sex"].levels == ("Man", "Woman")


def test_each_of_statas_calendars_gives_dates():
    units = ["tc", "td", "tw", "tm", "tq", "th"]
    frame = pd.DataFrame(
        {unit: [datetime(2024, 1, 1), datetime(1950, 1, 1), None] for unit in units}
    )
    frame["rate"] = np.array([0.1, 0.2, 0.3], np.float32)
    frame.to_stata(file := io.BytesIO(), convert_dates={u: u for u in units}, write_index=False)
    table = read_table(file.getvalue(), "s")
    for unit in units:
        assert table[unit].cells.to_pylist() == ["2024-01-01", "1950-01-01", ""]
    assert table["rate"].cell(0) == "0.1"


def test_a_battery_in_any_language_keeps_its_numbers(saved):
    frame = pd.DataFrame({name: [1, 2, 3, 4] * 3 for name in "abc"})
    words = dict(enumerate(["ei koskaan", "harvoin", "usein", "aina"], 1))
    table = read_table(saved(frame, variable_value_labels=dict.fromkeys("abc", words)), "s")
    assert table["b"].present.mean() == 2.5


def test_a_portable_file_is_read(saved):
    table = read_table(saved(FRAME[["id", "nps"]], pyreadstat.write_por), "s")
    assert (table.rows, table["NPS"].cell(5)) == (12, "10")


def test_a_file_that_does_not_count_its_rows_is_read_and_limited(spss):
    data = spss()
    data = data[:80] + (-1).to_bytes(4, "little", signed=True) + data[84:]
    assert read_table(data, "s").rows == 12
    with pytest.raises(InputError, match="limit of 10 rows"):
        read_table(data, "s", limits=replace(ROOM_LIMITS, rows=10))


def test_too_many_rows_are_refused_from_the_header_alone(spss):
    data = spss()
    with pytest.raises(InputError, match="limit of 100,000 rows"):
        read_table(data[:80] + (10**6).to_bytes(4, "little") + data[84:], "s", limits=ROOM_LIMITS)


def test_packed_text_is_measured_as_it_unpacks(saved):
    limits = replace(ROOM_LIMITS, bytes=100_000)
    full, sparse = (pd.DataFrame({"n": range(500), "said": "x" * 1000}) for _ in range(2))
    sparse.loc[1:, "said"] = "ok"
    full.to_stata(repeated := io.BytesIO(), version=118, convert_strl=["said"])
    for data in (saved(full, compress=True), repeated.getvalue()):
        assert len(data) < limits.bytes
        with pytest.raises(InputError, match="unpacked"):
            read_table(data, "s", limits=limits)
    table = read_table(saved(sparse, compress=True), "s", limits=limits)
    assert table["n"].values.tolist() == list(range(500))


def test_a_file_cut_short_is_refused(spss):
    with pytest.raises(InputError, match="SPSS file is damaged, cut short"):
        read_table(spss()[:-100], "s")


def test_a_code_labelled_as_no_answer_is_a_gap_in_numbers_though_undeclared(saved):
    frame = pd.DataFrame({"q1": [1, 2, 3, 4, 5, 6], "age": [20, 30, 40, 50, 60, 97]})
    labels = {"q1": AGREEMENT | {6: "Don't know"}, "age": {97: "Refused"}}
    table = read_table(saved(frame, variable_value_labels=labels), "s")
    assert [each.present.mean() for each in table.columns] == [3, 40]
    assert "q1 and age" in sentence(table.notes[1])


def test_a_scale_whose_codes_are_out_of_order_shows_its_words(saved):
    labels = {"q1": dict(enumerate(sorted(AGREEMENT.values()), 1))}
    table = read_table(
        saved(pd.DataFrame({"q1": [1, 2, 3, 4, 5] * 4}), variable_value_labels=labels), "s"
    )
    assert table["q1"].levels == tuple(AGREEMENT.values())


def test_damage_that_crashes_the_library_is_refused(saved):
    data = bytearray(saved(FRAME, variable_value_labels=LABELS, missing_ranges={"q1": [9]}))
    # The second variable now claims to be text, though its labels are for numbers.
    data[212] = 57
    with pytest.raises(InputError, match="SPSS file is damaged"):
        read_table(bytes(data), "s")
