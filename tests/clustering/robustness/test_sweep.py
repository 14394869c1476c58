import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job, Jobs, Progress
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.slider import weight_at
from commensura.clustering.results.comparison import compare
from commensura.clustering.robustness.sweep import TippingPoint, strip_job, tipping_points
from commensura.clustering.robustness.why import find_row, margin_of, nudge_job
from tests.examples import CAVIAR, after, blobs, recipe_of, source_of, study_of


def test_caviar_tips_at_its_known_weight():
    study = study_of(CAVIAR)
    recipe = recipe_of(study, scaler="none", k=2)
    strip = strip_job(study, Analysis(recipe=recipe, baseline=recipe), "caviar", True).result()
    points = Job(tipping_points(study, recipe, "caviar", strip.cliffs)).result()
    assert points == [TippingPoint(1.753, 1)]


def test_a_strip_outlives_its_own_drag_and_answers_it_from_the_cache(monkeypatch):
    source = source_of(blobs(200))
    state = after(source, ("drag", "b", 2.0))
    study = state.study_of(source)
    job = strip_job(study, state.analysis, "a", True)
    moved = job.result().moved
    monkeypatch.setattr(study.space(state.recipe).problem.solver, "partition", None)
    for position in (-100, -37, 0, 81):
        # As a browser might round it.
        dragged = after(
            source, ("drag", "b", 2.0), ("drag", "a", weight_at(position) * (1 + 4e-16))
        )
        assert study.compare(dragged.analysis).moved == moved[position]
        assert strip_job(study, dragged.analysis, "a", True) is job
    assert strip_job(study, after(source).analysis, "a", True) is not job


def test_old_jobs_are_dropped():
    def analysis(number):
        yield Progress("", 0, 1)
        return number

    jobs = Jobs(kept=2)
    first, light = jobs.get(analysis, 1), jobs.get(analysis, 2)
    assert (light.result(), jobs.get(analysis, 1) is first) == (2, True)
    for number in (3, 4):
        jobs.get(analysis, number, light=True)
    assert (jobs.get(analysis, 2) is light, jobs.get(analysis, 1) is first) == (True, False)


def test_the_margin_splits_by_variable_and_the_nudge_is_the_least():
    study = study_of(CAVIAR)
    now = study.segment(recipe_of(study, scaler="none", k=2))
    analysis, margin = Analysis(recipe=now.recipe, baseline=now.recipe), margin_of(now, 2)
    assert margin.by_variable == pytest.approx(
        {"caviar": 0.1**2 - (1 - 1.1 / 3) ** 2, "bread": 3**2 - (7.5 - 26.5 / 3) ** 2}, abs=1e-5
    )
    nudge = nudge_job(study, analysis, 2).result()
    assert (nudge.column, nudge.weight, nudge.segment) == ("caviar", weight_at(25), margin.rival)
    assert compare(now, study.segment(now.recipe.times({"caviar": weight_at(24)}))).moved == 0
    assert nudge_job(study, analysis, 0).result() is None


def test_a_customer_is_found_by_id_or_else_by_row():
    with_ids = study_of("id,x\n007,1\nB7,5\n010,2\n").table
    assert [find_row(with_ids, each) for each in ("007", " b7 ", "10")] == [0, 1, 2]
    assert find_row(study_of(blobs(20)).table, "20") == 19
    for table, wanted in ((with_ids, "8"), (study_of(blobs(20)).table, "21")):
        with pytest.raises(InputError):
            find_row(table, wanted)
