"""Customers move because a weight did, and not because the solver missed an optimum."""

import pytest

from benchmarks.sweeping import Course
from tests.examples import blobs, study_of


@pytest.mark.parametrize(("rows", "variables", "heavy"), [(500, 3, True), (6000, 3, True)])
def test_twenty_segments_take_no_false_step(rows, variables, heavy):
    study = study_of(blobs(rows, variables, heavy=heavy))
    assert Course(study, study.default_recipe().but(k=20), 41).ours().false_steps == 0


@pytest.mark.reference
@pytest.mark.parametrize("variable", range(3))
def test_flags_bring_no_false_step(public_study, variable):
    study = public_study("marketing_campaign.csv")
    numeric = [each.name for each in study.table.columns if each.usable and each.kind == "numeric"]
    course = Course(study, study.default_recipe(numeric).but(k=6), 41, variable)
    assert course.ours().false_steps == 0
