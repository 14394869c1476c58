import numpy as np
import pytest

from commensura.clustering.base.jobs import Job
from commensura.clustering.exporting.report import report_html
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Analysis, Naming
from tests.examples import blobs, study_of


def report_on(table, k, names=()):
    study = study_of(table)
    recipe = study.default_recipe(list(table)).but(k=k)
    analysis = Analysis(
        recipe=recipe,
        baseline=recipe,
        naming=Naming(recipe=recipe, names=names),
        ranges=Ranges(draws=3),
    )
    return report_html(study, analysis, "", Job.result), study.segment(recipe)


@pytest.mark.parametrize("whales", [1, 4])
@pytest.mark.parametrize("names", [(), ("", "", "", "Mrs Rich")])
def test_a_segment_of_under_five_is_given_only_its_size(whales, names):
    rng = np.random.default_rng(0)
    table = blobs(200, 2).assign(
        Spend=rng.uniform(20, 900, 200).round(2), Town=rng.choice(["Leeds", "York", "Hull"], 200)
    )
    table.loc[: whales - 1, ["Spend", "Town"]] = 987654.32, "Tinyville"
    page, now = report_on(table, 4, names)
    assert now.sizes[4] == whales
    for unwanted in ("Tinyville", "Mrs Rich", "high Spend", "far out", "Spend up to", "987"):
        assert unwanted not in page
    assert page.count("Rule of thumb") == page.count("are firm, and it") == 3
    assert page.count("Too small to describe") == 1


def test_a_rule_lists_no_level_that_only_a_small_segment_has():
    table = blobs(121, 1).assign(Town=["Tinyville"] + ["Leeds", "York", "Hull"] * 40)
    table["a"] = np.where(table.index == 0, 1e6, table["a"])
    page, now = report_on(table, 4)
    assert list(now.sizes.values()) == [40, 40, 40, 1]
    assert page.count("Rule of thumb: Town is") == 3
    assert "Tinyville" not in page


def test_a_table_of_only_small_segments_still_has_a_report():
    page, _ = report_on(blobs(6, 2), 3)
    assert page.count("Too small to describe") == 3
    assert "Every variable, by segment" not in page
