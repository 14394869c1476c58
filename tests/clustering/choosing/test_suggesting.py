from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.choosing.candidates import Survey, suggested, surveyed
from commensura.clustering.choosing.learning import learning_job
from commensura.clustering.choosing.variations import variations_of
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.clustering.results.comparison import Comparison
from commensura.clustering.results.recipe_changes import with_segment_aside
from commensura.clustering.robustness.holding import holding_job
from tests.examples import CAVIAR, blobs, study_of


def shelved(study, **choices):
    analysis = analysis_for(study, None, Choices(**choices))
    return suggested(study, analysis, analysis.recipe)


def smallest(study, candidate):
    sizes = study.segment(candidate.recipe).sizes.values()
    return min(sizes) / sum(sizes)


def test_suggestions_really_differ_and_have_no_tiny_segment():
    study = study_of(blobs(600, heavy=True))
    analysis = shelved(study, k=4)
    assert min(study.segment(analysis.recipe).sizes.values()) < 0.05 * 600
    assert 6 <= len(analysis.shelf) <= 12
    assert all(smallest(study, each) >= 0.05 for each in analysis.shelf)
    results = [study.segment(each.recipe) for each in analysis.shelf]
    assert max(Comparison.of(*pair).adjusted_rand for pair in combinations(results, 2)) < 0.7
    assert len({each.recipe.k for each in analysis.shelf}) >= 3
    assert any("logs" in each.name for each in analysis.shelf)


def test_outliers_that_the_sample_missed_rule_a_suggestion_out():
    frame = blobs(12_000, variables=2)
    frame.loc[[5, 6], "a"] = 5000
    study = study_of(frame)
    shelf = shelved(study, k=3).shelf
    assert shelf and all(smallest(study, each) >= 0.05 for each in shelf)


def test_each_group_is_emphasised_as_one():
    study = study_of(blobs(200))
    recipe = analysis_for(study, None, Choices(groups={"G": "ab", "H": "cd"})).recipe
    weights = {
        (each.recipe.weight_of("G"), each.recipe.weight_of("H"), each.recipe.weight_of("a"))
        for each in variations_of(study.segment(recipe))
    }
    assert weights == {(1, 1, 1), (3, 1, 1), (1, 3, 1)}


def with_outcome(shuffled):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(500, 5)).round(4), columns=list("abcde"))
    y = frame["c"] + rng.normal(0, 0.3, len(frame))
    return study_of(frame.assign(y=rng.permutation(y) if shuffled else y))


def test_learned_weights_are_shown_with_the_searchs_held_out_figure():
    study = with_outcome(shuffled=False)
    analysis = shelved(study, outcome="y", k=4)
    assert not any("y" in each.recipe.weights for each in analysis.shelf)
    analysis = analysis.but(shelf=analysis.shelf[-2:])
    first = surveyed(study, analysis, suggest=False, each_segment=False).ranked[0]
    assert first.candidate.name == "4 segments, learned weights"
    assert first.explained == learning_job(study, analysis.recipe, "y").result().learned
    assert first.explained != first.look.explained


def test_nothing_is_learned_from_a_shuffled_outcome():
    shelf = shelved(with_outcome(shuffled=True), outcome="y", k=4).shelf
    assert shelf and not any(each.learned for each in shelf)


def test_plain_groups_are_the_first_to_look_at():
    rng = np.random.default_rng(1)
    centres = 9 * np.array([[0, 0], [1, 1], [2, 0]])[np.arange(240) % 3]
    study = study_of(pd.DataFrame(centres + rng.normal(size=(240, 2)), columns=["a", "b"]))
    survey = surveyed(study, analysis_for(study, None, Choices(k=5)), each_segment=False)
    first = survey.ranked[0]
    assert first.look.sizes == (80, 80, 80)
    assert (first.tests.stability, first.tests.rules) == (1, 1)
    assert first.holds_to == holding_job(study, first.recipe).result().weakest >= 2
    assert next(iter(survey.reasons)) == first.candidate.name


def test_they_come_one_at_a_time_even_where_a_study_keeps_one_unfinished_job():
    study = study_of(blobs(300))
    study.jobs._kept = 1
    analysis, counts = analysis_for(study, None, Choices()), set()
    while (survey := Survey(study, analysis, analysis.recipe)).is_suggesting:
        counts.add(len(survey.entries))
        survey.next_job.step()
    assert counts >= set(range(len(survey.entries))) and len(survey.entries) > 3


@pytest.mark.parametrize("choices", [{"method": "ward"}, {"target": "d"}, {"use": ["a"]}])
def test_other_methods_and_a_lone_variable_get_suggestions(choices):
    study = study_of(blobs(150))
    analysis = shelved(study, **choices)
    assert analysis.shelf
    assert {each.recipe.method for each in analysis.shelf} == {analysis.recipe.method}


def test_a_segment_set_aside_stays_so_and_may_be_tiny():
    study = study_of(blobs(400, heavy=True))
    analysis = analysis_for(study, None, Choices(k=4))
    recipe = with_segment_aside(study, study.segment(analysis.recipe), 4)
    shelf = suggested(study, analysis, recipe).shelf
    assert shelf and all(each.recipe.aside == recipe.aside for each in shelf)


def test_four_customers_get_no_more_segments_than_that():
    assert {each.recipe.k for each in shelved(study_of(CAVIAR)).shelf} == {2, 3, 4}


def test_it_says_so_when_everything_has_a_tiny_segment():
    with pytest.raises(InputError, match="segment under 5%"):
        shelved(study_of("a,b\n" + "1.5,2.5\n" * 99 + "7.5,9.5\n"), use=["a", "b"])


@pytest.mark.reference
def test_wholesale_gets_four_segments_with_none_tiny(public_study):
    study = public_study("wholesale.csv")
    assert max(smallest(study, c) for c in shelved(study).shelf if c.recipe.k == 4) >= 0.05


@pytest.mark.slow
@pytest.mark.reference
def test_marketing_gets_segments_that_all_hold_to_double(public_study):
    study = public_study("marketing_campaign.csv")
    analysis = shelved(study)
    survey = surveyed(study, analysis.but(shelf=analysis.shelf[:3]), False, each_segment=False)
    assert survey.ranked[0].holds_to >= 2
