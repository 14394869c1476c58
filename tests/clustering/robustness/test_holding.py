from itertools import takewhile

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.jobs import Job
from commensura.clustering.recipes.operations import grouped
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.drawn import Drawn
from commensura.clustering.results.recipe_changes import with_segment_aside
from commensura.clustering.robustness.firmness import firmness_job
from commensura.clustering.robustness.holding import (
    FACTORS,
    SCREENING,
    Effort,
    first_break_job,
    holding_job,
    holding_steps,
)
from tests.examples import blobs, recipe_of, study_of


def synthetic(centres, sizes, seed=0):
    points = np.repeat(np.array(centres, float), sizes, axis=0)
    points += np.random.default_rng(seed).normal(size=points.shape)
    return study_of(
        pd.DataFrame(points, columns=list("abcd")[: points.shape[1]]).to_csv(index=False)
    )


def by_definition(study, recipe):
    now = study.segment(recipe)
    overlaps = {f: firmness_job(study, now, Ranges(factor=f)).result().jaccard for f in FACTORS}
    return {
        n: max(takewhile(lambda f, n=n: overlaps[f][n] >= 0.75, FACTORS), default=1)
        for n in now.sizes
    }


def test_a_segment_holds_to_the_last_factor_before_firmness_first_fails_it():
    study = synthetic([[0, 0, 0], [9, 9, 9]], [200, 60])
    recipe = recipe_of(study, k=3)
    factors = holding_job(study, recipe).result().factors
    assert factors == by_definition(study, recipe)
    assert factors[3] == 10 > factors[1]


@pytest.mark.slow
@pytest.mark.reference
@pytest.mark.parametrize("name", ["USArrests.csv", "marketing_campaign.csv"])
def test_real_tables_agree_with_firmness(public_study, name):
    study = public_study(name)
    recipe = study.default_recipe()
    assert holding_job(study, recipe).result().factors == by_definition(study, recipe)


def test_the_draws_stop_once_every_segment_has_broken():
    study = synthetic([[0, 0, 0, 0]], [300])
    holding = holding_job(study, recipe_of(study, k=5)).result()
    assert max(holding.factors.values()) < holding.tried <= 2


def test_the_first_break_is_known_before_the_rest():
    study = synthetic([[0, 0, 0], [9, 9, 9]], [200, 60])
    recipe = recipe_of(study, k=3)
    first, whole = (job(study, recipe).result() for job in (first_break_job, holding_job))
    assert (first.weakest, first.first_broken) == (whole.weakest, whole.first_broken)
    assert first.tried < whole.tried


def test_segments_keep_the_numbers_given():
    study = synthetic([[0, 0, 0], [9, 9, 9]], [200, 60])
    assert holding_job(study, recipe_of(study, k=3), (7, 5, 2)).result().factors[2] == 10


def test_a_groups_weight_is_drawn_as_one():
    study = synthetic([[0, 0, 0]], [300])
    apart = recipe_of(study, {"a": 30, "b": 30}, k=3)
    together = grouped(apart, "Both", ["a", "b"])
    assert holding_job(study, apart).result().weakest < 3
    assert holding_job(study, together).result().weakest >= 5


def test_nothing_is_claimed_where_weights_are_no_test():
    study = study_of(blobs(200))
    recipe = recipe_of(study, k=3)
    lone = grouped(recipe, "All", list(recipe.weights))
    for untested in (recipe.but(method="mixture"), recipe.but(k=1), lone):
        holding = holding_job(study, untested).result()
        assert set(holding.factors.values()) == {None}
        assert holding.weakest is None
    now = study.segment(with_segment_aside(study, study.segment(recipe), 1))
    factors = holding_job(study, now.recipe).result().factors
    assert [n for n, factor in factors.items() if factor is None] == now.aside


def test_a_large_table_is_sampled_and_says_so():
    study = synthetic([[0, 0], [20, 20]], [4000, 2000])
    holding = Job(
        holding_steps(
            study.segment(recipe_of(study, k=2)), Drawn(), Effort(SCREENING, 5000), "each"
        )
    ).result()
    assert holding.factors == {1: 10, 2: 10}
    assert "sample of 5,000 rows" in holding.notes[0]


def test_a_sample_grows_so_as_not_to_miss_a_small_segment():
    study = synthetic([[0, 0], [900, 900]], [2000, 3])
    now, effort = study.segment(recipe_of(study, k=2)), Effort(SCREENING, rows=50)
    holding = Job(holding_steps(now, Drawn(), effort, "each")).result()
    assert (holding.factors, holding.notes) == ({1: 10, 2: 10}, [])
