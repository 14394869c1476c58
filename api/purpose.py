"""An outcome's and a value's figures, and weights that come from an outcome or from examples."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from commensura.api.fitted import WithRows
from commensura.api.parameters import Parameters
from commensura.clustering.base.errors import InputError
from commensura.clustering.choosing.examples import Agreed, Judgement, agreeing_job
from commensura.clustering.choosing.learned import with_learned_weights
from commensura.clustering.explaining.purpose import outcome_means, value_figures
from commensura.clustering.recipes.operations import reweighted
from commensura.clustering.recipes.recipe import Recipe
from commensura.clustering.results.aims import can_be_outcome, outcome_of
from commensura.clustering.results.study import Study


def purpose_of(fitted: WithRows) -> pd.DataFrame:
    now, value, outcome = fitted.now, fitted.analysis.value, outcome_of(fitted.analysis)
    if not (value or outcome):
        raise InputError("purpose() needs an outcome or a value. Give one, and fit again.")
    columns: dict[str, Any] = {"share": now.weighted_shares}
    if value:
        worth = value_figures(now, value)
        columns |= {"value_total": worth.totals, "value_share": worth.shares}
    if outcome and can_be_outcome(fitted.study.table[outcome]):
        found = outcome_means(now, outcome)
        columns |= {
            "outcome_mean": found.means,
            "outcome_low": {number: low for number, (low, _) in found.intervals.items()},
            "outcome_high": {number: high for number, (_, high) in found.intervals.items()},
            "outcome_index": {number: found.index(number) for number in found.means},
        }
    return pd.DataFrame(columns, index=pd.Index(list(now.sizes), name="segment"), dtype=float)


def learning_of(fitted: WithRows) -> pd.DataFrame:
    if not fitted.search:
        raise InputError("learning() needs a model that was fitted with learn_weights=True.")
    return pd.DataFrame({"explained": fitted.search.shares}).rename_axis("segments")


def agreed_with(study: Study, recipe: Recipe, examples: Sequence[Sequence[object]]) -> Agreed:
    """Examples name rows by their place in the data as given, before any filter."""
    table = study.table
    row_at = table.spread(np.arange(table.rows), fill=-1)
    judgements = []
    for example in examples:
        given = Judgement.checked({"kind": next(iter(example), ""), "rows": example[1:]})
        if absent := [row for row in given.rows if not 0 <= row < len(row_at)]:
            raise InputError(f"An example names row {absent[0]}. Use 0 to {len(row_at) - 1:,}.")
        rows = row_at[list(given.rows)]
        if (rows < 0).any():
            raise InputError("A customer with no segment cannot be an example.")
        judgements.append(given.but(rows=rows.tolist()))
    return agreeing_job(study, recipe, tuple(judgements)).result()


def question_of(fitted: WithRows) -> tuple[int, int, int]:
    agreed = fitted.agreed or agreed_with(fitted.study, fitted.analysis.recipe, ())
    first, second, third = map(fitted.study.table.file_row, agreed.question)
    return first, second, third


def with_weights_found(fitted: WithRows, parameters: Parameters) -> WithRows:
    learns, examples = parameters.learn_weights, parameters.examples
    keeps_baseline = parameters.recipe is not None
    if learns and examples:
        raise InputError("Weights come from learn_weights or from examples. Give one of the two.")
    study, analysis = fitted.study, fitted.analysis
    if learns:
        analysis, search = with_learned_weights(study, analysis, keeps_baseline)
        return replace(fitted, analysis=analysis, search=search)
    if not examples:
        return fitted
    agreed = agreed_with(study, analysis.recipe, examples)
    recipe = reweighted(analysis.recipe, agreed.weights)
    baseline = analysis.baseline if keeps_baseline else recipe
    return replace(fitted, analysis=analysis.but(recipe=recipe, baseline=baseline), agreed=agreed)
