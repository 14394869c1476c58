"""A result's segments and variables, as dataframes."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import Any, cast, get_args

import pandas as pd

from commensura.api.fitted import Saved, WithRows
from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.explaining.description import profile_in
from commensura.clustering.explaining.names import segment_names
from commensura.clustering.explaining.profile_table import Row, Shows
from commensura.clustering.explaining.profiles import profiles_job
from commensura.clustering.explaining.result_notes import purpose_figures, shares_with_groups
from commensura.clustering.models.model import Model
from commensura.clustering.results.aims import yes_among
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.tables.column import GAP_LABEL
from commensura.clustering.tables.reading.layout import unused_name


def names_of(fitted: WithRows | Saved) -> dict[int, str]:
    if isinstance(fitted, Saved):
        return fitted.model.names
    return segment_names(fitted.study, fitted.analysis, fitted.now)


def profile_of(fitted: WithRows | Saved, show: str = "means") -> pd.DataFrame:
    check_known("profile", show, dict.fromkeys((*get_args(Shows), "differences")))
    means: Mapping[str, Mapping[int, float]]
    purpose: dict[str, Any] = {}
    words: dict[str, dict[int, str]] = {}
    if isinstance(fitted, Saved):
        if show != "means":
            raise InputError("A saved model keeps only its means. Fit it again for the rest.")
        sizes = {each.number: each.size for each in fitted.model.segments}
        shares = fitted.model.shares
        means = _saved_means(fitted.model, sizes)
    else:
        study, analysis, now = fitted.study, fitted.analysis, fitted.now
        sizes, rows = now.sizes, profile_in(study, analysis, profiles_job(study, now).result())
        means = {_title(row.column, row.level): _figures(row, show) for row in rows}
        shares = now.weighted_shares
        purpose = purpose_figures(study, analysis, now)
        words["description"] = study.given_names(analysis, now, "descriptions")
        words["action"] = study.given_names(analysis, now, "actions")
    own: dict[str, Any] = {"name": names_of(fitted), "size": sizes, "share": shares}
    own |= {title: typed for title, typed in words.items() if typed}
    if "value" in purpose:
        own["value_share"] = purpose["value"]["shares"]
    if "outcome" in purpose:
        own["outcome_mean"] = purpose["outcome"]["means"]
    columns = {unused_name(title, set(means)): values for title, values in own.items()}
    return pd.DataFrame({**columns, **means}, index=pd.Index(list(sizes), name="segment"))


def _title(column: str, level: str | None) -> str:
    return column if level is None else f"{column}: {level}"


def _figures(row: Row, show: str) -> dict[int, float]:
    if show == "differences":
        return {number: row.marks.get(number, 0) if row.is_tested else math.nan for number in row.z}
    figures = {number: row.figure(cast(Shows, show), number) for number in row.z}
    return {number: math.nan if each is None else each for number, each in figures.items()}


def _saved_means(model: Model, sizes: dict[int, int]) -> dict[str, dict[int, float]]:
    """With one level of each two, as the profile has."""
    means: dict[str, dict[int, float]] = {}
    for column, averages in groupby(model.averages, lambda each: each.column):
        by_level = {each.level: dict(each.means) for each in averages}
        counts = {
            level: round(sum(share * sizes[number] for number, share in shares.items()))
            for level, shares in by_level.items()
            if level and level != GAP_LABEL
        }
        if len(counts) == 2:
            del by_level[next(each for each in counts if each != yes_among(counts))]
        means |= {_title(column, level): each for level, each in by_level.items()}
    return means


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
