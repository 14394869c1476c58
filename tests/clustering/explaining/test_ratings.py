"""Ordered answers in profiles and on the cards. The tables are synthetic."""

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.explaining.description import describe
from commensura.clustering.explaining.profile_table import EVERYONE, condensed, key_to_ratings
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_table
from commensura.clustering.tables.reading.options import Reading
from tests.examples import bytes_of, study_of

WORDS = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")


def described(items, in_words):
    rng = np.random.default_rng(0)
    moods = rng.choice([-1, 1], (200, 1)) * np.linspace(1.2, 0.2, len(items))
    answers = pd.DataFrame(np.rint(rng.normal(3 + moods)).clip(1, 5).astype(int), columns=items)
    study = study_of(answers)
    if in_words:
        reading = Reading()
        for item in items:
            reading = reading.with_column(item, kind="ordinal", order=WORDS)
        words = answers.map(lambda answer: WORDS[answer - 1])
        study = Study(read_table(bytes_of(words), "test.csv", reading))
    return describe(study, analysis_for(study, None, Choices(use=items, k=2)))


def test_a_battery_in_words_reads_as_it_does_in_numbers():
    items = ["Price", "Range", "Service", "Speed", "Parking"]
    words, numbers = described(items, True), described(items, False)
    for one, other in zip(words.segments, numbers.segments, strict=True):
        assert (one.name, one.sentence) == (other.name, other.sentence)
        assert [each.title for each in one.leading] == [f"{x.title} (1–5)" for x in other.leading]
        assert set(one.leading[0].middle_half.split(" to ")) <= set(WORDS)
    for one, other in zip(condensed(words.profile), numbers.profile, strict=True):
        assert one.means == pytest.approx(other.means)
        assert one.figure("totals") is None
    assert "1, “Strongly disagree”, to 5, “Strongly agree”" in key_to_ratings(words.profile)


def test_a_few_ratings_keep_the_share_of_each_answer_under_their_mean():
    mean, *levels = condensed(described(["Price", "Range"], True).profile)[:6]
    assert tuple(row.level for row in levels) == WORDS
    by_shares = sum(place * row.means[EVERYONE] for place, row in enumerate(levels, 1))
    assert mean.means[EVERYONE] == pytest.approx(by_shares)


def test_a_question_is_quoted_in_a_name_and_a_sentence():
    said = ["Yes"] * 30 + ["No"] * 20
    study = study_of(
        pd.DataFrame({"Are you a member?": said, "I read reviews": [5, 4] * 15 + [1, 2] * 10})
    )
    for column, names, words in (
        ("Are you a member?", ["Yes to", "No to"], "more likely to say yes to"),
        ("I read reviews", ["High", "Low"], "above average on"),
    ):
        found = describe(study, analysis_for(study, None, Choices(use=[column], k=2))).segments
        assert [each.name for each in found] == [f"{way} “{column}”" for way in names]
        assert f"{words} “" in found[0].sentence


def test_a_far_segment_is_not_called_average_when_names_run_out():
    study = study_of(pd.DataFrame({"age": [20, 21] * 30 + [50, 51] * 10 + [70, 71] * 5}))
    found = describe(study, analysis_for(study, None, Choices(use=["age"], k=3))).segments
    assert [each.name for each in found] == ["Low age", "High age", "High age (3)"]
