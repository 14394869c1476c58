from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commensura.clustering.tables.formulas import writing
from commensura.clustering.tables.formulas.terms import FormulaError
from commensura.clustering.tables.preparing import prepared
from tests.examples import table_of
from tests.formulas import CODED, people, random_formula, reading_of

TABLE = table_of(
    "x,y,Wine,Meat,Town,Member,Joined,end,Año (n)\n"
    "4,2,£10,£30,Bath,Yes,2020-02-29,1,1\n"
    "-2.5,0,£0,£0,BATH ,No,2019-12-31,2,2\n"
    ",5,£5,£15,York,Yes,,3,3\n"
    "9,3,£1,,,No,2021-01-01,4,5\n"
)
GAP = np.nan


def column(formula, table=TABLE):
    return prepared(table, reading_of({"new": formula}, reading=table.reading))["new"]


def shown(found):
    return [None if np.isnan(each) else found.levels[int(each)] for each in found.values]


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("X / y", [2, GAP, GAP, 3]),
        ("7 / 2 - y * 2 - 1", [-1.5, 2.5, -7.5, -3.5]),
        ("sqrt(x)", [2, GAP, GAP, 3]),
        ("LN(y) * 0", [0, GAP, 0, 0]),
        ("POWER(x, 0)", [1, 1, GAP, 1]),
        ("POWER(x, 0.5) + EXP(y * 100) * 0", [2, GAP, GAP, GAP]),
        ("ROUND(x)", [4, -3, GAP, 9]),
        ("ROUND(x * 10, -1)", [40, -30, GAP, 90]),
        ("GREATEST(x, y)", [4, 0, GAP, 9]),
        ("COALESCE(x, y) + NULLIF(y, 2)", [GAP, -2.5, 10, 12]),
        ("x > 0 OR y = 5", [1, 0, 1, 1]),
        ("x > 0 AND y < 5", [1, 0, 0, 1]),
        ("NOT x BETWEEN 0 AND 4", [0, 1, GAP, 1]),
        ("town = ' bath'", [1, 1, 0, GAP]),
        ("town NOT IN ('York')", [1, 1, 0, GAP]),
        ("y IN ('002', '5')", [1, 0, 1, 0]),
        ("Member AND y > 2", [0, 0, 1, 0]),
        ("(Member = TRUE) + (x IS NULL)", [1, 0, 2, 0]),
        ("DATE '2021-01-01' - Joined", [307, 367, GAP, 0]),
        (
            "YEAR(Joined + 1) * 10000 + MONTH(Joined) * 100 + DAY(Joined)",
            [20200229, 20201231, GAP, 20210101],
        ),
        ("Joined >= '2020-01-01'", [1, 0, GAP, 1]),
        ('"end" + "año (N)"', [2, 4, 6, 9]),
    ],
)
def test_a_formula_gives_its_values(formula, values):
    np.testing.assert_array_equal(column(formula).values, values)


@pytest.mark.parametrize(
    ("formula", "marked", "message"),
    [
        ("x + Wnie", "Wnie", "Did you mean “Wine”"),
        ("Town = York", "York", "single quotes"),
        ("x + Town", "Town", "Town is text, where a number"),
        ("x y", "x y", "operator"),
        ("(x + 1", "(", "not closed"),
        ("CASE WHEN x > 1 THEN 2", "CASE", "no END"),
        ("x +", "+", "missing"),
        ("0 < x < 5", "0 < x < 5", "BETWEEN"),
        ("x ^ 2", "^", "POWER"),
        ("x > 1,000", ",", "comma"),
        ("sqr(x)", "sqr(x", "Did you mean SQRT"),
        ("Joined + Joined", "Joined", "Take one date"),
        ("Joined > '31/12/2020'", "'31/12/2020'", "year, month and day"),
        ("Town < 'York'", "Town", "no order"),
        ("x = NULL", "x", "IS NULL"),
        ("current_date - Joined", "current_date", "no column"),
        ("now()", "now", "no function"),
        ("read_csv('a.csv')", "read_csv('a.csv'", "no function"),
        ("(SELECT 1)", "SELECT 1", "operator"),
        ("x; DROP TABLE y", ";", "no meaning"),
        ("x.real", ".", "no meaning"),
        ("(" * 400 + "x" + ")" * 400, "(", "too much"),
    ],
)
def test_a_mistake_is_pointed_at(formula, marked, message):
    with pytest.raises(FormulaError, match=message) as caught:
        column(formula)
    assert caught.value.formula[slice(*caught.value.span)] == marked


@pytest.mark.parametrize(
    "formula",
    ["NULLIF(" * 19 + "x" + ", 1)" * 19, "NOT " * 60 + "x", "- " * 60 + "x", "x*" * 4000 + "x"],
    ids=["doubling", "not", "minus", "product"],
)
def test_a_formula_that_would_take_too_much_is_refused(formula):
    with pytest.raises(FormulaError, match="too much"):
        column(formula)


def test_names_that_differ_only_in_case_must_match_exactly():
    table = table_of("spend,SPEND\n1,5\n2,7\n")
    first, second = (each.name for each in table.columns)
    assert column(f"{writing.name_of(second)} - {first}", table).values.tolist() == [4, 5]


def result_or_message(formula, table):
    try:
        assert len(column(formula, table).values) == table.rows
    except FormulaError as error:
        assert 0 <= error.span[0] <= error.span[1] <= len(formula)


WORDS = [
    *writing.KEYWORDS,
    *"x y Town Member Joined DATE ROUND( POWER( COALESCE( LEAST( YEAR( NULLIF( SELECT".split(),
    *"( ( ) ) , + - * / = <> < >= 0 1.5 1e 1e999 'Bath' '2020-01-01' '' \" ' -- /* ; . ::".split(),
]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.one_of(st.lists(st.sampled_from(sorted(WORDS)), max_size=9).map(" ".join), st.text()))
def test_any_text_gives_a_result_or_a_message(formula):
    result_or_message(formula, TABLE)


@pytest.mark.parametrize("word", ["NOT ", "- ", "+ ", "x = ", "x IS ", "x BETWEEN ", "x IN ("])
def test_the_longest_formula_gives_a_result_or_a_message(word):
    result_or_message(word * (9990 // len(word)) + "x", TABLE)


def test_a_total_can_have_hundreds_of_columns():
    assert column(writing.sum_of(["y"] * 500)).values.tolist() == [1000, 0, 2500, 1500]


def test_a_damaged_formula_gives_a_result_or_a_message():
    rng, table = np.random.default_rng(0), table_of(people(30), **dict(CODED.of_the_file()))
    for _ in range(800):
        words = random_formula(rng, rng.choice(list("ncdt")), 2).replace("(", "( ").split()
        at = rng.integers(len(words))
        words[at : at + rng.integers(3)] = rng.choice([*sorted(WORDS), *words], rng.integers(3))
        result_or_message(" ".join(words), table)


@pytest.mark.parametrize(
    ("formula", "unit", "values"),
    [
        (writing.sum_of(["Wine", "Meat"]), "£", [40, 0, 20, GAP]),
        (writing.sum_of(["Wine", "Meat"], gaps_as_zero=True), "£", [40, 0, 20, 1]),
        (writing.mean_of(["Wine", "Meat"]), "£", [20, 0, 10, GAP]),
        (writing.mean_of(["Wine", "Meat"], skips_gaps=True), "£", [20, 0, 10, 1]),
        (writing.ratio_of("Wine", "Meat"), "", [1 / 3, GAP, 1 / 3, GAP]),
        (writing.ratio_of("Wine", "end"), "£", [10, 0, 5 / 3, 0.25]),
        ("Wine / 1000", "", [0.01, 0, 0.005, 0.001]),
        (writing.shares_of(["Wine", "Meat"])["Wine"], "%", [25, GAP, 25, GAP]),
        (writing.days_before(TABLE["Joined"], date(2021, 1, 2)), "days", [308, 368, GAP, 1]),
        (
            writing.years_before(TABLE["Joined"], date(2021, 1, 1)),
            "years",
            [307 / 365.25, 367 / 365.25, GAP, 0],
        ),
        (writing.years_before(TABLE["y"], date(2021, 1, 1)), "", [2019, 2021, 2016, 2018]),
        (writing.comparison("x", "<=", -2.5), "", [0, 1, GAP, 0]),
        (writing.comparison("Joined", "=", date(2019, 12, 31)), "", [0, 1, GAP, 0]),
        (writing.or_gap("Town", writing.one_of("Town", ["York"], False)), "", [1, 1, 0, 1]),
    ],
)
def test_a_written_formula_has_its_values_and_unit(formula, unit, values):
    np.testing.assert_array_equal(column(formula).values, values)
    assert column(formula).unit == unit


@pytest.mark.parametrize(
    "formula",
    [
        writing.bands_of("x", [9, 0], ["small", "mid", "big"]),
        "CASE WHEN x >= 9 THEN 'big' WHEN 0 < x THEN 'mid' WHEN x <= 0 THEN 'small' END",
        "CASE WHEN x > 5 THEN 'big' WHEN x BETWEEN 0 AND 5 THEN 'mid' WHEN x < 0 THEN 'small' END",
    ],
)
def test_bands_are_ordinal_from_the_lowest(formula):
    found = column(formula)
    assert (found.kind, found.levels) == ("ordinal", ("small", "mid", "big"))
    assert shown(found) == ["mid", "small", None, "big"]


def test_merged_levels_keep_the_others_and_the_gaps():
    found = column(writing.merged_levels("Town", {"Wessex's": ["bath"]}))
    assert (found.kind, shown(found)) == ("nominal", ["Wessex's", "Wessex's", "York", None])


def test_a_date_without_quotes_is_shown_how_to_be_written():
    with pytest.raises(ValueError, match="Write a date as DATE"):
        column("Joined > 2020-01-01")
