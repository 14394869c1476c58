"""How a customer file writes yes and no does not decide its segments."""

import numpy as np
import pytest

from tests.examples import blobs, study_of

FLAG = (np.arange(300) % 7 == 0).astype(int)


def coordinates(study):
    return study.space(study.default_recipe(["a", "b", "member"])).coordinates


@pytest.mark.parametrize("words", [("No", "Yes"), ("N", "Y"), ("FALSE", "TRUE")])
def test_words_are_measured_as_0_and_1_are(words):
    numbers, worded = (study_of(blobs(300).assign(member=m)) for m in (FLAG, np.take(words, FLAG)))
    assert worded.default_columns == numbers.default_columns
    np.testing.assert_allclose(coordinates(worded), coordinates(numbers))


def test_an_earlier_recipe_or_the_user_keeps_it_a_category():
    customers = blobs(300).assign(member=np.take(["No", "Yes"], FLAG))
    asked = {"columns": [{"column": "member", "kind": "nominal"}]}
    for reading in ({"answers": "as-typed"}, asked):
        assert study_of(customers, **reading).table["member"].is_category


def test_unknown_stays_a_case_of_its_own():
    member = study_of(blobs(300).assign(member=["no", "yes", "unknown"] * 100)).table["member"]
    assert (member.is_category, member.missing) == (True, 0)
