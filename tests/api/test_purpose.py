import pytest

import commensura
from tests.purposes import with_outcome

FRAME = with_outcome().assign(spend=lambda frame: (50 + 10 * frame["a"]).round(2))


def fitted(frame=FRAME, **parameters):
    return commensura.Segmenter(**parameters).fit(frame)


def test_a_purposes_figures_are_a_group_by():
    model = fitted(outcome="y", value="spend")
    found, rates = model.purpose(), (FRAME.y == "yes").groupby(model.labels_ + 1).mean()
    assert found["outcome_mean"].tolist() == pytest.approx(rates.tolist())
    assert found["outcome_index"].tolist() == pytest.approx(
        (100 * rates / (FRAME.y == "yes").mean()).tolist()
    )
    assert (found["outcome_low"] < rates).all() and (rates < found["outcome_high"]).all()
    assert found["value_total"].sum() == pytest.approx(FRAME.spend.sum())


def test_learned_weights_are_in_the_recipe_with_their_held_out_figure():
    model = fitted(outcome="y", learn_weights=True)
    again = fitted(recipe=model.recipe_)
    assert model.variables()["share"].idxmax() == "c"
    assert model.explained_ == again.explained_ == model.learning().loc["learned", "explained"]
    assert (again.labels_ == model.labels_).all() and (model.predict(FRAME) == model.labels_).all()
    assert model.profile()["size"].is_monotonic_decreasing


def test_a_giveaway_is_a_warning():
    with pytest.warns(UserWarning, match="refund alone explains"):
        fitted(
            FRAME.assign(refund=(FRAME.y == "yes") * FRAME.spend), outcome="y", learn_weights=True
        )


def test_examples_name_rows_as_they_were_given_also_under_a_filter():
    answers, settings = [], {"where": "b > 0", "columns": list("abcd")}
    for _ in range(8):
        first, *others = fitted(examples=answers, **settings).question()
        assert (FRAME.b[[first, *others]] > 0).all()
        others.sort(key=lambda other: abs(FRAME.c[other] - FRAME.c[first]))
        answers.append(("nearer", first, *others))
    model = fitted(examples=answers, **settings)
    assert (model.honoured_, model.variables()["weight"].idxmax()) == (8, "c")


def test_formulas_filters_labels_and_groups_work_together():
    model = fitted(
        derive={"gap": "a - b"},
        where="c > 0",
        groups={"G": ["gap", "d"]},
        columns=["G", "e"],
        reading={"label": {"e": "Age"}},
    )
    assert set(model.variables().index) == {"G", "gap", "d", "e"}
    assert ((model.labels_ < 0) == (FRAME.c <= 0)).all()
    assert any("age" in name.lower() for name in model.names_.values())


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"learn_weights": True}, "takes an outcome"),
        ({"examples": [("alike", 0, 900)]}, "names row 900"),
        ({"examples": [("similar", 0, 1)]}, "must be"),
        ({"examples": [()]}, "must be"),
        ({"examples": [("alike", 0, 1)], "where": "a > 1"}, "no segment"),
        ({"examples": [("alike", 0, 1)], "outcome": "y", "learn_weights": True}, "one of the two"),
    ],
)
def test_what_cannot_be_followed_is_refused(parameters, words):
    with pytest.raises(commensura.InputError, match=words):
        fitted(**parameters)


def test_figures_that_were_not_asked_for_are_not_there():
    model = fitted()
    assert not hasattr(model, "explained_") and not hasattr(model, "honoured_")
    for method in (model.purpose, model.learning):
        with pytest.raises(commensura.InputError, match="needs"):
            method()
