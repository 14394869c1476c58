import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.stats import multivariate_normal
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.membership import memberships, outlines
from commensura.clustering.explaining.outcome import explained_job
from commensura.clustering.explaining.quality import own_distances, quality_job
from commensura.clustering.methods import METHODS, summary
from commensura.clustering.results.comparison import moved_between
from tests.examples import blobs, recipe_by, recipe_of, study_of


def apart(rows):
    kind = np.arange(rows) % 3
    values = np.random.default_rng(0).normal(size=(rows, 2)) + 14 * np.eye(3)[kind, :2]
    return pd.DataFrame({"a": values[:, 0], "b": values[:, 1], "kind": np.array(list("xyz"))[kind]})


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [90, summary.EXACT_ROWS + 1])
def test_every_method_finds_groups_that_are_plain(method, rows):
    table = apart(rows)
    if METHODS[method].reads_answers:
        table[["a", "b"]] = (table[["a", "b"]] / 14).round()
    study = study_of(table)
    result = study.segment(recipe_by(study, method, "kind", k=3))
    assert adjusted_rand_score(table["kind"], result.segments) > 0.99
    if rule := result.partition.rule:
        labels = rule.label(result.space.problem.rule_inputs, result.weights)
        assert [result.number_of[label] for label in labels] == result.segments.tolist()


@pytest.mark.parametrize("method", METHODS)
def test_a_common_factor_and_the_past_change_nothing(method):
    study, fresh = study_of(blobs(300)), study_of(blobs(300))
    recipe = recipe_by(study, method, "d")
    study.segment(recipe.times({"a": 5}))
    scaled = study.segment(recipe.times(dict.fromkeys("abcd", 4)))
    assert scaled.segments.tolist() == fresh.segment(recipe).segments.tolist()
    assert scaled.partition.objective == pytest.approx((own_distances(scaled) ** 2).sum())


@pytest.mark.parametrize("method", METHODS)
def test_only_the_methods_that_say_so_ignore_weights(method):
    study = study_of(blobs(300))
    recipe = recipe_by(study, method, "d")
    plain, stretched = study.segment(recipe), study.segment(recipe.times({"a": 10, "b": 0.1}))
    says_so = any("ignores weights" in sentence(each) for each in advise(plain))
    assert (moved_between(plain.segments, stretched.segments) == 0) == says_so
    if says_so:
        raw = study.segment(recipe.but(scaler="none"))
        assert moved_between(plain.segments, raw.segments) == 0


@pytest.mark.parametrize("method", ["ward", "complete", "average", "single"])
def test_a_cut_and_its_durability_are_scipys(method):
    study = study_of(blobs(120))
    result = study.segment(recipe_of(study, {"a": 2}, method=method, k=2))
    merges = linkage(result.space.coordinates.T * result.weights, method)
    for k in (1, 2, 7):
        cut = study.segment(result.recipe.but(k=k)).segments
        assert adjusted_rand_score(cut_tree(merges, k).ravel(), cut) == 1
    formed = [merges[int(node) - 120, 2] if node >= 120 else 0 for node in merges[-1, :2]]
    dendrogram = result.partition.detail
    assert sorted(dendrogram.durability.values()) == pytest.approx(sorted(merges[-1, 2] - formed))
    assert merges[-2, 2] < dendrogram.cut < merges[-1, 2]


def test_a_summary_is_announced():
    study = study_of(apart(summary.EXACT_ROWS + 1))
    notes = [sentence(each) for each in advise(study.segment(recipe_of(study, method="ward")))]
    assert any("sample of 2,000 rows" in note for note in notes)


def test_a_mixtures_probabilities_follow_bayes_and_its_ellipses_two_sds_out():
    study = study_of(blobs(300, 2))
    result = study.segment(recipe_of(study, method="mixture", k=3))
    points, parts = result.space.coordinates.T, result.partition.rule.parts
    shares = [np.exp(each.offset) * np.linalg.det(each.covariance) ** 0.5 for each in parts]
    densities = (
        np.array([multivariate_normal(each.mean, each.covariance).pdf(points) for each in parts]).T
        * shares
    )
    densities /= sum(shares)
    ours = np.array([memberships(result)[result.number_of[label]] for label in range(3)]).T
    assert ours == pytest.approx(densities / densities.sum(axis=1, keepdims=True))
    oracle = GaussianMixture(3, n_init=10, random_state=0).fit(points)
    assert np.log(densities.sum(axis=1)).mean() > oracle.score(points) - 0.01
    for label, number in result.number_of.items():
        mean, whitener = result.partition.rule.parts[label].arrays
        ring = outlines(result, np.eye(2))[number]
        assert np.linalg.norm((ring - mean) @ whitener.T, axis=1) == pytest.approx(2)


def test_a_tree_explains_a_real_outcome_and_not_a_random_one():
    table = blobs(600).assign(noise=np.random.default_rng(1).normal(size=600))
    table["bought"] = (table["a"] > 1).astype(int).where(table.index % 9 > 0)
    study = study_of(table)
    real, random = (
        explained_job(
            study, study.segment(study.default_recipe(list("abcd")).directed_at(name))
        ).result()
        for name in ("bought", "noise")
    )
    assert (real.directed > 0.95, real.undirected < 0.6, random.directed < 0) == (True,) * 3


@pytest.mark.parametrize(
    "change",
    [
        lambda recipe: recipe.but(method="tree"),
        lambda recipe: recipe.directed_at("a").with_variable("a", on=True),
        lambda recipe: recipe.directed_at("id"),
    ],
)
def test_a_tree_needs_an_outcome_that_is_not_among_its_variables(change):
    study = study_of(blobs(30).assign(id=[f"c{n}" for n in range(30)]))
    with pytest.raises(InputError, match="outcome"):
        study.segment(change(study.default_recipe()))


@pytest.mark.reference
def test_published_answers(public_study):
    arrests, ruspini, iris = map(public_study, ("USArrests.csv", "ruspini.csv", "iris.csv"))
    for scaler, sizes in (("none", [20, 16, 14]), ("zscore", [31, 11, 8])):
        result = arrests.segment(recipe_of(arrests, method="complete", scaler=scaler, k=3))
        assert list(result.sizes.values()) == sizes
    pam = ruspini.segment(recipe_of(ruspini, method="kmedoids", scaler="none", k=4))
    quality = quality_job(ruspini, pam).result()
    assert sorted(row + 1 for row in quality.typical.values()) == [10, 32, 52, 70]
    to_medoid = [pam.distance(row, quality.typical[n]) for row, n in enumerate(pam.segments)]
    assert np.mean(to_medoid) == pytest.approx(11.48637, abs=1e-5)
    assert quality.overall.silhouette == pytest.approx(0.737657, abs=1e-6)
    flowers = iris.segment(recipe_of(iris, scaler="none", k=3))
    assert quality_job(iris, flowers).result().overall.silhouette == pytest.approx(
        0.552819, abs=1e-6
    )


@pytest.mark.parametrize("noise", ["zeros", "flag", "category"])
def test_a_column_of_repeated_values_does_not_capture_the_mixture(noise):
    table, rng = apart(600), np.random.default_rng(1)
    table["c"] = {
        "zeros": rng.exponential(size=600) * rng.integers(2, size=600),
        "flag": rng.choice(["M", "F"], 600),
        "category": rng.choice(list("pqrs"), 600),
    }[noise]
    study = study_of(table)
    result = study.segment(recipe_of(study, {"c": 1}, k=3, method="mixture"))
    assert adjusted_rand_score(table["kind"], result.segments) > 0.99


@pytest.mark.parametrize("method", ["ward", "complete", "average", "kmedoids"])
def test_a_common_factor_decides_no_tie_between_ratings(method):
    study = study_of(blobs(500, 5).round().clip(-2, 3))
    recipe = recipe_of(study, method=method)
    for factor in (0.3, 5, 10):
        scaled = study.segment(recipe.times(dict.fromkeys("abcde", factor)))
        assert moved_between(study.segment(recipe).segments, scaled.segments) == 0
