import numpy as np
import pandas as pd
import pytest

import commensura
from commensura.clustering.base.errors import InputError
from commensura.clustering.explaining.rules import rules_job
from commensura.clustering.exporting.typing_search import typing_job
from commensura.clustering.results.exchange import quoted_rates
from commensura.page_state.views.lines import Line
from tests.examples import after, source_of
from tests.models import applied, fitted
from tests.surveys import ITEMS, SCALES, answers, in_words

GROUPED = [("group", "", tuple(ITEMS), "All")]
CENTRED = [*GROUPED, ("centre", "All", True)]
ROWS = [
    (scale, key.lstrip("-"), "reversed" * (key[0] == "-"))
    for scale in SCALES
    for key in SCALES[scale]
]
SCORED = [("scales", "", sum(ROWS, ()))]
STRAIGHT = ("filter", "", f"NOT SAME_ANSWER({', '.join(ITEMS)})")
CODINGS = pytest.mark.parametrize("coded", [pd.DataFrame.copy, in_words], ids=["numbers", "words"])


def compared(table, *edits):
    source = source_of(table)
    state = after(source, *edits)
    study = state.study_of(source)
    return study, study.compare(state.analysis)


def less_own_mean(table):
    return table.astype(float).sub(table.astype(float).mean(axis=1), axis=0)


@CODINGS
def test_centring_takes_off_the_mean_of_the_answers_given_and_then_scales(coded):
    table = answers(habit=1)
    own = less_own_mean(table)
    expected = (own.fillna(own.median()) - own.mean()) / own.std()
    _, comparison = compared(coded(table), *CENTRED)
    assert np.allclose(comparison.now.space.coordinates.T, expected)
    assert comparison.moved > 50
    assert compared(coded(table), *CENTRED, ("centre", "All", False))[1].moved == 0


def test_a_member_that_is_off_has_no_part_in_the_mean_and_a_lone_one_is_not_centred():
    table = answers()
    space = compared(table, *CENTRED, ("on", "A1", False))[1].now.space
    expected = less_own_mean(table.drop(columns="A1"))["B1"]
    assert np.allclose(space.measured["B1"].values, expected, equal_nan=True)
    assert not compared(table, *CENTRED, ("only", "A1"))[1].now.space.is_centred("A1")


def test_a_level_that_nobody_in_use_chose_keeps_its_place():
    table = answers(gaps=0)
    edits = [("filter", "", "SCORE(A1) <> 3"), *CENTRED]
    space = compared(in_words(table), *edits)[1].now.space
    assert np.allclose(space.measured["A1"].values, less_own_mean(table[table.A1 != 3])["A1"])


def test_ticks_rates_and_rules_speak_of_the_centred_answer():
    table = answers(habit=1, gaps=0)
    study, comparison = compared(in_words(table), *CENTRED)
    now, own = comparison.now, less_own_mean(table)
    line = Line(now.space, "A1")
    ticks = {float(label.replace("−", "-")): at for at, label in line.ticks().sets[-1]}
    drawn = np.interp(line.values(np.arange(len(table))), list(ticks.values()), list(ticks))
    assert np.allclose(drawn, own["A1"].clip(min(ticks), max(ticks)))
    rate = quoted_rates(now, "B1")["A1"]
    assert rate.amount == pytest.approx(own["B1"].std() / own["A1"].std())
    assert str(rate).endswith("against own mean")
    conditions = [each for rule in rules_job(study, now).result() for each in rule.conditions]
    assert all("less own mean" in each for each in conditions)


def test_the_typing_tool_asks_for_the_answers_as_given():
    study, comparison = compared(answers(1500, habit=1), *CENTRED)
    rule = typing_job(study, comparison.now).result().asking(len(ITEMS))
    assert (rule.segments_of(study.table) == comparison.now.segments).mean() > 0.85


def test_answers_that_never_differ_from_each_other_cannot_be_centred():
    table = answers(gaps=0).assign(A2=lambda each: each.A1)
    with pytest.raises(InputError, match="own mean, A1 is the same for everyone"):
        compared(table, ("group", "", ("A1", "A2"), "Pair"), ("centre", "Pair", True))


@CODINGS
def test_a_scale_is_the_mean_of_the_answers_given_flipped_on_the_ends_of_the_battery(coded):
    table = answers()
    table["A2"] = table["A2"].clip(2, 4)
    table.loc[0, ITEMS[:4]] = None
    study, comparison = compared(coded(table), *SCORED)
    expected = table[ITEMS[:4]].assign(A2=6 - table["A2"]).astype(float).mean(axis=1)
    assert np.allclose(study.table["A"].values, expected, equal_nan=True)
    assert list(comparison.now.recipe.weights) == list(SCALES)


def test_scales_are_not_centred_on_each_other():
    assert not compared(answers(), *CENTRED, *SCORED)[1].now.space.centrings


@CODINGS
@pytest.mark.parametrize(
    "edits",
    [
        [*CENTRED, STRAIGHT],
        [*SCORED, STRAIGHT],
        [*CENTRED, ("aside", "", "2"), ("centre", "All", False)],
        [*CENTRED, ("method", "", "latent")],
    ],
    ids=["centred", "scales", "aside", "latent"],
)
def test_a_model_and_its_query_repeat_the_fit(coded, edits, database):
    table, later = answers(habit=1), answers(seed=1, habit=1, gaps=0.2)
    later.iloc[0], later.iloc[1] = None, 4
    model, now = fitted(edits, coded(table))
    assert (applied(model, coded(table)).segments == now.space.table.spread(now.segments)).all()
    later = coded(later).assign(row=range(len(later)))
    expected = applied(model, later).segments.tolist()
    assert (expected[0], bool(expected[1])) == (0, STRAIGHT not in edits)
    rows = sorted(database(model, later)[1], key=lambda row: row[-2])
    assert [row[-1] or 0 for row in rows] == expected


def test_centred_flags_can_be_booleans_in_the_database(database):
    table = (answers(gaps=0) > 3).astype(int)
    model, now = fitted([*CENTRED], table)
    rows = database(model, table.astype(bool).assign(row=table.index))[1]
    assert [row[-1] for row in sorted(rows, key=lambda row: row[-2])] == now.segments.tolist()


@pytest.mark.parametrize(
    ("edits", "parameters"),
    [
        (CENTRED, {"centre": "Answers"}),
        (CENTRED, {"groups": {"All": ITEMS}, "centre": ["All"]}),
        (SCORED, {"scales": SCALES}),
        (SCORED, {"find_scales": True}),
    ],
)
def test_python_gives_the_segments_of_the_page(edits, parameters):
    table = answers()
    model = commensura.Segmenter(**parameters).fit(table)
    page = compared(table, *edits, ("pin",))[1].now.segments
    assert len(set(zip(model.labels_, page, strict=True))) == 4
    assert (model.predict(table) == model.labels_).all()
