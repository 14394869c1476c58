import numpy as np
import pandas as pd
import pytest

import commensura
from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.checking import check_job, concerns_of, concerns_on_opening
from commensura.clustering.recipes.operations import grouped, treated, weighted
from commensura.clustering.results.study import Study
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.files import read_file
from commensura.sample_data import CUSTOMERS
from tests.examples import study_of


def customers(rows=400, seed=0, **more):
    draw = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "age": draw.integers(20, 70, rows),
            "income": draw.normal(50_000, 9000, rows).round(),
            "visits": draw.poisson(6, rows),
        }
    )
    return frame.assign(**more)


def study_for(frame):
    return study_of(frame.to_csv(index=False))


def found(study, recipe=None):
    concerns = concerns_of(study, recipe) if recipe else concerns_on_opening(study)
    return [(each.kind, *each.columns) for each in concerns]


def with_values(frame, column, *values):
    frame.loc[: len(values) - 1, column] = values
    return frame


@pytest.mark.reference
def test_the_known_faults_of_the_marketing_file(public_study):
    concerns = concerns_on_opening(public_study("marketing_campaign.csv"))
    said = [sentence(each.note) for each in concerns]
    assert said[0] == (
        "Income has 1 value far from the rest, at 666,666, where the next is 162,397. "
        "That makes its scale, and every exchange rate quoted in it, 17% too high."
    )
    assert "182 rows are copies of others, apart from ID." in said
    assert said[-1].startswith("Year_Birth has 3 values far from the rest, at 1893 to 1900,")
    assert len(said) == 4


@pytest.mark.reference
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("twin_columns.csv", {("twins", "score_leave", "score_stay")}),
        ("missing_codes.csv", set()),
        (
            "bank-full.csv",
            {("codes", "pdays"), ("long-tails", "previous", "balance", "campaign", "duration")},
        ),
        ("bfi.csv", {("straight-liners", *(f"{t}{n}" for t in "ACENO" for n in range(1, 6)))}),
        ("one_outlier_in_60.csv", {("far-out", "Income")}),
        *(
            (clean, set())
            for clean in (
                "iris.csv",
                "ruspini.csv",
                "USArrests.csv",
                "penguins.csv",
                "carcinoma.csv",
                "online-retail-2010-12-01.csv",
            )
        ),
    ],
)
def test_public_files(public_study, name, expected):
    assert set(found(public_study(name))) == expected


def test_the_sample_is_clean():
    assert found(Study(read_file(CUSTOMERS))) == []


CLEAN = {
    "normal": lambda draw, size: draw.normal(50, 10, size).round(1),
    "whole normal": lambda draw, size: draw.normal(4, 2, size).round(),
    "uniform": lambda draw, size: draw.integers(0, 100, size),
    "counts": lambda draw, size: draw.poisson([0.1, 1, 3, 20], size),
    "yes or no": lambda draw, size: draw.integers(0, 2, size),
    "answers that go together": lambda draw, size: (
        (draw.normal(3, 1, (size[0], 1)) + draw.normal(0, 0.6, (size[0], 10))).round().clip(1, 5)
    ),
}


@pytest.mark.parametrize("kind", CLEAN)
def test_chance_raises_no_alarm(kind):
    for seed, rows in enumerate([20, 30, 60, 200, 1000, 5000] * 2):
        values = CLEAN[kind](np.random.default_rng(seed), (rows, 4))
        assert commensura.inspect(values).check["text"].tolist() == []


def test_the_end_of_a_long_tail_is_not_far_out():
    tail = np.random.default_rng(1).lognormal(5, 1, 400)
    frame = with_values(customers(spend=tail), "spend", 3 * tail.max())
    assert found(study_for(frame)) == [("long-tails", "spend")]
    assert ("far-out", "spend") in found(study_for(with_values(frame, "spend", 20 * tail.max())))


def test_the_stretch_is_that_of_the_scaler_in_use():
    frame = with_values(customers(), "income", 200_000)
    study, income = study_for(frame), frame["income"]
    for scaler, spread in (("zscore", pd.Series.std), ("range", np.ptp)):
        (concern,) = concerns_of(study, study.default_recipe().but(scaler=scaler))
        expected = spread(income) / spread(income[1:])
        assert concern.note.values["times"] == pytest.approx(expected, rel=1e-4)
    (concern,) = concerns_of(study, study.default_recipe().but(scaler="none"))
    assert "exchange rate" not in sentence(concern.note)


def test_far_values_at_both_ends_do_not_hide_each_other():
    frame = with_values(customers(), "income", 9e6, -1e5)
    assert found(study_for(frame)) == [("far-out", "income")] * 2


def test_a_far_date_is_left_out_by_its_cure():
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(400), "D")
    study = study_for(with_values(customers(joined=days), "joined", pd.Timestamp("1900-01-01")))
    (concern,) = concerns_of(study, weighted(study.default_recipe(), "joined", 1))
    reading = study.table.reading.with_filter(concern.cures[0].values[0])
    assert prepared(study.table, reading).rows == 399


@pytest.mark.parametrize(
    ("column", "values", "codes"),
    [
        ("visits", (97, 98, 99, 99), ("97", "98", "99")),
        ("age", (-9, 999), ("-9", "999")),
        ("income", (-99,), ("-99",)),
        ("age", (-1,) * 60, ("-1",)),
    ],
)
def test_codes_for_no_answer(column, values, codes):
    (concern,) = concerns_on_opening(study_for(with_values(customers(), column, *values)))
    assert (concern.kind, concern.cures[0].values) == ("codes", codes)
    assert concern.note.values["count"] == len(values)


@pytest.mark.parametrize("values", [(9, 29, 99), (-1, 0, 1), (-1, 1), range(100), (1, 3, 9)])
def test_a_value_that_belongs_is_no_code(values):
    assert found(study_for(customers(plan=np.resize(values, 400)))) == []


def test_a_code_is_found_under_a_formula_that_uses_it():
    table = study_for(with_values(customers(), "age", 999)).table
    study = Study(prepared(table, table.reading.with_derived("months", "age * 12")))
    assert found(study, study.default_recipe(["months", "income"])) == [("codes", "age")]


def test_a_total_beside_its_parts_until_they_share_a_weight():
    draw = np.random.default_rng(2)
    frame = customers(wine=draw.uniform(0, 90, 400), meat=draw.uniform(0, 50, 400))
    study = study_for(frame.assign(spend=frame["wine"] + frame["meat"]).round(1))
    assert found(study) == [("total", "spend", "wine", "meat")]
    assert found(study, grouped(study.default_recipe(), "All", ["wine", "meat", "spend"])) == []


def test_weights_decide_the_order_without_another_pass_over_the_rows():
    study = study_for(with_values(with_values(customers(), "income", 5e5), "age", 400))
    recipe = study.default_recipe()
    for name in ("age", "income"):
        assert found(study, weighted(recipe, name, 5))[0] == ("far-out", name)
        assert check_job(study, weighted(recipe, name, 7)) is check_job(study, recipe)
    assert found(study, treated(weighted(recipe, "age", 0), "income", outliers="cap")) == []


def test_python_gets_the_parameters_that_cure_each_item():
    frame = with_values(customers(), "income", 5e5)
    frame = pd.concat([frame, frame[5:25]], ignore_index=True)
    check = commensura.inspect(frame).check.set_index("kind")
    for kind, left_out in (("far-out", 1), ("repeats", 20)):
        model = commensura.Segmenter(**check.loc[kind, "parameters"]).fit(frame)
        assert (model.labels_ == -1).sum() == left_out
