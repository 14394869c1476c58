"""Columns whose cells are not all written alike."""

import io

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.sentences import sentence
from commensura.clustering.results.source import Source
from commensura.clustering.tables.reading.files import read_table
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.page_state.edits import EDITS
from commensura.page_state.state import Edit, first_state
from tests.clustering.tables.test_columns import column_of, days
from tests.examples import blobs, table_of


def questions(column):
    return " ".join(sentence(note) for note in column.notes if note.doubtful)


@pytest.mark.parametrize(
    ("cells", "values", "named"),
    [
        (
            ["11,5", "35.125", "83.125", "95,5", "39.125"],
            [11.5, 35.125, 83.125, 95.5, 39.125],
            "35.125",
        ),
        (
            ["11.5", "35,125", "83,125", "95.5", "39,125"],
            [11.5, 35.125, 83.125, 95.5, 39.125],
            "35,125",
        ),
        (["11,5", "35.25", "7", "0.5"], [11.5, 35.25, 7, 0.5], "11,5"),
        (["12.5", "80.25", "12,500"], [12.5, 80.25, 12500], "12,500"),
        (
            ["950", "12,5", "800", "1.200", "2.500", "1.100"],
            [950, 12.5, 800, 1200, 2500, 1100],
            "1.200",
        ),
        (["0.11", "35%", "0.83", "95%", "0"], [11, 35, 83, 95, 0], "0.11"),
        (["45", "35%", "0.5", "95%", "60"], [45, 35, 0.5, 95, 60], "0.5"),
    ],
)
def test_mixed_marks_and_signs_get_the_likelier_value_and_a_question(cells, values, named):
    column = column_of(cells)
    assert column.values.tolist() == values
    assert f"“{named}”" in questions(column)


@pytest.mark.parametrize(
    "cells", [["1.234,5", "12,5", "47.125"], ["0.5", "47.125"], ["45%", "30", "0", "12%"]]
)
def test_what_the_column_settles_raises_no_question(cells):
    assert questions(column_of(cells)) == ""


def test_the_answer_to_the_question_changes_only_the_cells_in_doubt():
    cells = ["11,5", "35.125", "83.125", "39.125"]
    (note,) = column_of(cells).notes
    assert column_of(cells, decimal=note.choice.value).values.tolist() == [
        11.5,
        35125,
        83125,
        39125,
    ]
    assert column_of(cells, decimal="point").values.tolist() == [11.5, 35.125, 83.125, 39.125]


def test_a_workbooks_fractions_match_its_typed_percentages():
    book = io.BytesIO()
    pd.DataFrame({"a": [3, 9, 4, 1], "b": [0.45, "30%", 0.07, 0.9]}).to_excel(book, index=False)
    assert read_table(book.getvalue(), "b.xlsx")["b"].values.tolist() == [45, 30, 7, 90]


def test_joined_files_keep_their_own_date_order_and_decimal_mark():
    first, second = ["25/01/2024"] * 9, ["01/25/2024"] * 5
    column = column_of([*first, "03/04/2024", *first, *second, "03/04/2024", *second])
    assert column.values[[9, 24, 25]].tolist() == days("2024-04-03", "2024-03-04", "2024-01-25")
    assert "date order changes" in questions(column)
    first, second = ["2.5"] * 9, ["2,5"] * 5
    column = column_of([*first, "1,250", *first, *second, "1,250", *second])
    assert column.values[[9, 24, 25]].tolist() == [1250, 1.25, 2.5]
    assert "decimal mark changes" in questions(column)


def test_one_slip_changes_no_other_date():
    column = column_of(["25/01/2024"] * 9 + ["01/25/2024", "03/04/2024"])
    assert column.values[-2:].tolist() == days("2024-01-25", "2024-04-03")


@pytest.mark.parametrize(
    ("cells", "minutes"),
    [
        (["00:39:30", "1:00:00", "26:00:00", ""], [39.5, 60, 1560, np.nan]),
        (["1:30", "0:45"], [90, 45]),
        (["1:30", "1:00:30"], [1.5, 60.5]),
        (["1h 30m", "45 min", "30s", "2 hours", "0"], [90, 45, 0.5, 120, 0]),
        (["0 days 00:10:00", "1 day, 2:00:00", "PT1H5M"], [10, 1560, 65]),
    ],
)
def test_durations_are_minutes(cells, minutes):
    column = column_of(cells)
    assert (column.kind, column.unit) == ("numeric", "min")
    assert column.values == pytest.approx(minutes, nan_ok=True)


@pytest.mark.parametrize(
    "cells", [["09:15", "14:30:00", "18:05:10"], ["20s", "30s"], ["6M", "12M"], ["3B", "12B"]]
)
def test_times_of_day_decades_and_codes_are_not_measures(cells):
    assert column_of(cells * 3).kind == "nominal"


def test_long_durations_are_known_by_name_or_on_request():
    assert column_of(["7:30", "8:00"], "Sleep duration").values.tolist() == [450, 480]
    assert column_of(["7:30", "8:00"], kind="numeric").values.tolist() == [450, 480]


@pytest.mark.parametrize(
    ("text", "is_rate", "meant"),
    [
        ("1,250", True, 1250),
        ("1,250.5", True, 1250.5),
        ("1.125", False, 1.125),
        ("0,125", False, 0.125),
        ("5k", True, 5000),
    ],
)
def test_a_typed_number_is_taken_as_the_page_would_write_it(text, is_rate, meant):
    assert typed_number(text, is_rate) == meant


@pytest.mark.parametrize(
    ("text", "is_rate", "answers"),
    [
        ("5.000", True, ("5000", "5")),
        ("1,250", False, ("1250", "1.25")),
        ("1.125", True, ("1125", "1.1250")),
    ],
)
def test_a_typed_number_that_could_mean_two_things_is_questioned(text, is_rate, answers):
    with pytest.raises(InputError, match="Type {} or {},".format(*answers)):
        typed_number(text, is_rate)
    assert [typed_number(each, is_rate) for each in answers] == list(map(float, answers))


def test_another_sheet_opens_with_a_level_that_the_order_lacks():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for year, tiers in (("2024", ["Gold", "Silver"]), ("2025", ["Gold", "Silver", "Platinum"])):
            table = blobs(30).assign(Tier=np.resize(tiers, 30))
            table.to_excel(writer, sheet_name=year, index=False)
    source = Source(book.getvalue(), "book.xlsx")
    state = first_state(source)
    for edit in (
        Edit(kind="read", column="Tier", setting="kind", value="ordinal"),
        Edit(kind="lower", column="Tier", value="Silver"),
        Edit(kind="read", setting="sheet", value="2025"),
    ):
        state = EDITS[edit.kind](source, state, edit)
    assert state.study_of(source).table["Tier"].levels == ("Silver", "Gold", "Platinum")


def test_columns_that_leave_the_mark_open_are_read_the_same_way():
    table = table_of("income;spend\n39.950;2.698\n85.090;950\n35.020;4.107\n")
    assert (table["income"].values[0], table["spend"].values[0]) == (39_950, 2698)
    assert [note.column for note in table.notes if note.doubtful] == ["income", "spend"]
