import pytest

from commensura.clustering.base.sentences import sentence
from commensura.clustering.explaining.advice import advise
from tests.examples import blobs, recipe_of, segment, study_of


def warnings_on(result):
    return [advice for advice in advise(result) if advice.doubtful]


def test_well_behaved_data_gets_no_warning():
    assert warnings_on(segment(blobs(500))) == []


def test_an_outlier_that_claims_a_segment_is_named():
    frame = blobs(500) + 20
    frame.loc[7, "b"] = 900
    (warning,) = warnings_on(segment(frame))
    assert "segment 4 is just 1 customer, far out on b" in sentence(warning)
    assert warning.values["logs"] == ("b",)


def test_few_rows_that_stand_for_many_people_are_no_small_segment():
    frame = (blobs(500) + 20).assign(people=1.0)
    frame.loc[7, ["b", "people"]] = 900, 32
    study = study_of(frame, case_weight="people")
    assert warnings_on(study.segment(recipe_of(study))) == []


def test_an_outlier_that_flattens_a_range_is_named():
    frame = blobs(500) + 20
    frame.loc[7, "b"] = 900
    (warning,) = warnings_on(segment(frame, scaler="range"))
    assert "deciding how much b counts" in sentence(warning)


@pytest.mark.reference
def test_the_log_cures_the_wholesale_segment_of_four(public_study):
    study = public_study("wholesale.csv")
    recipe = recipe_of(study)
    (warning,) = warnings_on(study.segment(recipe))
    assert "just 4 customers" in sentence(warning)
    for column in warning.values["logs"]:
        recipe = recipe.with_variable(column, log=True)
    assert warnings_on(study.segment(recipe)) == []
    assert min(study.segment(recipe).sizes.values()) > 40
