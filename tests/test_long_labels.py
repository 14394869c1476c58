import numpy as np
import pandas as pd

from commensura.components.preparing import weighting
from tests.examples import table_of


def test_choices_that_differ_only_in_the_middle_are_told_apart():
    names = [
        f"Weight_of_the_panel_in_{season}_after_raking_to_census" for season in ("May", "June")
    ]
    table = table_of(pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (50, 2)), columns=names))
    (label,) = weighting.choice(table)
    _, may, june = dict(label.children[1].attributes["choices"]).values()
    assert "May" in may and "June" in june
