"""The same customers in another order give the same figures. The table is synthetic."""

from dataclasses import fields, is_dataclass

import numpy as np
import pandas as pd
import pytest

from commensura.clustering.choosing.counts import gaps_job, ladder_job
from commensura.clustering.choosing.learning import learning_job
from commensura.clustering.choosing.suggesting import shortlist_job
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.explaining.outcome import explained_job
from commensura.clustering.explaining.quality import quality_job
from commensura.clustering.explaining.rules import rules_job
from commensura.clustering.exporting.typing_search import typing_job
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.source import Source
from commensura.clustering.robustness.controls import controls_job
from commensura.clustering.robustness.firmness import firmness_job
from commensura.clustering.robustness.groups import groups_job
from commensura.clustering.robustness.holding import SCREENING, holding_job
from commensura.clustering.robustness.noise import survivors_job
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.options import Reading
from commensura.page_state.views.opening import clarity

ROWS = 5500  # past the samples that silhouettes and a quick "holds to" take

FIGURES = {
    "holds to": lambda study, now: holding_job(study, now.recipe, (), SCREENING).result(),
    "firmness": lambda study, now: firmness_job(study, now, Ranges(draws=10)).result().jaccard,
    "resampling": lambda study, now: survivors_job(study, now).result(),
    "natural groups": lambda study, now: groups_job(study, now).result(),
    "controls": lambda study, now: controls_job(study, now, 1).result(),
    "silhouettes": lambda study, now: quality_job(study, now).result().overall,
    "ladder": lambda study, now: ladder_job(study, now).result(),
    "gap": lambda study, now: gaps_job(study, now).result(),
    "held out": lambda study, now: explained_job(
        study, study.segment(now.recipe.directed_at("bought"))
    ).result(),
    "learned": lambda study, now: learning_job(study, now.recipe, "bought").result(),
    "suggestions": lambda study, now: shortlist_job(study, now.recipe, "bought").result(),
    "rules": lambda study, now: rules_job(study, now).result(),
    "typing tool": lambda study, now: typing_job(study, now).result(),
    "names": lambda study, now: segment_names(
        study, Analysis(recipe=now.recipe, baseline=now.recipe), now
    ),
    "first view": lambda study, now: clarity(now, np.eye(3, 2)),
}


@pytest.fixture(scope="module", params=["", "w"])
def both_orders(request):
    """Ratings, so that many rows are alike in the distance and differ only in their outcome."""
    luck = np.random.default_rng(0)
    values = luck.binomial([4, 6, 9], [0.3, 0.6, 0.45], (ROWS, 3))
    frame = pd.DataFrame(values, columns=list("abc")).assign(
        bought=(luck.random(ROWS) < values[:, 0] / 5).astype(int), w=luck.integers(1, 4, ROWS)
    )
    reading, pairs = Reading(case_weight=request.param), []
    for each in (frame, frame.sample(frac=1, random_state=0)):
        study = Source(each.to_csv(index=False).encode(), "ratings.csv", reading).study(reading)
        pairs.append((study, study.segment(study.default_recipe(list("abc")).but(k=3))))
    return pairs


def leaves(value):
    if isinstance(value, Column):
        return [value.name]
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.items())
    elif isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [leaf for part in value for leaf in leaves(part)]
    return [value]


def roughly(leaf):
    """Sums in another order differ in their last bits."""
    return pytest.approx(leaf, nan_ok=True) if isinstance(leaf, float) else leaf


@pytest.mark.parametrize("name", FIGURES)
def test_a_shuffle_changes_no_figure(both_orders, name):
    first, second = (leaves(FIGURES[name](*pair)) for pair in both_orders)
    assert first
    assert second == list(map(roughly, first))
