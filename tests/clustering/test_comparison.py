from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.comparison import recoloured
from tests.examples import blobs, recipe_of, study_of

STUDY = study_of(blobs(400))


@given(st.floats(0.1, 10), st.integers(2, 5), st.integers(2, 5))
def test_no_other_numbering_moves_fewer(weight, k_before, k_now):
    analysis = Analysis(
        baseline=recipe_of(STUDY, k=k_before), recipe=recipe_of(STUDY, {"a": weight}, k=k_now)
    )
    comparison = STUDY.compare(analysis)
    before, now = comparison.baseline.segments, comparison.now.segments
    labels = comparison.now.partition.labels
    fewest = min(
        (np.array(order)[labels] != before).sum() for order in permutations(range(1, 6), k_now)
    )
    assert comparison.moved == len(comparison.movers) == (before != now).sum() == fewest
    assert comparison.adjusted_rand == pytest.approx(adjusted_rand_score(before, now))
    assert len(set(comparison.now.numbers)) == k_now


def test_equal_overlaps_go_to_the_nearer_centre():
    study = study_of("x,y\n0,-1\n0,1\n10,-1\n10,1\n" + "100,0\n100,0.1\n" * 3 + "-3,-1\n13,1\n")
    analysis = Analysis(
        baseline=recipe_of(study, scaler="none", k=3),
        recipe=recipe_of(study, {"y": 12}, scaler="none", k=3),
    )
    comparison = study.compare(analysis)
    assert comparison.now.segments[-2:].tolist() == comparison.baseline.segments[-2:].tolist()


def test_rows_without_a_segment_are_not_movers():
    study = study_of("a,b\n1,1\n2,2\n8,8\n9,9\n,9\n")
    baseline = recipe_of(study, k=2)
    comparison = study.compare(
        Analysis(baseline=baseline, recipe=baseline.with_variable("b", on=False))
    )
    assert (comparison.moved, comparison.compared) == (0, 4)


def test_a_segment_that_stays_together_under_a_new_number_is_noticed():
    earlier = np.array([1, 1, 1, 2, 2, 3, 3], np.uint8)
    assert recoloured(earlier, np.array([2, 2, 2, 1, 1, 3, 1], np.uint8)) == [(1, 2), (2, 1)]
    assert recoloured(earlier, np.array([1, 1, 2, 2, 2, 3, 3], np.uint8)) == []
