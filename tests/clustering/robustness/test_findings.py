from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import skew
from sklearn.metrics import adjusted_rand_score, silhouette_score

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.comparison import compare
from commensura.clustering.robustness.blob import Blob
from commensura.clustering.robustness.findings import Findings
from commensura.clustering.robustness.firmness import draws_of
from commensura.clustering.robustness.why import find_row, nudge_job
from tests.examples import CAVIAR, blobs, recipe_of, study_of

USUAL = Ranges()


def findings(content, ranges=USUAL, **settings):
    if isinstance(content, np.ndarray):
        content = pd.DataFrame(content).add_prefix("v")
    study = study_of(content)
    return Findings(study, study.segment(recipe_of(study, **settings)), ranges, Job.result)


def normal(rows=1000, columns=2):
    return np.random.default_rng(3).normal(size=(rows, columns))


def test_well_separated_groups_are_firm_and_real():
    found = findings(normal() + 10 * (np.arange(1000) % 2)[:, None], k=2)
    assert found.firmness.mean > 0.99
    assert found.verdict[0].startswith("Both segments hold to ×10")
    assert "2 natural groups" in found.verdict[-1]
    assert min(found.noise.stability.values()) == 1


def test_a_round_blob_cut_in_two_is_far_less_firm():
    found = findings(normal(), k=2)
    assert found.firmness.mean < 0.85
    assert not any(found.survives.values())
    assert found.holding.weakest < 2
    assert "No natural groups" in found.verdict[-1]


def test_a_correlated_blob_is_firm_but_only_a_stable_cut():
    found = findings(normal() @ np.linalg.cholesky([[1, 0.8], [0.8, 1]]).T, k=2)
    assert found.firmness.mean > 0.9
    assert found.controls.real.silhouette > found.controls.shuffled.silhouette + 0.1
    assert "slices of one crowd" in found.verdict[-1]


def test_ranks_are_not_taken_for_groups():
    assert findings(normal(columns=3), k=4, scaler="rank").groups.answer == "not found"


def test_the_blob_keeps_correlations_and_skew_and_fills_a_gap():
    a, b, c = normal(2500, 3).T
    real = np.array([np.exp(0.5 * a), -np.exp(0.5 * (0.8 * a + 0.6 * b)), c + 8 * (b > 0)])
    blob = Blob.like(real, [slice(n, n + 1) for n in range(3)]).draw(
        20_000, np.random.default_rng(0)
    )
    assert np.corrcoef(blob) == pytest.approx(np.corrcoef(real), abs=0.04)
    assert skew(blob, axis=1) == pytest.approx(skew(real, axis=1), abs=0.4)
    assert (abs(real[2] - 4) < 1).mean() < 0.01 < 0.1 < (abs(blob[2] - 4) < 1).mean()


def test_firmness_counts_the_draws_one_by_one():
    ranges = Ranges(factor=3, factors=(("a", 1),), scalers=("rank",), draws=20)
    found = findings(blobs(300), ranges)
    draws = list(draws_of(found.now.recipe, ranges))
    assert [draw.scaler for draw in draws] == ["zscore"] * 10 + ["rank"] * 10
    assert {draw.variable("a").weight for draw in draws} == {1}
    assert all(1 / 3 <= draw.variable("b").weight <= 3 for draw in draws)
    seen = np.array([compare(found.now, found.study.segment(each)).now.segments for each in draws])
    assert found.firmness.kept == pytest.approx((seen == found.now.segments).mean(axis=0))
    # A new group that took over a number gets no vote.
    for (at, draw), number in product(enumerate(seen.copy()), found.now.numbers):
        before, after = found.now.segments == number, draw == number
        if (before & after).sum() < 0.25 * (before | after).sum():
            seen[at, after] = found.now.segments[after]
    for own, runner_up, went in zip(
        found.now.segments, found.firmness.runner_up, seen.T, strict=True
    ):
        counts = np.bincount(went[went != own], minlength=5)
        assert runner_up not in (0, own)
        assert counts[runner_up] == counts.max()


def test_findings_repeat_from_the_seed_in_any_column_order():
    table = blobs(300)
    first, turned, reseeded = (
        findings(table),
        findings(table.iloc[:, ::-1]),
        findings(table, seed=1),
    )
    assert first.firmness.kept.tolist() == turned.firmness.kept.tolist()
    assert first.firmness.kept.tolist() != reseeded.firmness.kept.tolist()
    assert (first.noise, first.verdict) == (findings(table).noise, findings(table).verdict)


def test_scores_and_agreement_are_scikit_learns():
    found = findings(blobs(300, heavy=True))
    now, ranked = found.now, found.study.segment(found.now.recipe.but(scaler="rank"))
    assert found.scalers.agreement["rank"]["zscore"] == pytest.approx(
        adjusted_rand_score(now.segments, ranked.segments)
    )
    assert found.scalers.moved["rank"] == compare(now, ranked).moved / 300
    assert found.controls.real.silhouette == pytest.approx(
        silhouette_score(now.space.coordinates.T, now.segments)
    )


def test_the_weight_that_matters_most_is_named():
    table = blobs(400)
    found = findings(table, Ranges(factor=1, factors=(("c", 5),)))
    assert "weights within your ranges" in " ".join(found.verdict)
    assert "The weight of c matters most" in " ".join(found.verdict)
    assert [name for name, share in found.levers.items() if share] == ["c"]


def test_a_result_that_only_picks_out_extremes_is_called_that():
    values = normal()
    values[:2] = [[40, 0], [0, 40]]
    assert "Segment 1 has 99.8%" in findings(values, k=3).verdict[1]


@pytest.mark.reference
def test_a_reused_number_is_neither_a_runner_up_nor_a_destination(public_study):
    """As fruit gains weight, segments 2 and 3 merge, and part of 1 takes over the number 3."""
    study = public_study("marketing_campaign.csv")
    now, row = study.segment(study.default_recipe()), find_row(study.table, "5524")
    nudge = nudge_job(study, Analysis(recipe=now.recipe, baseline=now.recipe), row).result()
    assert (nudge.column, nudge.segment, nudge.split_from) == ("MntFruits", 3, 1)
    firmness = Findings(study, now, USUAL, Job.result).firmness
    assert (firmness.runner_up[row], firmness.rival_of(1)) == (4, 4)


def test_rows_with_no_segment_have_no_firmness():
    found = findings(CAVIAR + "E,,\n", k=2).completed()
    assert np.isnan(found.firmness.kept).tolist() == [False] * 4 + [True]
    assert found.firmness.runner_up[-1] == 0
    assert "too few customers" in found.verdict[-1]


@pytest.mark.parametrize("changes", [{"factor": 0.5}, {"scalers": ("z",)}, {"draws": 0}])
def test_a_range_that_makes_no_sense_is_refused(changes):
    with pytest.raises(InputError):
        USUAL.but(**changes)


def test_a_method_that_ignores_weights_does_not_pass_for_free():
    table = pd.DataFrame(normal(200, 4), columns=list("abcd"))
    study = study_of(table)
    found = Findings(
        study, study.segment(study.default_recipe().directed_at("d")), USUAL, Job.result
    )
    assert found.firmness.mean == 1
    assert found.verdict[0] == "No segment survives a resampling of the rows."
