import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.jobs import Job
from commensura.clustering.methods.kmeans.solver import KMeansSolver
from commensura.clustering.recipes.operations import grouped
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.drawn import Drawn
from commensura.clustering.robustness import trial as trials
from commensura.clustering.robustness.firmness import firmness_job
from commensura.clustering.robustness.trial import Trial
from tests.examples import recipe_of, study_of


@pytest.fixture(scope="module")
def wide():
    """Synthetic: five groups in three hidden factors, seen through 30 variables."""
    rng = np.random.default_rng(0)
    hidden = rng.normal(0, 2, (5, 3))[rng.integers(5, size=900)] + rng.normal(size=(900, 3))
    values = hidden @ rng.normal(0, 0.5, (3, 30)) + rng.normal(size=(900, 30))
    study = study_of(pd.DataFrame(values.round(2)).add_prefix("v"))
    return study, study.segment(grouped(recipe_of(study, k=3), "Three", ["v9", "v2", "v20"]))


def quickened(now):
    return Job(Trial.of(now, 900).quickened(Drawn())).result()


def mean_overlaps(trial):
    return np.mean(list(trial.drawn(3, 30, Drawn())), axis=0)


def test_a_small_table_gets_the_whole_search_on_the_draws_of_firmness(wide):
    study, now = wide
    firmness = firmness_job(study, now, Ranges(factor=3, draws=30)).result()
    assert not quickened(now).starts
    assert mean_overlaps(quickened(now)).round(2).tolist() == list(firmness.jaccard.values())


def test_a_short_search_gives_nearly_the_same_overlaps(wide, monkeypatch):
    _, now = wide
    monkeypatch.setattr(trials, "LARGE_FROM", 0)
    short, whole = quickened(now), mean_overlaps(Trial.of(now, 900))
    assert short.starts
    assert whole.min() < 0.95
    assert mean_overlaps(short) == pytest.approx(whole, abs=0.02)


def test_a_short_search_that_finds_other_segments_is_not_used(wide, monkeypatch):
    _, now = wide
    monkeypatch.setattr(trials, "LARGE_FROM", 0)
    monkeypatch.setattr(
        KMeansSolver, "partition_near", lambda solver, weights, k, _: solver.partition(weights, 2)
    )
    assert not quickened(now).starts
