import numpy as np
import pytest
from sklearn.decomposition import PCA

from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe import Group
from commensura.clustering.scaling.scalers import SCALERS
from commensura.page_state.views.lines import Line
from commensura.page_state.views.pictures import pictures_of
from commensura.page_state.views.view import View
from tests.examples import blobs, recipe_of, segment, study_of

FRAME = blobs(300).assign(home=np.random.default_rng(1).choice(["flat", "house", "boat"], 300))
STUDY = study_of(FRAME)
ROWS = np.arange(300)


def pictures(weights, **view):
    analysis = Analysis(baseline=recipe_of(STUDY), recipe=recipe_of(STUDY, weights))
    return pictures_of(STUDY.compare(analysis), View(**{"x": "a", "y": "b", **view}), ROWS)


def drawn(picture, of=None):
    """Positions as the page works them out: (points, 2)."""

    def part(term):
        values = term.line.values(ROWS)
        along = term.along[values.astype(int)] if np.ndim(term.along) else term.along * values
        return picture.result.recipe.variable(term.line.name).weight * (of(term) if of else along)

    return np.column_stack([sum(map(part, axis.terms)) for axis in (picture.x, picture.y)])


def test_the_overview_is_the_principal_plane_at_true_scale():
    _, now = pictures({"a": 3, "home": 2}, mode="overview")
    pca = PCA(2).fit(now.result.space.coordinates.T * now.result.weights)
    assert now.share == pytest.approx(pca.explained_variance_ratio_.sum())
    assert np.linalg.eigvalsh(np.cov(drawn(now).T))[::-1] == pytest.approx(pca.explained_variance_)


@pytest.mark.parametrize("weight", [0.3, 1, 1.2, 4])
def test_no_turn_or_flip_brings_the_overview_closer_to_the_baseline(weight):
    before, now = (
        each - each.mean(axis=0) for each in map(drawn, pictures({"c": weight}, mode="overview"))
    )
    assert np.trace(now.T @ before) == pytest.approx(np.linalg.norm(now.T @ before, "nuc"))


@pytest.mark.parametrize(
    "view", [{"mode": "overview"}, {"y": "home"}, {"mode": "pairs", "pairs": ("a", "c", "d")}]
)
def test_each_centre_is_drawn_at_the_mean_of_its_members(view):
    for picture in pictures({"a": 2, "home": 1.5}, **view):
        means = [
            drawn(picture)[picture.result.segments == n].mean(axis=0)
            for n in picture.result.numbers
        ]
        assert drawn(picture, lambda term: term.centres) == pytest.approx(np.array(means), abs=1e-5)


@pytest.mark.parametrize("scaler", SCALERS)
@pytest.mark.parametrize("log", [False, True])
def test_a_tick_stands_where_a_customer_with_that_value_does(scaler, log):
    study = study_of("a,b\n0,1\n10,5\n100,2\n40,7\n70,9\n")
    result = study.segment(recipe_of(study, scaler=scaler).with_variable("a", log=log))
    line = Line(result.space, "a")
    ticks = {label: at for each in line.ticks().sets for at, label in each}
    assert [ticks["0"], ticks["10"], ticks["100"]] == pytest.approx(line.values(np.arange(3)))


def test_a_sample_for_drawing_keeps_the_extremes():
    frame = blobs(30_000)
    drawn_rows = study_of(frame).drawn
    assert len(set(drawn_rows)) == 10_000
    assert {*frame.idxmax(), *frame.idxmin()} <= set(drawn_rows)


def test_dates_get_calendar_ticks():
    result = segment("joined,b\n2019-06-03,1\n2021-02-11,5\n2020-01-01,9\n")
    line = Line(result.space, "joined")
    assert dict(line.ticks().sets[2])[line.values(np.array([2]))[0]] == "2020"


def test_the_overview_names_the_answers_of_a_centred_group_and_not_the_group():
    def titles(centred):
        group = Group(name="Answers", members=("a", "b", "c"), weight=5, centred=centred)
        recipe = recipe_of(STUDY).but(groups=(group,))
        comparison = STUDY.compare(Analysis(baseline=recipe, recipe=recipe))
        now = pictures_of(comparison, View(mode="overview", x="a", y="b"), ROWS)[1]
        return {*now.x.title.split(), *now.y.title.split()} - {"Led", "by", "and"}

    assert "Answers" in titles(centred=False)
    assert {"a", "b", "c"} >= titles(centred=True) != set()
