import numpy as np
import pandas as pd
import pytest

from commensura.clustering.base.codes import Code
from commensura.clustering.explaining.advice import advise
from commensura.clustering.explaining.agreeing import agreeing_note, with_centring
from commensura.clustering.explaining.arrows import leading_arrows
from commensura.clustering.explaining.checking import concerns_of, concerns_on_opening
from commensura.clustering.explaining.grouping import suggested_groups
from commensura.clustering.explaining.keying import suggested_scales
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.explaining.overview import principal_plane
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.comparison import adjusted_rand, overlap_of
from commensura.clustering.results.study import Study
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.files import read_file
from commensura.sample_data import CUSTOMERS, SURVEY
from tests.examples import recipe_of, study_of, table_of
from tests.surveys import ITEMS, SCALES, answers, in_words

NUMBERED = [f"Q{at}" for at in range(1, 26)]
BIG_FIVE = {"A": ["A1"], "C": ["C4", "C5"], "E": ["E1", "E2"], "N": [], "O": ["O2", "O5"]}


def found(table):
    return {each.scale.name: each.scale.keys for each in suggested_scales(table)}


@pytest.mark.parametrize("habit", [0, 1])
@pytest.mark.parametrize("coded", [pd.DataFrame.copy, in_words])
def test_names_give_the_scales_and_answers_their_keys_despite_a_habit_of_agreeing(coded, habit):
    assert found(table_of(coded(answers(habit=habit)))) == SCALES


def test_without_names_the_scales_come_from_correlations():
    table = table_of(answers().set_axis(NUMBERED[:13], axis=1))
    assert [" ".join(keys) for keys in found(table).values()] == [
        "Q1 -Q2 Q3 Q4",
        "Q5 Q6 Q7 Q8",
        "-Q9 Q10 Q11 -Q12 Q13",
    ]
    assert [each.members for each in suggested_groups(table)] == [tuple(NUMBERED[:13])]


def test_a_battery_beside_other_variables_is_offered_as_a_group():
    names = [f"I like {each}" for each in ("tea", "rain", "maps")] + ["Queues annoy me"]
    table = answers()[ITEMS[:4]].set_axis(names, axis=1).assign(spend=np.arange(300) % 37 * 1.5)
    [group] = suggested_groups(table_of(table))
    assert (group.name, list(group.members)) == ("Answers", names)


@pytest.mark.parametrize("rows", [40, 2000])
def test_unrelated_answers_form_no_scale(rows):
    noise = np.random.default_rng(0).integers(1, 6, (rows, len(ITEMS)))
    assert found(table_of(pd.DataFrame(noise, columns=ITEMS))) == {}


@pytest.mark.reference
def test_the_big_five_get_their_published_keys_with_names_or_without(public, public_study):
    scales = [each.scale for each in suggested_scales(public_study("bfi.csv").table)]
    assert {each.name: list(each.reversed) for each in scales} == BIG_FIVE
    items = pd.read_csv(public / "tables" / "bfi.csv").iloc[:, 1:26]
    unnamed = suggested_scales(table_of(items.set_axis(NUMBERED, axis=1)))
    assert [list(each.scale.items) for each in unnamed] == np.reshape(NUMBERED, (5, 5)).tolist()
    flipped = [items.columns[NUMBERED.index(q)] for each in unnamed for q in each.scale.reversed]
    assert flipped == [item for each in BIG_FIVE.values() for item in each]


@pytest.mark.parametrize("coded", [pd.DataFrame.copy, in_words])
def test_straight_liners_are_found_and_their_cure_leaves_out_just_them(coded):
    table = answers()
    table.iloc[:3] = 4
    table.iloc[2, :3] = None
    table.iloc[3] = [2] * 3 + [None] * 10
    study = study_of(coded(table))
    [concern] = [each for each in concerns_on_opening(study) if each.kind == "straight-liners"]
    [cure] = concern.cures
    cured = Study(prepared(study.table, study.table.reading.with_filter(*cure.values)))
    assert (cure.rows, cured.table.whole.rows.tolist()) == (3, list(range(3, 300)))
    assert "straight-liners" not in [each.kind for each in concerns_on_opening(cured)]


def test_the_sample_hides_its_types_until_it_is_centred():
    study = Study(read_file(SURVEY))
    recipe, planted = recipe_of(study, k=3), study.table["Planted type"].values + 1

    def match(result):
        return adjusted_rand(overlap_of(planted.astype(np.uint8), result.segments))

    [note] = [each for each in advise(study.segment(recipe)) if each.code is Code.JUST_AGREEING]
    centred = study.segment(with_centring(study.table, recipe, note.values["centre"]))
    assert match(study.segment(recipe)) < 0.2
    assert match(centred) > 0.9
    assert not agreeing_note(centred)
    assert leading_arrows(centred, principal_plane(centred))[0].slider in recipe.weights
    analysis = Analysis(reading=study.table.reading, recipe=centred.recipe, baseline=centred.recipe)
    assert "Answers" not in str(segment_names(study, analysis, centred))
    assert [each.kind for each in concerns_of(study, recipe)] == ["straight-liners"]
    keys = {name: [key[0] == "-" for key in keys] for name, keys in found(study.table).items()}
    assert keys == {name: [0, 0, 1, 0, 1, 0] for name in ("Thrift", "Foodie", "Hurry")}


def test_centring_a_battery_keeps_its_weight_against_other_variables():
    study = study_of(answers().assign(spend=np.arange(300) % 37 * 1.5))
    recipe = recipe_of(study, {"A1": 3, "spend": 2})
    assert with_centring(study.table, recipe, "Answers").weights == pytest.approx(recipe.weights)


def test_segments_that_differ_in_what_they_think_get_no_warning():
    study = study_of(answers())
    assert not agreeing_note(study.segment(recipe_of(study)))


def has_alarm(study):
    kinds = [each.kind for each in concerns_on_opening(study)]
    warning = agreeing_note(study.segment(study.default_recipe()))
    return bool("straight-liners" in kinds or warning or suggested_scales(study.table))


def test_customers_and_their_products_raise_no_alarm():
    assert not has_alarm(Study(read_file(CUSTOMERS)))
    owns = (answers(habit=2, gaps=0) > 3).astype(int)
    assert not has_alarm(study_of(owns.set_axis([f"has {each}" for each in ITEMS], axis=1)))


@pytest.mark.reference
@pytest.mark.parametrize("name", ["marketing_campaign.csv", "Mall_Customers.csv", "wholesale.csv"])
def test_real_customer_files_raise_no_alarm(name, public_study):
    assert not has_alarm(public_study(name))
