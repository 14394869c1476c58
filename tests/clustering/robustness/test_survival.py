import numpy as np
import pytest

from commensura.clustering.base.jobs import Job
from commensura.clustering.methods.problem import Problem
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.holding import THOROUGH, holding_job
from commensura.clustering.robustness.noise import RESAMPLES, Resamples, resampling
from tests.examples import blobs, recipe_of, study_of
from tests.surveys import answers


def judged(overlaps, until_one_fails=False):
    """The answers, and how many runs they took."""
    runs = iter(np.array(overlaps, float).reshape(len(overlaps), -1))
    survives = Job(THOROUGH.survival.judged(runs, "", until_one_fails)).result()
    return survives.tolist(), len(overlaps) - len(list(runs))


@pytest.fixture
def solves(monkeypatch):
    calls, solve = [], Problem.solve
    monkeypatch.setattr(Problem, "solve", lambda *given: calls.append(1) or solve(*given))
    return calls


def test_a_plain_answer_takes_few_runs_and_a_close_one_takes_them_all():
    assert judged([1.0] * 100) == ([True], 8)
    assert judged([0.3] * 100) == ([False], 6)
    assert judged([1.0, 0.492] * 50) == ([True], 100)


@pytest.mark.parametrize("upset", [0.2, 0.5])
def test_stopping_early_seldom_reverses_what_every_run_would_say(upset):
    rng, reversed_ = np.random.default_rng(0), []
    for mean in np.linspace(0.65, 0.85, 150):
        is_upset = rng.random(100) < (0.95 - mean) / (0.95 - upset)
        overlaps = np.where(is_upset, upset, 0.95) + rng.uniform(-0.05, 0.05, 100)
        reversed_.append(judged(overlaps)[0] != [overlaps.mean() >= 0.745])
    assert np.mean(reversed_) <= 0.02


def test_one_failure_can_end_the_runs():
    overlaps = [[0.3, 1.0], [0.3, 0.492]] * 50
    assert judged(overlaps) == ([False, True], 100)
    assert judged(overlaps, until_one_fails=True) == ([False, False], 6)


def test_runs_that_miss_a_segment_say_nothing_of_it():
    assert judged([[np.nan, np.nan], [1.0, np.nan]] * 50)[0] == [True, False]


def test_draws_are_run_once_whoever_asks(solves):
    study = study_of(blobs(200))
    recipe = recipe_of(study, k=4)
    whole = holding_job(study, recipe).result()
    solves.clear()
    renumbered = holding_job(study, recipe, (4, 3, 2, 1)).result()
    assert renumbered.factors == {5 - number: each for number, each in whole.factors.items()}
    assert holding_job(study, recipe, extent="weakest").result().weakest == whole.weakest
    assert not solves


def test_a_mixtures_headline_stops_early_and_its_figures_go_on_from_there(solves):
    study = study_of(blobs(150))
    now = study.segment(recipe_of(study, k=3).but(method="mixture"))
    found = Findings(study, now, Ranges(), Job.result)
    solves.clear()
    assert found.headline == "No segment survives a resampling of the rows."
    assert len(solves) < RESAMPLES / 2
    assert len(found.noise.moved) == len(solves) == RESAMPLES


def test_resamples_are_the_same_however_they_are_broken_off():
    study = study_of(blobs(150))
    now = study.segment(recipe_of(study, k=5))
    first, whole = (Job(resampling(now, runs, Resamples(150))).result() for runs in (3, 8))
    assert len(set(whole.moved)) > 4
    assert Job(resampling(now, 8, first)).result() == whole


def test_latent_classes_are_not_fitted_again_for_each_scaler(solves):
    study = study_of(answers(120))
    recipe = study.default_recipe().but(k=2, method="latent")
    now, ranked = study.segment(recipe), study.segment(recipe.but(scaler="rank"))
    solves.clear()
    scalers = Findings(study, now, Ranges(), Job.result).scalers
    assert not solves
    assert set(scalers.moved.values()) == {0}
    assert ranked.segments.tolist() == now.segments.tolist()
