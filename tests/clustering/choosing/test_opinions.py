"""Many people's weights, and the three ways to ask for them."""

import numpy as np
import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job
from commensura.clustering.choosing.asking import Inquiry
from commensura.clustering.choosing.camps import SAME_WITHIN, pooling
from commensura.clustering.choosing.opinions import Opinions
from commensura.clustering.choosing.replies import checked_reply
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import grouped, reweighted
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.comparison import compare
from commensura.clustering.results.exchange import quoted_rates
from tests.examples import CHILDREN, blobs, groups, recipe_of, study_of

RATE, SLIDERS = {"way": "rate"}, {"way": "sliders", "labels": ["a", "b"]}
LIKENESS = {"way": "likeness", "comparisons": [[], []]}


def inquiry_of(recipe, way, *sliders, is_private=False):
    analysis = Analysis(recipe=recipe, baseline=recipe)
    return Inquiry(analysis=analysis, way=way, sliders=sliders, is_private=is_private)


def priced(*rates):
    study = study_of(CHILDREN)
    inquiry = inquiry_of(recipe_of(study, {"children": 3}, k=2), "rate", "children")
    return study, inquiry.job(study, rates).result()


def test_rates_come_back_in_their_own_units_beside_the_scalers():
    study, pooled = priced(40_000, 2_000, 9_000)
    (spread,) = pooled.opinions.rates("income")
    assert str(spread) == "1 child = £2,000 to £40,000 of income, median £9,000"
    assert round(spread.unweighted) == 9_459
    median = quoted_rates(study.segment(pooled.opinions.median), "income")["children"]
    assert median.amount == pytest.approx(9_000)


def test_people_are_grouped_by_their_segments_and_agree_on_some_customers():
    study, pooled = priced(2_000, 3_000, 3_000, 30_000, 40_000)
    held = [(groups(study.segment(camp.recipe)), camp.people) for camp in pooled.camps]
    assert held == [("ACD/B", (0, 1, 2)), ("ABC/D", (3, 4))]
    assert pooled.agreement.tolist() == [1, 0.6, 1, 0.6]
    assert pooled.agreed_share() == 0.5


@pytest.mark.parametrize("absurd", [1e-9, 1e11])
@pytest.mark.parametrize("rates", [(5_000, 6_000), (2_000, 4_000, 5_000, 9_000, 10_000)])
def test_an_absurd_answer_changes_no_figure(absurd, rates):
    def figures(pooled):
        spread, ranges = pooled.opinions.rates("income")[0], pooled.opinions.ranges(Ranges())
        return str(spread), ranges, pooled.agreement.tolist(), len(pooled.camps)

    assert figures(priced(absurd, *rates)[1]) == figures(priced(*rates)[1])


def test_a_room_that_is_widely_split_loses_nobody():
    assert priced(10, 100, 200, 5_000, 90_000, 400_000)[1].opinions.is_counted.all()


def test_the_range_holds_four_answers_in_five_and_doubts_nothing_else():
    opinions = priced(3_000, 6_000, 9_000, 18_000, 90_000)[1].opinions
    kept = Ranges(factor=5, scalers=("range",))
    assert opinions.ranges(kept) == Ranges(factor=1, factors=(("children", 3),), scalers=("range",))
    assert priced(9_000)[1].opinions.ranges(Ranges()) == Ranges(factor=1)


def test_a_factor_on_every_weight_is_no_disagreement():
    study = study_of(CHILDREN)
    given = [{"children": 2 * by, "income": by} for by in (0.01, 1, 3)]
    opinions = Opinions.of(study.segment(recipe_of(study, k=2)), given)
    assert opinions.is_counted.all() and opinions.ranges(Ranges()) == Ranges(factor=1)


def test_every_figure_equals_a_fit_for_each_person():
    study = study_of(blobs(400))
    recipe = grouped(recipe_of(study, k=3), "pair", ["a", "b"])
    factors = 3 ** np.random.default_rng(0).uniform(-1, 1, (15, 2))
    given = [{"pair": pair, "c": c} for pair, c in factors.tolist()]
    pooled = Job(pooling(study, Opinions.of(study.segment(recipe), given))).result()
    own = [study.segment(reweighted(recipe, each)) for each in given]
    same = [compare(pooled.median, each).now.segments == pooled.median.segments for each in own]
    assert pooled.agreement == pytest.approx(np.mean(same, axis=0))
    assert sorted(one for camp in pooled.camps for one in camp.people) == list(range(15))
    assert len(pooled.camps) > 1
    for camp in pooled.camps:
        head = study.segment(camp.recipe)
        assert all(compare(head, own[one]).moved_share <= SAME_WITHIN for one in camp.people)
    for reference in "ad":
        for spread in pooled.opinions.rates(reference):
            rates = [quoted_rates(each, reference)[spread.slider].amount for each in own]
            assert spread.amounts == pytest.approx(rates)


def test_many_people_with_few_opinions_take_few_steps():
    study = study_of(blobs(200))
    opinions = Opinions.of(study.segment(recipe_of(study)), [{"a": 1}, {"a": 2}] * 200)
    assert len(list(pooling(study, opinions))) == 3


def test_who_is_called_more_alike_decides_the_rate():
    study = study_of(CHILDREN)
    asking = inquiry_of(recipe_of(study, k=2), "likeness").asking(study)

    def answer(price):
        def apart(children, income, at):
            pounds = [float(each.strip("£").replace(",", "")) for each in income[1:]]
            return np.hypot(
                price * (int(children[1]) - int(children[1 + at])), pounds[0] - pounds[at]
            )

        return tuple(
            int(apart(*each, 2) < apart(*each, 1)) for each in asking.form()["comparisons"]
        )

    low, high = (asking.opinion(answer(price)) for price in (1_000, 60_000))
    assert low["children"] / low["income"] < 1 < high["children"] / high["income"]


@pytest.mark.parametrize(
    ("typed", "rate"),
    [("£9,000", 9000), (" 9 000 ", 9000), ("9k", 9000), ("£1.5 M", 1.5e6), ("0,5", 0.5), (7, 7)],
)
def test_a_rate_is_read_as_people_type_it(typed, rate):
    assert checked_reply(RATE, typed) == rate


@pytest.mark.parametrize(
    ("form", "answer", "words"),
    [
        *((RATE, each, "above zero") for each in (0, "0", -5, "-£5")),
        *((RATE, each, "too large") for each in (1e12, 10**400, float("inf"), "9" * 30)),
        *((RATE, each, "not a number") for each in ("lots", "nan", float("nan"), None, True, [1])),
        *((RATE, each, "Type one number") for each in ("", "9" * 99, "\ud800")),
        (RATE, 1e-30, "too small"),
        (RATE, "5.000", "two ways"),
        *((SLIDERS, each, "each slider") for each in ([1], [1, 1, 1], {"a": 1, "z": 1}, "12")),
        *((SLIDERS, [1, each], "÷10 to ×10") for each in (0, -1, 11)),
        *((SLIDERS, [1, each], "not a number") for each in ("2", float("nan"), [1])),
        *((LIKENESS, each, "every comparison") for each in ([0], [0, -1], [0, [1]], "01")),
    ],
    ids=lambda each: ascii(each)[:20],
)
def test_a_bad_answer_is_refused(form, answer, words):
    with pytest.raises(InputError, match=words):
        checked_reply(form, answer)


@pytest.mark.parametrize(
    ("settings", "asked", "words"),
    [
        ({}, ("rate", "income"), "two different variables"),
        ({}, ("sliders", "age"), "not a variable"),
        ({}, ("sliders",), "Choose from 1"),
        ({"k": 1}, ("rate", "children"), "one segment"),
        ({"method": "mixture"}, ("likeness",), "ignores weights"),
    ],
)
def test_a_question_that_could_show_nothing_is_refused(settings, asked, words):
    study = study_of(CHILDREN)
    with pytest.raises(InputError, match=words):
        inquiry_of(recipe_of(study, **settings), *asked).asking(study)
