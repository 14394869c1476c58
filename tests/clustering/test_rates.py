import numpy as np
import pandas as pd
import pytest

from commensura.clustering.recipes.operations import grouped, weighted
from commensura.clustering.results.exchange import quoted_rates, weight_for_rate
from commensura.clustering.tables.reading.options import Reading
from tests.examples import source_of

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "INC": RNG.normal(50_000, 20_000, 200).round(),
        "Kidhome": RNG.integers(3, size=200),
        "marital": RNG.choice(["divorced", "married", "single"], 200, p=[0.1, 0.6, 0.3]),
        "complained": RNG.integers(2, size=200),
        "online (%)": RNG.uniform(0, 100, 200).round(1),
        "meat_share": RNG.uniform(size=200).round(3),
    }
)
READING = (
    Reading().with_column("INC", label="income", unit="£").with_column("Kidhome", label="Children")
)
STUDY = source_of(FRAME).study(READING)
RECIPE = STUDY.default_recipe(list(FRAME))


@pytest.mark.parametrize(
    ("column", "step", "size"),
    [
        ("Kidhome", "1 child", 1),
        ("complained", "Yes against no", 1),
        ("online (%)", "10 points", 10),
        ("meat_share", "10 points of share", 0.1),
        ("marital", "Married against single", None),
    ],
)
def test_a_rate_is_quoted_for_a_step_that_means_something(column, step, size):
    sds = size / FRAME[column].std() if size else 1
    rate = quoted_rates(STUDY.segment(RECIPE), "INC")[column]
    assert str(rate) == f"{step} = £{sds * FRAME['INC'].std():,.0f} of income"


def test_a_groups_rate_is_for_one_sd_in_every_member_and_can_be_typed():
    recipe = weighted(grouped(RECIPE, "Habits", ["online (%)", "meat_share"]), "Habits", 3)
    result = STUDY.segment(recipe)
    rate = quoted_rates(result, "INC")["Habits"].amount
    assert rate == pytest.approx(3 * FRAME["INC"].std(), rel=0.01)
    assert weight_for_rate(result, "Habits", "INC", rate / 2) == pytest.approx(1.5)
