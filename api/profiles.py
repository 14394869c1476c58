"""A result's segments and variables, as dataframes."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from commensura.api.fitted import Saved, WithRows
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.explaining.profiles import profiles_job
from commensura.clustering.explaining.result_notes import purpose_figures, shares_with_groups
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.tables.reading.layout import unused_name


def names_of(fitted: WithRows | Saved) -> dict[int, str]:
    if isinstance(fitted, Saved):
        return fitted.model.names
    return segment_names(fitted.study, fitted.analysis, fitted.now)


def profile_of(fitted: WithRows | Saved) -> pd.DataFrame:
    means: Mapping[str, Mapping[int, float]]
    purpose: dict[str, Any] = {}
    if isinstance(fitted, Saved):
        sizes = {each.number: each.size for each in fitted.model.segments}
        means = {
            each.column if each.level is None else f"{each.column}: {each.level}": dict(each.means)
            for each in fitted.model.averages
        }
    else:
        sizes, traits = fitted.now.sizes, profiles_job(fitted.study, fitted.now).result()
        means = {trait.title: trait.means for trait in traits}
        purpose = purpose_figures(fitted.study, fitted.analysis, fitted.now)
    total = sum(sizes.values())
    shares = {number: size / total for number, size in sizes.items()}
    own: dict[str, Any] = {"name": names_of(fitted), "size": sizes, "share": shares}
    if "value" in purpose:
        own["value_share"] = purpose["value"]["shares"]
    if "outcome" in purpose:
        own["outcome_mean"] = purpose["outcome"]["means"]
    columns = {unused_name(title, set(means)): values for title, values in own.items()}
    return pd.DataFrame({**columns, **means}, index=pd.Index(list(sizes), name="segment"))


def variables_of(result: Segmentation) -> pd.DataFrame:
    shares = shares_with_groups(result)
    owners = {column: group.name for group in result.recipe.groups for column in group.members}
    return pd.DataFrame(
        {
            "weight": map(result.recipe.weight_of, shares),
            "share": shares.values(),
            "group": pd.array(list(map(owners.get, shares)), "str"),
        },
        index=pd.Index(list(shares), name="variable"),
    )
