import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import multivariate_normal
from sklearn.metrics import adjusted_rand_score
from stepmix import StepMix

from commensura import Segmenter
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.likelihood import likelihood_of
from commensura.clustering.explaining.membership import memberships
from commensura.clustering.models.model import model_text, parse_model
from commensura.command_line import commensura
from tests.examples import blobs, recipe_of, study_of
from tests.models import applied, fitted

LATENT = ("method", "", "latent")


def survey(rows=500, gaps=0.15, answers=3):
    """Synthetic answers of three classes, and each row's class."""
    rng = np.random.default_rng(1)
    classes = rng.choice(3, rows, p=[0.5, 0.3, 0.2])
    chances = rng.dirichlet([0.4] * answers, (3, 10)).cumsum(axis=2)[classes]
    given = (rng.random((rows, 10, 1)) > chances).sum(axis=2).astype(float)
    given[rng.random(given.shape) < gaps] = np.nan
    return pd.DataFrame(given + 1, columns=[f"q{n}" for n in range(10)]), classes


def classes_of(table, **reading):
    study = study_of(table, **reading)
    items = [name for name in table if name.startswith("q")]
    return study.segment(study.default_recipe(items).but(method="latent", k=3))


@pytest.mark.reference
def test_carcinoma_gives_the_published_likelihoods(public):
    file = str(public / "tables" / "carcinoma.csv")
    options = ["--method", "latent", "-k", "3", "--bic", "--json"]
    found = json.loads(CliRunner().invoke(commensura, ["fit", file, *options]).stdout)
    assert found["log_likelihood"] == pytest.approx(-293.705, abs=5e-4)
    assert found["bic"] == pytest.approx(697.136, abs=1e-3)
    assert found["each_k"][1]["log_likelihood"] == pytest.approx(-317.2568, abs=1e-4)
    assert min(found["each_k"], key=lambda each: each["bic"])["k"] == 3


def test_gaps_stay_out_of_the_likelihood_as_in_plain_stepmix():
    table, classes = survey()
    ours = classes_of(table)
    theirs = StepMix(3, measurement="categorical_nan", n_init=2, random_state=0, progress_bar=0)
    theirs.fit(table - 1)
    likelihood = likelihood_of(ours)
    assert likelihood.log_likelihood == pytest.approx(theirs.score(table - 1) * 500, abs=0.01)
    assert likelihood.bic == pytest.approx(theirs.bic(table - 1), abs=0.02)
    assert adjusted_rand_score(classes, ours.segments) > 0.8
    chances = np.array(list(memberships(ours).values()))
    assert np.sort(chances, axis=0) == pytest.approx(
        np.sort(theirs.predict_proba(table - 1).T, axis=0), abs=0.01
    )
    assert (1 + chances.argmax(axis=0)).tolist() == ours.segments.tolist()


def test_the_coding_and_the_order_of_rows_change_nothing():
    table = survey(4000)[0]
    plain = classes_of(table)
    shuffled = table.sample(frac=1, random_state=0)
    assert classes_of(shuffled).segments.tolist() == plain.segments[shuffled.index].tolist()
    words = table.map(lambda answer: {1: "amber", 2: "blue", 3: "coral"}.get(answer))
    assert classes_of(words).segments.tolist() == plain.segments.tolist()


def test_a_row_of_weight_two_is_that_row_twice():
    table = survey(4000)[0]
    counts = np.random.default_rng(0).integers(1, 3, len(table))
    weighted = classes_of(table.assign(people=counts), case_weight="people")
    repeated = classes_of(table.loc[table.index.repeat(counts)])
    assert weighted.segments.repeat(counts).tolist() == repeated.segments.tolist()
    assert likelihood_of(weighted).log_likelihood / len(table) == pytest.approx(
        likelihood_of(repeated).log_likelihood / counts.sum()
    )


def test_a_saved_model_repeats_the_fit_and_calls_no_gap_filled():
    table = survey()[0]
    model, now = fitted([LATENT], table)
    again = applied(model, table)
    assert again.segments.tolist() == now.segments.tolist()
    assert not [reason for reason in again.reasons if "filled" in reason]
    notes = {note.code for note in advise(now)}
    assert Code.GAPS_KEPT in notes
    assert Code.FILLED not in notes
    exported = Segmenter(3, method="latent").fit(table).assign()
    assert "filled" not in exported.to_csv()
    assert exported.filter(like="probability").sum(axis=1).tolist() == pytest.approx(
        [1] * 500, 0.01
    )


def test_a_model_that_lacks_an_answer_is_damaged():
    document = json.loads(model_text(fitted([LATENT], survey()[0])[0]))
    document["stages"][0]["rule"]["items"][0]["log_chances"][1].pop()
    with pytest.raises(InputError, match="damaged"):
        parse_model(json.dumps(document))


def test_a_number_with_many_values_goes_into_bands_and_says_so():
    result = classes_of(survey()[0].assign(quantity=np.arange(500) ** 2 % 503))
    assert [note.values["columns"] for note in advise(result) if note.code is Code.BANDED] == [
        ("quantity",)
    ]
    values, cuts = result.space.table["quantity"].values, result.partition.rule.items[-1].cuts
    assert np.bincount(np.searchsorted(cuts, values)).tolist() == pytest.approx([100] * 5, abs=2)


@pytest.mark.parametrize(("answers", "is_offered"), [(2, True), (4, False)])
def test_a_mixture_of_yes_no_items_suggests_latent_classes(answers, is_offered):
    study = study_of(survey(answers=answers)[0])
    notes = advise(study.segment(recipe_of(study, method="mixture", k=2)))
    offers = [note.choice.value for note in notes if note.choice]
    assert offers == (["latent"] if is_offered else [])


def test_a_mixtures_likelihood_is_that_of_its_scaled_coordinates():
    study = study_of(blobs(300, 3))
    result = study.segment(recipe_of(study, method="mixture", k=1, scaler="none"))
    points = result.space.coordinates.T
    expected = multivariate_normal(points.mean(axis=0), np.cov(points.T)).logpdf(points).sum()
    assert likelihood_of(result).log_likelihood == pytest.approx(expected, abs=0.02)
    assert likelihood_of(result).bic == pytest.approx(-2 * expected + 9 * np.log(300), abs=0.04)


def test_bic_needs_a_likelihood():
    with pytest.raises(InputError, match="latent or mixture"):
        Segmenter(2).fit(blobs(50)).bic()
