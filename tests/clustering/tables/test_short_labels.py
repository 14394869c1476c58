from dataclasses import replace

import pytest

from commensura.clustering.base.wording import shortened
from commensura.clustering.tables.reading.short_labels import NARROWEST, short_labels
from tests.examples import table_of


def shown(*texts):
    labels = short_labels({text: text for text in texts}, ())
    return [labels[text] or text for text in texts]


def test_a_shared_start_and_ending_are_dropped():
    rated = [
        f"How would you rate the {x} at our corner shop?" for x in ("prices", "staff", "music")
    ]
    other = "How would you describe your household income?"
    assert shown(*rated, other) == ["prices", "staff", "music", "describe your household income"]


def test_two_grids_of_the_same_items_say_which_is_which():
    stems = "How important is each of these?", "How good is each of these?"
    texts = [f"{stem} [{item}]" for stem in stems for item in ("Price", "Range")]
    assert shown(*texts) == [
        "Price (important)",
        "Range (important)",
        "Price (good)",
        "Range (good)",
    ]


def test_a_lone_question_is_cut_at_a_word():
    question = "How likely are you to recommend us to a friend or colleague?"
    assert shown(question, "Age") == ["likely to recommend us…", "Age"]


@pytest.mark.parametrize(
    "names",
    [
        ["Spend [EUR]", "Spend [USD]", "Sales - North", "Sales - South", "How old are you?"],
        [f"Total amount spent on wine in the year {year}" for year in (2023, 2024)],
        [f"Total spend online in the last {days} days" for days in (30, 90)],
        ["average_order_value_in_the_last_30_days", "average_order_value_in_the_last_90_days"],
    ],
)
def test_ordinary_names_stay(names):
    assert shown(*names) == names


@pytest.mark.parametrize(
    "texts",
    [
        [f"I would {word}recommend this shop to my friends and family" for word in ("", "not ")],
        [f"How often did you visit one of our larger shops in {year}?" for year in (2023, 2024)],
        ["prices", *(f"How would you rate the {x} at our shop?" for x in ("prices", "staff"))],
        [
            f"您如何评价我们街角商店在过去十二个月里所提供的各项服务之中有关{x}的部分以及其他方面？"
            for x in "价员"
        ],
    ],
)
def test_no_two_read_alike(texts):
    labels = shown(*texts)
    assert len({shortened(each, NARROWEST) for each in labels}) == len(texts), labels


def test_variables_with_one_label_keep_their_names():
    assert short_labels({"q1": "Other", "q2": "Other", "q3": "Age"}, ["q1", "q2", "q3"]) == {
        "q1": "",
        "q2": "",
        "q3": "Age",
    }


def test_a_number_and_an_opening_clause_hide_no_shared_start():
    assert shown(
        "Q5. Overall, how satisfied are you with your last visit?",
        "Q6. Overall, how satisfied are you with the range in our store?",
        "Q7. Overall, how satisfied are you with the staff?",
    ) == ["last visit", "range in our store", "staff"]


def test_a_name_that_its_question_uses_is_label_enough():
    assert short_labels({"region": "In which region of the country do you live?"}, ()) == {
        "region": ""
    }


def test_a_label_is_never_cut_in_two_places():
    assert shortened("Friendly staff matter more…", 22) == "Friendly staff matter…"


@pytest.mark.parametrize(
    ("title", "unit", "unshown"),
    [("Weight", "g", "g"), ("Weight in g", "g", ""), ("Spend£", "£", ""), ("Spend", "£", "£")],
)
def test_a_title_shows_a_unit_only_as_a_word_or_a_sign(title, unit, unshown):
    column = replace(table_of(f"{title},b\n1,2\n3,5\n").columns[0], unit=unit)
    assert column.unshown_unit == unshown
