"""Scale words, labelled numbers, codes and lists of options, as they are meant."""

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.codes import Code
from commensura.clustering.tables.reading.files import read_file
from commensura.clustering.tables.reading.options import ColumnReading, Filter
from tests.examples import table_of

NAN = np.nan
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
MEHR = ["nie", "selten", "manchmal", "oft", "immer"]


def cycled(rows=24, **columns):
    frame = {name: np.resize(np.array(cells, object), rows) for name, cells in columns.items()}
    return pd.DataFrame({"id": range(rows), **frame})


def codes_of(table):
    return [note.code for note in table.notes]


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly Disagree|Disagree|Somewhat Disagree|Neutral|Somewhat Agree|Agree|Strongly Agree",
        "Disagree strongly|Disagree a little|Neither|Agree a little|Agree strongly",
        "Very Inaccurate|Moderately Inaccurate|Slightly Inaccurate|Slightly Accurate"
        "|Moderately Accurate|Very Accurate",
        "Extremely dissatisfied|Somewhat dissatisfied|Neither satisfied nor dissatisfied"
        "|Somewhat satisfied|Extremely satisfied",
        "Very unlikely|Unlikely|Neither likely nor unlikely|Likely|Very likely",
        "Not at all important|Slightly important|Moderately important|Very important"
        "|Extremely important",
        "Not at all important|Slightly important|Neutral|Moderately important|Very important",
        "Not at all confident|Not very confident|Fairly confident|Very confident",
        "Very difficult|Difficult|Neutral|Easy|Very easy",
        "Never|Rarely|Sometimes|Often|Always",
        "Never|Sometimes|About half the time|Most of the time|Always",
        "Never|Less than once a month|Once a month|2-3 times a month|Weekly|4-6 times a week|Daily",
        "Poor|Fair|Good|Very good|Excellent",
        "None at all|A little|A moderate amount|A lot|A great deal",
        "Definitely not|Probably not|Not sure|Probably|Definitely",
    ],
)
def test_scale_words_take_their_order(scale):
    words = scale.split("|")
    column = table_of(cycled(q=sorted(words)))["q"]
    assert (column.kind, column.levels, column.role) == ("ordinal", tuple(words), "cluster")


@pytest.mark.parametrize(
    "levels",
    ["North|South|East", "Employed|Unemployed|Retired", "Low|Medium|High", "1 - North|2 - South"],
)
def test_other_words_stay_a_category(levels):
    table = table_of(cycled(q=levels.split("|")))
    assert (table["q"].kind, Code.ORDER_UNKNOWN in codes_of(table)) == ("nominal", False)


@pytest.mark.parametrize("absent", [[0], [1], [2], [0, 1, 3]])
def test_a_word_keeps_its_place_when_an_item_lacks_others(absent):
    places = [at for at in range(5) if at not in absent]
    table = table_of(cycled(full=AGREE, short=[AGREE[at].upper() for at in places]))
    assert table["short"].values[: len(places)].tolist() == places


def test_it_keeps_it_alone_and_under_a_filter():
    assert table_of(cycled(q=AGREE[:1] + AGREE[2:]))["q"].values[:4].tolist() == [0, 2, 3, 4]
    table = table_of(cycled(q=AGREE), filters=(Filter(condition="q <> 'Neutral'"),))
    assert table["q"].values[:4].tolist() == [0, 1, 3, 4]


@pytest.mark.parametrize("word", ["Don't know", "Don’t know / N/A", "N/A", "Prefer not to say"])
@pytest.mark.parametrize("scale", [AGREE, [1, 2, 3]])
def test_no_answer_on_a_scale_is_a_gap(scale, word):
    column = table_of(cycled(q=[word, word, *scale]))["q"]
    assert np.isnan(column.values[:2]).all()
    assert np.diff(column.values[2:5]).tolist() == [1, 1]
    assert column.cell(0) == word


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0 - Not at all", "5", "10 - Extremely"], [0, 5, 10]),
        (["1 = Poor", "2 = Fair", "3 = Good", "99 = Refused"], [1, 2, 3, NAN]),
        (["Strongly disagree (1)", "Disagree (2)", "Agree (3)"], [1, 2, 3]),
        (["1 - Disagree", "2 - Not sure", "3 - Agree", "4 - Don't know"], [1, 2, 3, NAN]),
        (["1 (Cheap)", "2", "3", "4 (Dear)"], [1, 2, 3, 4]),
        (["Not at all likely", 2, 3, 4, 5, 6, "Extremely likely"], [1, 2, 3, 4, 5, 6, 7]),
        (["Not at all likely", *range(1, 10), "Extremely likely"], [*range(11)]),
        (["Strongly disagree", 2, "Neutral", 4, "Strongly agree"], [1, 2, 3, 4, 5]),
        (["-2 Very bad", -1, 0, 1, "+2 Very good"], [-2, -1, 0, 1, 2]),
    ],
)
def test_a_labelled_number_is_its_number(cells, values):
    column = table_of(cycled(q=cells))["q"]
    assert column.kind == "numeric"
    np.testing.assert_array_equal(column.values[: len(values)], values)


def test_a_slip_of_typing_is_a_gap_and_a_common_stranger_is_a_question():
    frame = cycled(a=AGREE, b=[*AGREE, "Depends"])
    frame.loc[3, "a"] = "Agre"
    table = table_of(frame)
    assert (table["a"].levels, table["a"].missing) == (tuple(AGREE), 1)
    assert [note.column for note in table.notes if note.code is Code.ORDER_UNKNOWN] == ["b"]


def test_a_bare_end_takes_its_number_from_another_item():
    table = table_of(cycled(a=[2, 3, 4, "Extremely likely"], b=[5, 6, "7 - Extremely likely"]))
    assert table["a"].values[3] == 7


def test_an_unknown_order_is_asked_for_once_and_then_serves_the_battery():
    frame = cycled(a=MEHR, b=MEHR[::-1], c=MEHR[1:] + MEHR[:1], d=["oft", "nie"])
    table = table_of(frame)
    assert (table["a"].kind, codes_of(table).count(Code.ORDER_UNKNOWN)) == ("nominal", 1)
    table = table_of(frame, columns=(ColumnReading(column="a", order=MEHR),))
    assert Code.ORDER_UNKNOWN not in codes_of(table)
    assert (table["b"].values[:2].tolist(), table["d"].values[:2].tolist()) == ([4, 3], [3, 0])


def test_saying_once_that_there_is_no_order_ends_the_question():
    frame = cycled(**dict.fromkeys("abcde", MEHR))
    table = table_of(frame, columns=(ColumnReading(column="a", kind="nominal"),))
    assert Code.ORDER_UNKNOWN not in codes_of(table)


def test_an_ordinal_is_never_put_in_alphabetical_order():
    asked = (ColumnReading(column="q", kind="ordinal"),)
    table = table_of(cycled(q=MEHR), columns=asked)
    assert (table["q"].kind, Code.ORDER_UNKNOWN in codes_of(table)) == ("nominal", True)
    bands = ["Under 18", "18-24", "25-34", "Over 34"]
    assert table_of(cycled(q=bands[::-1]), columns=asked)["q"].levels == tuple(bands)


@pytest.mark.parametrize("code", [-99, 99, -9, 98, 999])
def test_a_code_on_a_rating_is_a_gap_until_it_is_undone(code):
    frame = cycled(q=[1, 2, 3, 4, 5, code])
    table = table_of(frame)
    assert (table["q"].present.mean(), table["q"].cell(5)) == (3, str(code))
    assert Code.CODES_AS_GAPS in codes_of(table)
    assert table_of(frame, answers="keep-codes")["q"].values[5] == code
    assert table_of(frame, columns=(ColumnReading(column="q", cells="as-typed"),))["q"].missing == 0


def test_nine_is_a_code_only_where_a_battery_stops_short_of_it():
    five, ten = [1, 2, 3, 4, 5], [*range(1, 11)]
    assert table_of(cycled(a=[*five, 9], b=five, c=five))["a"].missing == 4
    assert table_of(cycled(a=[*five, 9], b=ten, c=ten, d=ten))["a"].missing == 0
    assert table_of(cycled(a=[*five, 9]))["a"].missing == 0


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("visits", [0, 1, 2, 3, 99]),
        ("x", [1, 5, 10, 99]),
        ("price", [1, 2, 3, 99]),
        ("x", [40, 60, 99]),
    ],
)
def test_99_stays_in_a_count_a_price_or_a_long_scale(name, cells):
    assert table_of(cycled(**{name: cells}))[name].missing == 0


@pytest.mark.parametrize("separator", [";", ", ", "|", ","])
@pytest.mark.parametrize(
    "options",
    [("Radio", "Radio ads", "TV (cable, satellite)"), ("1", "2", "3"), ("A", "B, or C", "D")],
)
def test_a_multi_select_is_a_yes_or_no_for_each_option(options, separator):
    ticks = np.array([[mask >> at & 1 for at in range(3)] for mask in range(8)] * 3)
    cells = [separator.join(np.array(options)[row == 1]) for row in ticks]
    table = table_of(cycled(heard=cells))
    found = [table[f"heard: {option}"] for option in options]
    np.testing.assert_array_equal(np.transpose([each.values for each in found]), ticks)
    assert [each.role for each in table.columns] == ["id", "ignore", *["cluster"] * 3]


@pytest.mark.parametrize(
    "cells",
    [
        ["Leeds, UK", "York, UK", "UK", "Paris, France", "France"],
        ["Yes, often", "Yes, once", "No, never", "No"],
        ["Smith, Ann", "Jones, Ann", "Smith, Bob"],
    ],
)
def test_a_comma_alone_makes_no_multi_select(cells):
    assert len(table_of(cycled(q=cells)).columns) == 2


def test_options_in_columns_of_their_own_are_ticks():
    table = table_of(cycled(a=["Radio", ""], b=["", "", "Poster"]))
    assert (table["a"].values[:2].tolist(), table["b"].values[:3].tolist()) == ([1, 0], [0, 0, 1])


@pytest.mark.reference
def test_the_known_means(public):
    ends, codes = (
        read_file(public / f"faults/{n}.csv") for n in ("labelled_ends", "missing_codes")
    )
    means = [each.present.mean() for each in (ends["recommend"], codes["q1"], codes["q2"])]
    assert means == pytest.approx([4.75, 2.861, 3.054], abs=5e-4)
    assert [(note.code, note.values["codes"]) for note in codes["age"].notes] == [
        (Code.LIKELY_CODES, ("999",))
    ]
