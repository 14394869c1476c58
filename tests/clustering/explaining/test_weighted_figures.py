"""Case weights in what is said about the segments. The tables are synthetic."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from lxml import html
from pptx import Presentation
from python_calamine import CalamineWorkbook
from scipy import stats

from commensura.clustering.base.jobs import Job
from commensura.clustering.choosing.appraising import look_at
from commensura.clustering.choosing.counts import ladder_job
from commensura.clustering.choosing.learning import learning_job
from commensura.clustering.explaining.description import describe
from commensura.clustering.explaining.purpose import Totals, outcome_means
from commensura.clustering.explaining.quality import quality_job
from commensura.clustering.exporting.deck import deck_pptx
from commensura.clustering.exporting.formats import FORMATS
from commensura.clustering.exporting.report import report_html
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.exporting.typing_search import typing_job
from commensura.clustering.exporting.typing_tool import typing_tool_xlsx
from commensura.clustering.exporting.workbook import segments_xlsx
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.firmness import firmness_job, levers_job
from commensura.clustering.robustness.groups import groups_job
from commensura.clustering.robustness.representative import representative
from commensura.clustering.robustness.sweep import strip_job
from commensura.clustering.robustness.trial import Trial
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.options import Reading
from tests.examples import table_of

ROWS = 240


def survey():
    """Heavy rows spend and leave more, and are commoner in one group."""
    rng = np.random.default_rng(3)
    group = rng.integers(3, size=ROWS)
    weight = np.where(rng.random(ROWS) < np.array([0.1, 0.35, 0.8])[group], 2, 1)
    points = np.array([[0, 0], [6, 1], [2, 6]])[group] + rng.normal(size=(ROWS, 2))
    table = pd.DataFrame(points.round(3), columns=["a", "b"]).assign(
        Spend=(rng.gamma(4, 20, ROWS) * weight + 30 * group).round(2),
        Town=np.where(rng.random(ROWS) < weight / 4, "York", rng.choice(["Leeds", "Hull"], ROWS)),
        Left=np.where(rng.random(ROWS) < 0.1 * group + 0.2 * weight, "yes", "no"),
        w=weight,
    )
    table.loc[::13, "Spend"] = None
    return table


def made_of(table, case_weight="", **choices):
    study = Study(prepared(table_of(table), Reading(case_weight=case_weight)))
    usual = {"use": ["a", "b"], "k": 3, "value": "Spend", "outcome": "Left"}
    return study, analysis_for(study, None, Choices(**usual | choices))


def now_of(made):
    return made[0].compare(made[1]).now


@pytest.fixture(scope="module")
def weighted():
    return made_of(survey(), "w")


@pytest.fixture(scope="module")
def twice():
    table = survey()
    return made_of(table.loc[table.index.repeat(table["w"])].drop(columns="w"))


@pytest.fixture(scope="module")
def exported(weighted):
    return pd.read_csv(io.BytesIO(b"".join(FORMATS["csv"]([sheet_of(*weighted)]))))


def test_a_row_of_weight_two_is_described_as_that_row_twice(weighted, twice):
    own, copied = describe(*weighted), describe(*twice)
    for one, other in zip(own.segments, copied.segments, strict=True):
        assert one.size < other.size
        assert (one.name, one.sentence) == (other.name, other.sentence)
        assert [(x.title, x.text, x.middle_half) for x in one.leading] == [
            (x.title, x.text, x.middle_half) for x in other.leading
        ]
        assert (one.share, one.value.share, one.outcome.mean, one.rule.accuracy) == pytest.approx(
            (other.share, other.value.share, other.outcome.mean, other.rule.accuracy)
        )
    assert own.outcome.everyone == pytest.approx(copied.outcome.everyone)
    for one, other in zip(own.profile, copied.profile, strict=True):
        assert one.title == other.title
        assert one.means == pytest.approx(other.means)
        assert one.z == pytest.approx(other.z)


def test_a_row_of_weight_two_is_scored_as_that_row_twice(weighted, twice):
    def scores(made):
        (study, analysis), now, ranges = made, now_of(made), Ranges(factor=5, draws=8)
        quality, firmness = (
            quality_job(study, now).result(),
            firmness_job(study, now, ranges).result(),
        )
        return [
            *(each.average_variance for each in quality.segments.values()),
            quality.overall.to_centre,
            quality.overall.silhouette,
            firmness.mean,
            firmness.firm_share(),
            *firmness.jaccard.values(),
            *firmness.moved["zscore"],
            *levers_job(study, now, ranges).result().values(),
            *strip_job(study, analysis, "a", False).result().shares.values(),
            ladder_job(study, now).result().silhouettes[3],
            Job(look_at(study, analysis.recipe, "")).result().smallest,
        ]

    assert scores(weighted) == pytest.approx(scores(twice))


def test_the_workbook_equals_a_weighted_group_by_on_the_export(weighted, exported):
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(b"".join(segments_xlsx(*weighted, Job.result)))
    )
    lines = book.get_sheet_by_index(2, load_merged_cells=False).to_python()
    profile = {line[0].rstrip("*"): line[2:] for line in lines}
    rows = exported.assign(
        Left=exported["Left"] == "yes", **{"Town: York": exported["Town"] == "York"}
    )
    mass = rows.groupby("segment")["w"].sum()
    assert profile["Customers"] == rows.groupby("segment").size().tolist()
    assert profile["Weighted share"] == pytest.approx((mass / mass.sum()).tolist())
    for name in ("a", "Spend", "Left", "Town: York"):
        groups = rows.dropna(subset=name).groupby("segment")
        assert profile[name] == pytest.approx(
            [np.average(g[name], weights=g["w"]) for _, g in groups]
        )


def test_each_document_says_once_that_it_is_weighted(weighted, twice, exported):
    def texts(made):
        deck = Presentation(io.BytesIO(deck_pptx(*made, Job.result)))
        shapes = (shape for slide in deck.slides for shape in slide.shapes if shape.has_text_frame)
        rule = typing_job(made[0], now_of(made)).result().asking(1)
        books = b"".join(segments_xlsx(*made, Job.result)), typing_tool_xlsx(*made, rule)
        yield html.fromstring(report_html(*made, Job.result)).text_content()
        yield " ".join(shape.text_frame.text for shape in shapes)
        for book in (CalamineWorkbook.from_filelike(io.BytesIO(each)) for each in books):
            yield str(
                [
                    book.get_sheet_by_name(name, load_merged_cells=False).to_python()
                    for name in book.sheet_names
                ]
            )

    effective = exported["w"].sum() ** 2 / (exported["w"] ** 2).sum()
    own, copied = list(texts(weighted)), list(texts(twice))
    for text, plain in zip(own, copied, strict=True):
        assert text.count("weighted by w,") == text.count(f"is {effective:.0f} of {ROWS}.") == 1
        assert "weighted" not in plain
    findings = r"“[^”]+” is \d+% of customers and \d+% of Spend|Left: \d+%, against \d+%"
    for text, plain in zip(own[:2], copied[:2], strict=True):
        assert re.findall(findings, text) == re.findall(findings, plain) != []


def test_intervals_use_the_effective_size(weighted, exported):
    rows = exported[exported["segment"] == 1].dropna(subset="Spend")
    size = rows["w"].sum() ** 2 / (rows["w"] ** 2).sum()
    mean = np.average(rows["Spend"], weights=rows["w"])
    error = np.sqrt(np.cov(rows["Spend"], aweights=rows["w"]) / size)
    found = outcome_means(now_of(weighted), "Spend").intervals[1]
    assert found == pytest.approx(stats.t.interval(0.95, size - 1, mean, error))


def test_a_row_is_held_out_with_all_of_its_weight():
    rng = np.random.default_rng(0)
    segments = np.array([0, 3, *rng.integers(1, 3, 30)], np.uint8)
    values, weights = rng.normal(segments), rng.uniform(0.1, 3, 32)
    errors = np.zeros(2)
    for row in range(1, 32):
        others = (segments > 0) & (np.arange(32) != row)
        fellows = others & (segments == segments[row])
        for at, seen in enumerate((fellows if fellows.any() else others, others)):
            errors[at] += (
                weights[row] * (values[row] - np.average(values[seen], 0, weights[seen])) ** 2
            )
    assert Totals.of(values, segments, weights).explained == pytest.approx(
        1 - errors[0] / errors[1]
    )


def test_a_few_heavy_rows_are_still_too_few_to_describe():
    table = survey()
    table.loc[:2, ["a", "b", "w"]] = 30, 30, 20
    found = describe(*made_of(table, "w", k=4), discreet=True)
    [few] = [each for each in found.segments if each.is_withheld]
    assert few.size == 3
    assert few.share > 0.1


def test_a_difference_that_rests_on_a_few_heavy_rows_is_not_beyond_chance():
    table = survey()
    table.loc[::40, "w"] = 300
    marks = [[row.marks for row in describe(*made_of(table, by)).profile] for by in ("", "w")]
    assert any(marks[0])
    assert not any(marks[1])


def test_learned_weights_follow_the_rows_that_count():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(300, 6)), columns=list("abcdef"))
    is_heavy = np.arange(300) < 90
    table = table.assign(y=np.where(is_heavy, table["a"], table["b"]), w=np.where(is_heavy, 20, 1))
    for by, leader in (("", "b"), ("w", "a")):
        study, analysis = made_of(table, by, use=list("abcdef"), value="", outcome="y")
        found = learning_job(study, analysis.recipe, "y").result().weights
        assert max(found, key=found.get) == leader


def test_natural_groups_are_sought_among_rows_drawn_by_their_weight():
    """The sample has too few from the middle of one crowd, and its weights make up for that."""
    rng = np.random.default_rng(1)
    crowd = pd.DataFrame(rng.normal(size=(4000, 2)), columns=["a", "b"])
    crowd["b"] += 2 * crowd["a"]
    crowd["w"] = np.where((crowd["a"] + crowd["b"] / 2).abs() < 1, 6, 1)
    table = crowd[rng.random(4000) < 1 / crowd["w"]]
    plain, own = (made_of(table, by, k=2, value="", outcome="") for by in ("", "w"))
    _, rows = representative(now_of(own).space, 2500)
    assert len(set(rows)) == len(rows)
    assert (table["w"].iloc[rows] > 1).mean() == pytest.approx((crowd["w"] > 1).mean(), abs=0.05)
    assert groups_job(plain[0], now_of(plain)).result().answer == "found"
    assert groups_job(own[0], now_of(own)).result().answer != "found"


def test_a_sampled_trial_keeps_its_case_weights(weighted):
    now = now_of(weighted)
    trial = Trial.of(now, 150)
    assert len(trial.space.case_weights) == len(trial.segments) < ROWS
    assert trial.overlaps(now.weights).min() > 0.9
