import pytest

from commensura.clustering.base.jobs import Job
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import weighted
from commensura.clustering.robustness import sweep
from commensura.clustering.robustness.moves import move_between
from tests.examples import blobs, recipe_of, study_of


def test_the_segments_tip_within_the_last_digit_and_a_short_search_comes_near(monkeypatch):
    study = study_of(blobs(200))
    recipe = recipe_of(study, k=4)
    strip = sweep.strip_job(study, Analysis(recipe=recipe, baseline=recipe), "a", True).result()
    points = Job(sweep.tipping_points(study, recipe, "a", strip.cliffs)).result()
    assert points
    for point in points:
        digit = 0.001 if point.weight >= 1 else 0.0001
        sides = (study.segment(weighted(recipe, "a", point.weight + by)) for by in (-digit, digit))
        assert move_between(*sides).rows >= point.moved / 2
    monkeypatch.setattr(sweep, "MOST_SEARCHED_CLIFFS", 0)
    short = Job(sweep.tipping_points(study, recipe, "a", strip.cliffs)).result()
    assert [each.weight for each in short] == pytest.approx([p.weight for p in points], rel=0.007)
