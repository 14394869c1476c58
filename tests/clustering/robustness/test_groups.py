import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.jobs import Job
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.groups import groups_job
from tests.examples import study_of


def findings(values, k, **settings):
    frame = pd.DataFrame(values).add_prefix("v")
    study = study_of(frame)
    now = study.segment(study.default_recipe(list(frame.columns)).but(k=k, **settings))
    return Findings(study, now, Ranges(), Job.result)


def factor(rng, columns, loading=0.8, rows=600):
    own, shared = rng.normal(size=(rows, columns)), rng.normal(size=(rows, 1))
    return np.sqrt(1 - loading**2) * own + loading * shared


def round_groups(rng, shares, apart, columns=5, rows=600):
    members = rng.choice(len(shares), rows, p=shares)
    return apart / np.sqrt(2) * np.eye(columns)[members] + rng.normal(size=(rows, columns))


@pytest.mark.parametrize(
    ("make", "answer"),
    [
        (lambda rng: factor(rng, 4), "not found"),
        (lambda rng: rng.normal(size=(150, 80)), "not found"),
        (lambda rng: rng.random((1000, 2)), "not found"),
        (lambda rng: rng.lognormal(size=(1000, 4)), "not found"),
        (lambda rng: rng.poisson(6, (2000, 2)), "not found"),
        (lambda rng: rng.poisson(1, (600, 3)), "cannot tell"),
        (lambda rng: rng.gamma(5, size=(600, 3)) * (rng.random((600, 3)) < 0.6), "cannot tell"),
        (lambda rng: rng.integers(2, size=(600, 3)), "cannot tell"),
        (lambda rng: (factor(rng, 10, 0.9) > 0).astype(int), "cannot tell"),
        (lambda rng: rng.choice(list("abcd"), (600, 2)), "cannot tell"),
        (lambda rng: rng.normal(size=(50, 4)), "cannot tell"),
    ],
    ids=[
        "correlated",
        "wide",
        "uniform",
        "long tails",
        "counts",
        "small counts",
        "zeros",
        "flags",
        "one factor",
        "categories",
        "few rows",
    ],
)
@pytest.mark.parametrize("k", [2, 4])
def test_one_crowd_of_any_shape_is_not_taken_for_groups(make, answer, k):
    assert findings(make(np.random.default_rng(0)), k).groups.answer == answer


@pytest.mark.slow
def test_correlated_long_tails_are_seldom_taken_for_groups():
    tables = (np.exp(factor(np.random.default_rng(seed), 4)) for seed in range(10))
    said = [" ".join(findings(each, 4).verdict) for each in tables]
    assert all("No natural groups were found" in each for each in said)


def test_small_groups_beside_a_large_one_are_found():
    tables = (round_groups(np.random.default_rng(seed), [0.85, 0.1, 0.05], 4) for seed in range(10))
    assert sum(findings(each, 3).groups.answer == "found" for each in tables) >= 7


@pytest.mark.parametrize("shares", [[0.2] * 5, [0.5, 0.5]])
def test_groups_that_overlap_are_not_denied(shares):
    tables = (round_groups(np.random.default_rng(seed), shares, 3) for seed in range(4))
    assert "not found" not in {findings(each, len(shares)).groups.answer for each in tables}


@pytest.mark.parametrize(("agreement", "answer"), [(0.8, "found"), (0.62, "cannot tell")])
@pytest.mark.parametrize("k", [2, 4])
def test_classes_of_yes_and_no_are_never_denied(agreement, answer, k):
    rng = np.random.default_rng(0)
    answers = (rng.random((1500, 10)) < agreement) == (rng.random((1500, 1)) < 0.5)
    assert findings(np.where(answers, "Yes", "No"), k).groups.answer == answer


@pytest.mark.parametrize(
    ("k", "ending"), [(3, "The segments follow them."), (4, "No gap was found between segments")]
)
def test_the_verdict_says_whether_the_segments_follow_the_groups(k, ending):
    found = findings(round_groups(np.random.default_rng(0), [0.4, 0.3, 0.3], 9), k)
    assert "The data has at least 3 natural groups" in found.verdict[-1]
    assert ending in found.verdict[-1]


def test_segments_that_cut_across_the_groups_get_no_credit_for_them():
    rng = np.random.default_rng(0)
    values = np.column_stack([factor(rng, 3, 0.9), rng.normal(size=600) + 9 * (np.arange(600) % 2)])
    assert "Segments 1 and 2 mix customers" in findings(values, 2).groups.sentence


def test_groups_of_categories_are_groups():
    rng = np.random.default_rng(1)
    kinds = np.arange(600)[:, None] % 3
    answers = np.where(rng.random((600, 5)) < 0.9, kinds, rng.integers(3, size=(600, 5)))
    assert findings(np.array(list("abc"))[answers], 3).groups.answer == "found"


@pytest.mark.parametrize("odd", [[], [[1, 0]], [[1, 0], [0, 1e9]]])
def test_a_table_of_nearly_equal_rows_gets_an_answer(odd):
    assert findings(np.array([[0, 0]] * 150 + [[1, 1], *odd]), 2).groups.answer == "cannot tell"


@pytest.mark.reference
@pytest.mark.parametrize(
    ("name", "k", "answer"),
    [
        ("ruspini.csv", 4, "found"),
        ("iris.csv", 3, "found"),
        ("penguins.csv", 3, "found"),
        ("wholesale.csv", 4, "not found"),
        ("USArrests.csv", 4, "cannot tell"),
    ],
)
def test_well_known_tables(public_study, name, k, answer):
    study = public_study(name)
    now = study.segment(study.default_recipe().but(k=k))
    assert groups_job(study, now).result().answer == answer
