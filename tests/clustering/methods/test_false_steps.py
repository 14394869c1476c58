"""Customers move because a weight did, and not because the solver missed an optimum."""

import numpy as np
import pytest

from benchmarks.sweeping import Course
from benchmarks.tables import unfamiliar_study
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import read_file


@pytest.mark.parametrize(("rows", "variables"), [(500, 3), (500, 30), (10_000, 3)])
def test_twenty_segments_take_no_false_step(rows, variables):
    study, recipe = unfamiliar_study(rows, variables)
    assert Course(study, recipe.but(k=20), 41).ours().false_steps == 0
