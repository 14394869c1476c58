"""What is said of a method's sample. The tables are synthetic."""

import numpy as np
import pandas as pd
import pytest

import commensura
from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.sampling import sample_effect_job
from commensura.clustering.results.comparison import moved_between
from tests.examples import recipe_of, study_of

ROWS = 6000


def crowd(apart=0):
    values = np.random.default_rng(0).normal(size=(ROWS, 3))
    return pd.DataFrame(values + apart * np.eye(3)[np.arange(ROWS) % 3], columns=list("abc"))


def test_the_share_is_what_other_seeds_move_on_this_table():
    study = study_of(crowd())
    now, *others = (study.segment(recipe_of(study, method="ward", seed=n)) for n in range(4))
    moved = np.mean([moved_between(now.segments, each.segments) for each in others]) / ROWS
    note = sample_effect_job(study, now).result()
    assert note.doubtful
    assert note.values["share"] == pytest.approx(moved)
    assert f"{moved:.0%} of customers" in sentence(note)


def test_clear_groups_owe_nothing_to_the_sample_and_python_is_told():
    notes = commensura.Segmenter(n_clusters=3, method="ward").fit(crowd(apart=15)).notes()
    assert any("puts 0% of customers in a different segment" in note for note in notes)


@pytest.mark.parametrize(("method", "digits"), [("ward", 0), ("kmedoids", 0), ("som", 9)])
def test_with_no_sample_the_seed_has_no_say(method, digits):
    """Rounded, the many rows are few different ones."""
    study = study_of(crowd().round(digits))
    now, other = (study.segment(recipe_of(study, method=method, seed=n)) for n in range(2))
    assert sample_effect_job(study, now) is None
    assert now.segments.tolist() == other.segments.tolist()
