import numpy as np
import pytest

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.choosing import learning
from commensura.clustering.choosing.examples import Judgement, agreeing_job
from commensura.clustering.choosing.giveaways import giveaways
from commensura.clustering.choosing.learning import learning_job
from commensura.clustering.explaining.purpose import outcome_figures
from commensura.clustering.recipes.operations import grouped, reweighted
from commensura.clustering.results.comparison import Comparison
from commensura.clustering.results.recipe_changes import with_segment_aside
from tests.examples import blobs, recipe_of, study_of
from tests.purposes import with_outcome


def learned(frame, change=lambda recipe: recipe, **settings):
    study = study_of(frame)
    recipe = change(recipe_of(study, k=4, **settings))
    return study, recipe, learning_job(study, recipe, "y").result()


@pytest.mark.parametrize("scaler", ["zscore", "none"])
def test_learned_weights_find_the_variable_that_matters(scaler):
    frame = with_outcome()
    study, recipe, found = learned(frame.assign(a=1000 * frame["a"]), scaler=scaler)
    now = study.segment(reweighted(recipe, found.weights))
    assert max(now.shares, key=now.shares.get) == "c"
    assert found.learned > max(2 * found.equal, 0.8 * found.tree)
    assert min(now.sizes.values()) >= 0.03 * len(frame)


def test_a_group_is_learned_as_one():
    *_, found = learned(with_outcome(), lambda recipe: grouped(recipe, "G", "cd"))
    assert (set(found.weights), max(found.weights, key=found.weights.get)) == (set("abefghG"), "G")


@pytest.mark.parametrize("seed", range(4))
def test_on_a_shuffled_outcome_they_claim_nothing(seed):
    *_, found = learned(with_outcome(seed, shuffled=True))
    assert found.weights is None
    assert found.learned < 0.01


def test_a_search_on_a_sample_is_scored_on_the_whole_tables_segments(monkeypatch):
    monkeypatch.setattr(learning, "MOST_ROWS", 150)
    study, recipe, found = learned(with_outcome())
    shown = outcome_figures(study, study.segment(recipe), "y").explained
    assert (found.rows, found.present) == (900, pytest.approx(shown, abs=0.015))


def test_gaps_in_the_outcome_and_a_segment_set_aside_do_not_stop_a_search():
    frame = with_outcome()
    study = study_of(frame.assign(y=frame["y"].where(frame.index % 3 > 0)))
    recipe = with_segment_aside(study, study.segment(recipe_of(study, k=4)), 4)
    found = learning_job(study, recipe, "y").result()
    assert (found.rows, max(found.weights, key=found.weights.get)) == (600, "c")


def test_a_long_tail_that_stops_the_search_is_named_and_its_cure_works():
    frame = with_outcome()
    frame = frame.assign(c=np.exp(6 + 2 * frame["c"]).round(2))
    *_, stopped = learned(frame)
    note = stopped.obstacle
    assert (note.code, note.column, note.values["logs"]) == (Code.SEARCH_BLOCKED, "c", ("c",))
    *_, cured = learned(frame, lambda recipe: recipe.with_variable("c", log=True))
    assert cured.obstacle is None and cured.learned > stopped.learned + 0.2


def test_weights_that_were_just_learned_are_left_alone():
    study, recipe, found = learned(with_outcome())
    again = learning_job(study, reweighted(recipe, found.weights), "y").result()
    assert (again.weights, again.is_real) == (None, True)


def test_a_method_that_ignores_weights_has_none_to_learn():
    with pytest.raises(InputError, match="ignores weights"):
        learned(with_outcome(), method="mixture")


def test_a_variable_that_gives_the_outcome_away_is_named():
    frame = with_outcome()
    is_yes = frame["y"] == "yes"
    frame = frame.assign(refund=is_yes * (5 + frame["a"].abs()), left=frame["b"].where(is_yes))
    study = study_of(frame)
    assert set(giveaways(study.segment(recipe_of(study)), "y")) == {"refund", "left"}


STUDY = study_of(blobs(600, variables=5))
START = recipe_of(STUDY, k=4)
PLANTED = STUDY.segment(reweighted(START, {"a": 4, "b": 0.25, "c": 2, "d": 0.3, "e": 0.5}))


def agreement(weights):
    return Comparison.of(PLANTED, STUDY.segment(reweighted(START, weights))).adjusted_rand


def test_twenty_true_answers_recover_planted_segments():
    judgements = ()
    for _ in range(20):
        first, *others = agreeing_job(STUDY, START, judgements).result().question
        others.sort(key=lambda other: PLANTED.distance(first, other))
        judgements += (Judgement(kind="nearer", rows=(first, *others)),)
    agreed = agreeing_job(STUDY, START, judgements).result()
    assert agreed.honoured >= 19 > agreed.honoured_before
    assert agreement(agreed.weights) > agreement({}) + 0.3


def test_pairs_marked_alike_or_different_move_the_weights_their_way():
    gaps = np.abs(PLANTED.space.coordinates[:, :300] - PLANTED.space.coordinates[:, 300:])
    order = np.argsort(gaps[0] - gaps[1]).tolist()
    marks = [("alike", row) for row in order[:3]] + [("different", row) for row in order[-3:]]
    judgements = tuple(Judgement(kind=kind, rows=(row, row + 300)) for kind, row in marks)
    agreed = agreeing_job(STUDY, START, judgements).result()
    assert agreed.weights["a"] > 2 * agreed.weights["b"]
    assert agreed.honoured == 6 > agreed.honoured_before


def test_weights_that_already_agree_stay_and_a_contradiction_is_counted():
    now = STUDY.segment(START)
    rows = (0, *sorted((1, 2), key=lambda other: now.distance(0, other)))
    true, false = (Judgement(kind="nearer", rows=each) for each in (rows, (0, rows[2], rows[1])))
    for judgements in ((true,), (true, false)):
        agreed = agreeing_job(STUDY, START, judgements).result()
        assert (set(agreed.weights.values()), agreed.honoured) == ({1}, 1)
