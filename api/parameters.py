"""A Segmenter's parameters, checked and made into a study and an analysis."""

import json
import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, Field

from commensura.api.data import Data
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.wording import listed
from commensura.clustering.explaining.response_style import ResponseStyle, styled_analysis
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.operations import typed_weight
from commensura.clustering.recipes.recipe_file import parse_recipe
from commensura.clustering.results.choices import Choices
from commensura.clustering.results.study import Study
from commensura.clustering.tables.reading.files import bytes_of
from commensura.clustering.tables.reading.options import Role

Value = TypeVar("Value")


def _as_list(given: object) -> object:
    return [given] if isinstance(given, str) else given


def _as_dict(given: object) -> object:
    return given.to_dict() if isinstance(given, pd.Series) else given


def _as_seed(given: object) -> object:
    return given.randint(2**31 - 1) if isinstance(given, np.random.RandomState) else given


def _as_analysis(given: object) -> object:
    if isinstance(given, str | os.PathLike):
        return parse_recipe(bytes_of(Path(given).expanduser()))
    if isinstance(given, dict):
        return parse_recipe(json.dumps(given, default=str))
    raise InputError("recipe takes the path of a recipe file, or its content as a dict.")


Label = Annotated[str, BeforeValidator(str)]
Labels = Annotated[tuple[Label, ...], BeforeValidator(_as_list)]
Mapped = Annotated[dict[Label, Value], BeforeValidator(_as_dict)]


class Parameters(Frozen):
    """Those that were given. The rest stay as the recipe has them."""

    n_clusters: int | None = None
    scaler: str | None = None
    method: str | None = None
    columns: Labels = Field(default=(), min_length=1)
    weights: Mapped[Annotated[float, BeforeValidator(typed_weight)]] = Field(default_factory=dict)
    recipe: Annotated[Analysis | None, BeforeValidator(_as_analysis)] = None
    random_state: Annotated[int | None, BeforeValidator(_as_seed)] = None
    groups: Mapped[Labels] = Field(default_factory=dict)
    centre: Labels = ()
    scales: Mapped[Labels] = Field(default_factory=dict)
    find_scales: bool = False
    log: Labels = ()
    outliers: Mapped[str] = Field(default_factory=dict)
    same_unit: tuple[tuple[Label, ...], ...] = ()
    target: Label | None = None
    derive: Mapped[str] = Field(default_factory=dict)
    where: Labels = ()
    case_weight: Label | None = None
    outcome: Label | None = None
    value: Label | None = None
    learn_weights: bool = False
    examples: tuple[tuple[Any, ...], ...] = ()
    reading: Mapped[Any] = Field(default_factory=dict)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        return cls.checked({name: each for name, each in given.items() if each is not None})

    def study_and_analysis(self, data: Data, roles: Mapping[str, Role]) -> tuple[Study, Analysis]:
        """`roles` are those that the data came with, which a recipe overrules."""
        reading = self.recipe.reading if self.recipe else data.reading({"role": roles})
        for name, formula in self.derive.items():
            reading = reading.with_derived(name, formula)
        for condition in self.where:
            reading = reading.with_filter(condition)
        if self.case_weight is not None:
            reading = reading.but(case_weight=data.name_of(self.case_weight))
        table = data.table_as_asked(self.reading, reading)
        if data.is_array and table.rows == 1:
            raise InputError("The array has only one sample. Segments need at least two rows.")
        choices = self._choices(data)
        if data.is_array and not self.recipe:
            # An array has no names to tell an ID by, and whoever made it chose its columns.
            measures = {each.name: True for each in table.columns if each.varies}
            measures.pop(table.reading.case_weight, None)
            choices = replace(choices, switches=measures | dict(choices.switches))
        style = ResponseStyle(self.scales, self.find_scales, self.centre)
        study, analysis = styled_analysis(table, self.recipe, choices, style)
        if idle := choices.idle_in(analysis.recipe):
            text = f"Not in use, so not treated: {listed(idle)}. Add to columns or weights."
            warnings.warn(text, stacklevel=3)
        return study, analysis

    def _choices(self, data: Data) -> Choices:
        name = data.name_of
        roles = self.reading.get("role", {})
        return Choices(
            use=list(map(name, self.columns)),
            switches={name(label): role == "cluster" for label, role in roles.items()},
            weights={name(label): weight for label, weight in self.weights.items()},
            groups={name(group): list(map(name, each)) for group, each in self.groups.items()},
            log=list(map(name, self.log)),
            outliers={name(label): how for label, how in self.outliers.items()},
            same_unit=[list(map(name, labels)) for labels in self.same_unit],
            scaler=self.scaler,
            method=self.method,
            target=self.target and name(self.target),
            outcome=self.outcome and name(self.outcome),
            value=self.value and name(self.value),
            k=self.n_clusters,
            seed=self.random_state,
        )
