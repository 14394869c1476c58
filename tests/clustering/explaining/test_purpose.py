import numpy as np
import pytest
from scipy import stats

from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.purpose import Totals, outcome_figures, value_figures
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.aims import check_aims, with_outcome
from tests.examples import blobs, recipe_of, study_of

FRAME = blobs(400).assign(
    churned=lambda frame: np.where(frame["a"] > frame["a"].median(), "Yes", "No"),
    spend=lambda frame: (1e6 + 100 * frame["b"]).round(2).mask(frame.index % 9 == 0),
)
STUDY = study_of(FRAME)
NOW = STUDY.segment(STUDY.default_recipe(list("abcd")).but(k=4))


def test_the_figures_equal_a_group_by():
    by_segment = FRAME.assign(yes=FRAME["churned"] == "Yes").groupby(NOW.segments)
    churn, spend = (outcome_figures(STUDY, NOW, name) for name in ("churned", "spend"))
    assert (churn.yes, churn.everyone) == ("Yes", 0.5)
    assert churn.means == pytest.approx(by_segment["yes"].mean().to_dict())
    assert churn.index(1) == pytest.approx(200 * churn.means[1])
    assert spend.means == pytest.approx(by_segment["spend"].mean().to_dict(), abs=1e-6)
    shares = by_segment["spend"].sum() / FRAME["spend"].sum()
    assert value_figures(NOW, "spend").shares == pytest.approx(shares.to_dict())
    first = by_segment.get_group(1)
    wilson = stats.binomtest(first["yes"].sum(), len(first)).proportion_ci(method="wilson")
    student = stats.ttest_1samp(first["spend"].dropna(), 0).confidence_interval()
    assert churn.intervals[1] == pytest.approx(tuple(wilson), abs=1e-6)
    assert spend.intervals[1] == pytest.approx(tuple(student), abs=1e-6)


def test_explained_is_what_holding_out_each_row_gives():
    rng = np.random.default_rng(0)
    segments = np.append(rng.integers(1, 4, 40), 4).astype(np.uint8)
    values = segments + rng.normal(size=41)
    errors = np.zeros(2)
    for row in range(41):
        others = np.arange(41) != row
        alike = others & (segments == segments[row])
        guesses = values[alike if alike.any() else others].mean(), values[others].mean()
        errors += (values[row] - np.array(guesses)) ** 2
    assert Totals.of(values, segments).explained == pytest.approx(1 - errors[0] / errors[1])


def test_an_outcome_leaves_the_distance_with_its_formulas_and_comes_back():
    derived = [{"name": "twice", "formula": "2 * spend"}, {"name": "ab", "formula": "a + b"}]
    study = study_of(FRAME, derived=derived)
    recipe = recipe_of(study, {"twice": 1, "ab": 1})
    before = Analysis(recipe=recipe, baseline=recipe)
    aimed = with_outcome(study.table, before, "spend")
    assert set(aimed.recipe.weights) == set(aimed.baseline.weights) == {*"abcd", "ab"}
    assert with_outcome(study.table, aimed, "") == before
    with pytest.raises(InputError, match="twice is tied by a formula to spend"):
        check_aims(study.table, aimed.but(recipe=aimed.recipe.with_variable("twice", on=True)))
