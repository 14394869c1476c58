"""What the report and the deck keep to themselves."""

import io

import numpy as np
import pytest
from lxml import html
from pptx import Presentation

from commensura.clustering.base.jobs import Job
from commensura.clustering.exporting.deck import deck_pptx
from commensura.clustering.exporting.report import report_html
from commensura.clustering.recipes.analysis import Analysis, Naming
from tests.examples import blobs, study_of


def report_text(study, analysis):
    return html.fromstring(report_html(study, analysis, Job.result)).find("body").text_content()


def deck_text(study, analysis):
    """With the labels of its charts."""
    slides = Presentation(io.BytesIO(deck_pptx(study, analysis, Job.result))).slides
    shapes = [shape for slide in slides for shape in slide.shapes]
    charts = [each.chart for each in shapes if getattr(each, "has_chart", False)]
    labels = [label for chart in charts for label in chart.plots[0].categories]
    return " ".join(
        [*labels, *(text for each in shapes for text in each.element.xpath(".//a:t/text()"))]
    )


@pytest.fixture(params=[report_text, deck_text])
def written_on(request):
    def written_on(table, k, names=(), **aims):
        study = study_of(table)
        recipe = study.default_recipe(list(table)).but(k=k)
        naming = Naming(recipe=recipe, names=names)
        analysis = Analysis(recipe=recipe, baseline=recipe, naming=naming, **aims)
        return request.param(study, analysis), study.segment(recipe)

    return written_on


@pytest.mark.parametrize(("whales", "names"), [(1, ()), (4, ("", "", "", "Mrs Rich"))])
def test_a_segment_of_under_five_is_given_only_its_number(written_on, whales, names):
    rng = np.random.default_rng(0)
    table = blobs(200, 2).assign(
        Spend=rng.uniform(20, 900, 200).round(2), Town=rng.choice(["Leeds", "York", "Hull"], 200)
    )
    table.loc[: whales - 1, ["Spend", "Town"]] = 987654.32, "Tinyville"
    text, now = written_on(table, 4, names, value="Spend")
    assert now.sizes[4] == whales
    for unwanted in ("Tinyville", "Mrs Rich", "far out", "Spend up to", "987"):
        assert unwanted not in text
    assert text.count("Rule of thumb") == 3
    assert "Segment 4 is too small to describe" in text
    # Or the whales' part would be what the others' shares leave over.
    first = table["Spend"][now.segments == 1].sum() / table["Spend"][whales:].sum()
    assert f"{first:.0%} of Spend" in text


def test_no_level_is_named_that_only_a_small_segment_has(written_on):
    table = blobs(121, 1).assign(Town=["Tinyville"] + ["Leeds", "York", "Hull"] * 40)
    table["a"] = np.where(table.index == 0, 1e6, table["a"])
    text, now = written_on(table, 4)
    assert list(now.sizes.values()) == [40, 40, 40, 1]
    assert text.count("Rule of thumb: Town is") == 3
    assert "Tinyville" not in text


def test_a_table_of_only_small_segments_is_still_written_up(written_on):
    text, _ = written_on(blobs(6, 2), 3)
    assert "Segments 1, 2 and 3 are too small to describe" in text
    assert "Profile" not in text


def test_one_segment_is_still_written_up(written_on):
    assert "The 30 customers fall into one segment." in written_on(blobs(30, 2), 1)[0]
