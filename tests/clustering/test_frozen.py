import pytest

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Variable
from commensura.clustering.tables.reading.options import Reading


@pytest.mark.parametrize(
    ("model", "fields", "words"),
    [
        (Ranges, {"draws": 0}, "“draws” must be 1 or more"),
        (Ranges, {"draws": 10**6}, "“draws” must be 10,000 or less"),
        (Ranges, {"draws": 2.5}, "“draws” must be a whole number"),
        (Ranges, {"factor": "wide"}, "“factor” must be a number"),
        (Ranges, {"factor": float("inf")}, "“factor” must be a number"),
        (Ranges, {"scalers": 3}, "“scalers” must be a list"),
        (Ranges, {"colour": 3}, "“colour” is not one that this Commensura knows"),
        (Variable, {"column": "a", "outliers": "x"}, "“outliers” must be keep, cap or exclude"),
        (Variable, {"column": "a", "on": "x"}, "“on” must be true or false"),
        (Reading, {"separator": "ab"}, "“separator” cannot have that value"),
        (Analysis, {"recipe": {"variables": [{}]}}, "“column” is missing"),
    ],
)
def test_a_setting_that_cannot_be_used_is_named_in_plain_words(model, fields, words):
    with pytest.raises(InputError) as refusal:
        model.checked(fields)
    assert str(refusal.value) == f"The setting {words}."


@pytest.mark.parametrize(
    "make",
    [
        lambda: Variable(column="a", weight=-1),
        lambda: Variable(column="a").but(weight=-1),
        lambda: Analysis.checked({"recipe": {"variables": [{"column": "a", "weight": -1}]}}),
    ],
)
def test_a_validators_own_refusal_arrives_as_it_was_raised(make):
    with pytest.raises(InputError, match=r"^A weight must be a positive number"):
        make()
