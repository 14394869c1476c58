import pytest

from clustering.errors import InputError
from clustering.reading.options import Reading
from clustering.recipe import Variable, Work
from clustering.robustness.latitude import Latitude


@pytest.mark.parametrize(
    ("model", "fields", "words"),
    [
        (Latitude, {"draws": 0}, "“draws” must be 1 or more"),
        (Latitude, {"draws": 10**6}, "“draws” must be 10,000 or less"),
        (Latitude, {"draws": 2.5}, "“draws” must be a whole number"),
        (Latitude, {"factor": "wide"}, "“factor” must be a number"),
        (Latitude, {"factor": float("inf")}, "“factor” must be a number"),
        (Latitude, {"scalers": 3}, "“scalers” must be a list"),
        (Latitude, {"colour": 3}, "“colour” is not one that this Commensura knows"),
        (Variable, {"column": "a", "outliers": "x"}, "“outliers” must be keep, cap or exclude"),
        (Variable, {"column": "a", "on": "x"}, "“on” must be true or false"),
        (Reading, {"separator": "ab"}, "“separator” cannot have that value"),
        (Work, {"recipe": {"variables": [{}]}}, "“column” is missing"),
    ],
)
def test_a_setting_that_cannot_be_used_is_named_in_plain_words(model, fields, words):
    with pytest.raises(InputError) as refusal:
        model.checked(fields)
    assert str(refusal.value) == f"The setting {words}."
