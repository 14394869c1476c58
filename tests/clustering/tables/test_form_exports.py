"""Invented responses, laid out as Qualtrics, SurveyMonkey and Google Forms export them."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.codes import Code
from commensura.clustering.base.limits import USUAL_LIMITS
from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.reading import parts
from commensura.clustering.tables.reading.files import read_table
from commensura.clustering.tables.reading.options import Reading

WORDS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
GRID = "How much do you agree with each of these statements?"
QUALTRICS = {
    "StartDate": "Start Date",
    "Status": "Response Type",
    "IPAddress": "IP Address",
    "Progress": "Progress",
    "Duration (in seconds)": "Duration (in seconds)",
    "ResponseId": "Response ID",
    "LocationLatitude": "Location Latitude",
    "Q1_1": f"{GRID} - Price matters to me",
    "Q1_2": f"{GRID} - I try new shops",
    "Q1_3": f"{GRID} - I read reviews",
    "Q2_Page Submit": "Timing - Page Submit",
    "Q3_1": "What do you buy? - Selected Choice - Tea",
    "Q3_2": "What do you buy? - Selected Choice - Coffee",
}


def as_csv(rows, delimiter=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    pd.DataFrame(rows).to_excel(file := io.BytesIO(), header=False, index=False)
    return file.getvalue()


def ratings(count, in_words):
    drawn = np.random.default_rng(0).integers(0, 5, (count, 3)).tolist()
    return [[WORDS[each] if in_words else each + 1 for each in row] for row in drawn]


def qualtrics(header_rows=3, in_words=False, count=30):
    ids = [json.dumps({"ImportId": name}) for name in QUALTRICS]
    rows = [list(QUALTRICS), list(QUALTRICS.values()), ids][:header_rows]
    statuses = ["Survey Preview", "Spam", "IP Address"] if in_words else [1, 8, 0]
    tea, coffee = ("Tea", "Coffee") if in_words else (1, 1)
    for at, answers in enumerate(ratings(count + 2, in_words)):
        form = [f"2025-01-{at % 9 + 13} 12:00:00", statuses[min(at, 2)], f"10.0.0.{at}"]
        form += [100 - at % 3 * 20, 90 + at * at, f"R_{at}x", 40.5 + at % 7]
        rows.append([*form, *answers, 1.5 + at, tea if at % 2 else "", "" if at % 3 else coffee])
    return rows


def survey_monkey(in_words=True, count=30, response="Response"):
    rows = [
        ["Respondent ID", "Collector ID", "Start Date", "A member?", "Rate us", "", ""],
        ["", "", "", response, "Price", "Range", "Staff"],
    ]
    rows[0] += ["What do you buy?", "", "", "Any comments?"]
    rows[1] += ["Tea", "Coffee", "Other (please specify)", response]
    tea, coffee = ("Tea", "Coffee") if in_words else (1, 2)
    for at, answers in enumerate(ratings(count, in_words)):
        form = [118000 + 37 * at, 42, f"2025-01-{at % 9 + 13} 09:00:00", "Yes" if at % 4 else "No"]
        ticks = [tea if at % 2 else "", "" if at % 3 else coffee, "" if at % 9 else f"Jam {at}"]
        rows.append([*form, *answers, *ticks, ""])
    return rows


def in_use(table):
    return [each.name for each in table.columns if each.role == "cluster"]


@pytest.mark.parametrize("header_rows", [2, 3])
@pytest.mark.parametrize("in_words", [False, True])
@pytest.mark.parametrize("save", [as_csv, as_xlsx, lambda rows: as_csv(rows, "\t", "utf-16")])
def test_qualtrics_gives_its_respondents_under_their_questions(header_rows, in_words, save):
    table = read_table(save(qualtrics(header_rows, in_words)), "survey")
    assert table.rows == 30
    assert table.identifier.name == "ResponseId"
    assert (table["Q1_2"].shown, table["Q1_2"].question) == ("I try new shops", QUALTRICS["Q1_2"])
    assert (
        {"Q1_1", "Q1_2", "Q1_3"}
        <= set(in_use(table))
        <= {f"Q{n // 10}_{n % 10}" for n in range(40)}
    )
    assert table["Q2_Page Submit"].reason is Reason.PARADATA
    assert (table["Q3_1"].shown, table["Q3_1"].missing) == ("Tea", 0)


def test_previews_and_spam_can_be_kept_without_the_header_rows():
    data = as_csv(qualtrics())
    (note,) = [n for n in read_table(data, "s").notes if n.code is Code.TRIAL_RESPONSES]
    assert note.values["count"] == 2
    assert read_table(data, "s", Reading(extra_rows="keep")).rows == 32
    assert read_table(data, "s", Reading(answers="as-typed", extra_rows="keep")).rows == 34


def test_two_waves_that_were_joined_lose_every_header_row():
    assert read_table(as_csv(qualtrics() + qualtrics()), "s").rows == 60


@pytest.mark.parametrize("in_words", [False, True])
def test_the_question_row_is_found_without_the_forms_own_fields(in_words):
    rows = [row[7:10] for row in qualtrics(2, in_words)]
    assert read_table(as_csv(rows), "s").rows == 32


def test_the_older_qualtrics_layout_names_its_fields_in_the_second_row():
    rows = [["V1", "V8", "V10", "Q1", "Q2", "Q3"], ["ResponseID", "StartDate", "Finished", *"ABC"]]
    rows += [[f"R_{at}", "2015-01-20", at % 2, *row] for at, row in enumerate(ratings(20, False))]
    table = read_table(as_csv(rows), "s")
    assert (table.rows, in_use(table)) == (20, ["Q1", "Q2", "Q3"])


@pytest.mark.parametrize("in_words", [False, True])
@pytest.mark.parametrize(("save", "response"), [(as_csv, "Response"), (as_xlsx, "Antwort")])
def test_survey_monkey_joins_each_question_to_its_parts(in_words, save, response):
    table = read_table(save(survey_monkey(in_words, response=response)), "survey")
    assert (table.rows, table.identifier.name) == (30, "Respondent ID")
    assert "A member?" in table
    assert table["Rate us - Range"].shown == "Range"
    assert table["What do you buy? - Coffee"].cells[:4].to_pylist() == ["Yes", "No", "No", "Yes"]
    assert table["What do you buy? - Other (please specify)"].cell(9) == "Jam 9"
    assert "Start Date" not in in_use(table)


def test_google_forms_grids_are_shown_by_their_items():
    rows = [["Timestamp", *(f"Rate the shop [{item}]" for item in ("Price", "Range", "Staff"))]]
    rows += [[f"2025/03/{at + 1} 2:34:07 PM GMT+8", *r] for at, r in enumerate(ratings(20, False))]
    table = read_table(as_csv(rows), "s")
    assert [(each.shown, each.unit) for each in table.columns[1:3]] == [
        ("Price", ""),
        ("Range", ""),
    ]
    assert table["Timestamp"].reason is Reason.PARADATA


def test_what_a_form_records_stays_out_under_one_header_row_too():
    rows = [row[:10] for row in qualtrics(1)]
    assert in_use(read_table(as_csv(rows), "s")) == ["Q1_1", "Q1_2", "Q1_3"]


def test_a_customers_own_progress_and_place_count():
    rows = [["Customer ID", "Start Date", "Status", "Progress", "Duration", "Latitude"]]
    rows += [[at, "2024-05-20", "open", 7 * at, at * at, 50.5 + at] for at in range(12)]
    assert in_use(read_table(as_csv(rows), "s")) == ["Progress", "Duration", "Latitude"]


@pytest.mark.parametrize(
    ("header", "first"),
    [
        ("Name,Contact,Spend,Visits", "Ann,Response,12,3"),
        ("Name,Contact,Spend,Visits", ",Response,,"),
        ("Name,Contact,,Visits", ",Letter,12,3"),
        ("Name,Q1,Q2,Q3", "Acme Ltd,closed for refit,opened in May,not yet reported"),
        ("Respondent ID,Town,Spend,Visits", ",Leeds,12,3"),
        ("Respondent ID,Town,Spend,Visits", ",Leeds,,"),
        ("Name,Status,Progress,Visits", "Ann,Finished,Finished,"),
    ],
)
def test_an_odd_first_customer_is_not_a_header(header, first):
    rest = [f"C{at},{at % 3},{at * at},{at % 4}" for at in range(20)]
    assert read_table("\n".join([header, first, *rest]).encode(), "s").rows == 21


@pytest.mark.parametrize("export", [qualtrics, survey_monkey])
def test_a_large_export_is_the_same_in_parts(export, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 8_000)
    data = as_csv(export(count=900))
    layouts = list(parts.layouts_of(io.BytesIO(data), Reading(), USUAL_LIMITS))
    assert len(layouts) > 2
    for at, column in enumerate(read_table(data, "s").columns):
        cells = [cell for each in layouts for cell in each.columns[at].to_pylist()]
        assert (layouts[-1].names[at], cells) == (column.name, column.cells.to_pylist())


def test_a_choice_with_a_box_for_other_answers_keeps_its_question_as_its_name():
    rows = [["Respondent ID", "Your day?", "", "Rate our help", ""]]
    rows += [["", "Response", "Other (please specify)", "Speed", "Resolution"]]
    rows += [[at + 1, "Monday" if at % 2 else "Friday", "", at % 5, at % 4] for at in range(20)]
    table = read_table(as_csv(rows), "s")
    assert table["Your day?"].levels == ("Friday", "Monday")
    assert in_use(table) == ["Rate our help - Speed", "Rate our help - Resolution"]


def test_qualtrics_in_another_language_is_known_by_its_first_row():
    rows = qualtrics(2)
    rows[1][:7] = "Startdatum Antworttyp IP-Adresse Fortschritt Dauer Antwort-ID Breite".split()
    rows[0][0] = "RecordedDate"
    table = read_table(as_csv(rows), "s")
    assert table.rows == 30
    assert table["Progress"].reason is Reason.PARADATA
