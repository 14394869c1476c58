"""A model of one wave of a survey, and the next wave as the same tool exports it."""

import json
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

from commensura.clustering.tables.reading.files import read_file
from commensura.clustering.tables.reading.stored import CellType
from tests.clustering.tables.test_form_exports import as_csv, as_xlsx, qualtrics, survey_monkey
from tests.clustering.tables.test_statistical_files import AGREEMENT, FRAME, LABELS
from tests.command_line.test_applying import invoke


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def segments(*command):
    result = invoke(*command, "--out", "out.csv")
    assert result.exit_code == 0, result.output
    return pd.read_csv("out.csv")["segment"].tolist()


@pytest.mark.parametrize("in_words", [False, True])
@pytest.mark.parametrize(
    ("export", "tick"), [(qualtrics, "Q3_1"), (survey_monkey, "What do you buy? - Tea")]
)
def test_a_shorter_wave_and_our_own_export_get_the_same_segments(export, tick, in_words):
    Path("first.csv").write_bytes(as_csv(export(in_words=in_words)))
    Path("next.xlsx").write_bytes(as_xlsx(export(in_words=in_words)[:-25]))
    first = segments("fit", "first.csv", "--weight", f"{tick}=2", "--model", "m.json")
    Path("out.csv").rename("own.csv")
    assert segments("apply", "m.json", "next.xlsx") == first[:5]
    pd.read_csv("own.csv").drop(columns="segment").to_csv("own.csv", index=False)
    assert segments("apply", "m.json", "own.csv") == first


def test_an_spss_model_assigns_a_stata_wave_and_exports_words_and_gaps():
    labels = {"variable_value_labels": LABELS}
    pyreadstat.write_sav(FRAME, "first.sav", missing_ranges={"q1": [9]}, **labels)
    later = FRAME.assign(q1=FRAME["q1"].where(FRAME["q1"] < 9))
    pyreadstat.write_dta(later[:7], "next.dta", variable_value_labels=LABELS | {"q1": AGREEMENT})
    used = [each for name in ("q1", "region", "school", "tea") for each in ("--use", name)]
    first = segments("fit", "first.sav", *used, "-k", "3", "--model", "m.json")
    assert (
        Path("out.csv")
        .read_text("utf-8-sig")
        .splitlines()[6]
        .startswith("6,,10,East,College,-1,No,2024-01-06,Köln,")
    )
    assert segments("apply", "m.json", "next.dta") == first[:7]
    assert invoke("apply", "m.json", "first.sav", "--out", "out.xlsx").exit_code == 0
    table = read_file(Path("out.xlsx"))
    assert [table[name].stored.types[0] for name in ("q1", "region", "joined")] == [
        CellType.NUMBER,
        CellType.TEXT,
        CellType.DATE,
    ]


def test_drift_shows_a_question_by_its_label():
    for name, rise in (("first.sav", 0), ("next.sav", 50)):
        frame = pd.DataFrame({"q1": [rise + n * 7 % 30 for n in range(40)], "q2": [4, 9] * 20})
        pyreadstat.write_sav(frame, name, column_labels={"q1": "Minutes in the shop"})
    invoke("fit", "first.sav", "-k", "1", "--model", "m.json")
    assert "Minutes in the shop" in invoke("drift", "m.json", "next.sav").stdout
    assert (
        json.loads(invoke("drift", "m.json", "next.sav", "--json").stdout)["shifts"][0]["variable"]
        == "q1"
    )


def test_a_model_that_took_the_second_row_for_the_header_still_applies():
    Path("first.csv").write_bytes(as_csv(survey_monkey(in_words=False)))
    used = "--use", "Price", "--use", "Staff"
    first = segments("fit", "first.csv", "--answers", "as-typed", *used, "--model", "m.json")
    assert segments("apply", "m.json", "first.csv") == first


@pytest.mark.parametrize("in_words", [False, True])
@pytest.mark.parametrize("export", [qualtrics, survey_monkey])
def test_a_wave_exported_the_other_way_is_refused_and_nothing_is_written(export, in_words):
    Path("first.csv").write_bytes(as_csv(export(in_words=in_words)))
    Path("next.csv").write_bytes(as_csv(export(in_words=not in_words)))
    segments("fit", "first.csv", "--model", "m.json")
    result = invoke("apply", "m.json", "next.csv", "--out", "next-out.csv")
    assert (result.exit_code, "in words or in numbers" in result.stderr) == (2, True)
    assert not Path("next-out.csv").exists()
