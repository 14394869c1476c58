"""Every choice that decides the segments."""

import math
from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    model_validator,
)

from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.limits import (
    HEAVIEST,
    LIGHTEST,
    LONGEST_NAME,
    MOST_SEGMENTS,
    MOST_SET_ASIDE,
)
from commensura.clustering.methods import METHODS
from commensura.clustering.scaling.scalers import check_scaler

Outliers = Literal["keep", "cap", "exclude"]


def check_weight(weight: float) -> float:
    if not LIGHTEST <= weight <= HEAVIEST:
        raise InputError(
            f"A weight must be a positive number, from {LIGHTEST:g} to {HEAVIEST:g}. "
            "To leave a variable out, switch it off."
        )
    return weight


Weight = Annotated[float, AfterValidator(check_weight)]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Dormant(Frozen):
    """A variable's settings that its column cannot have, as it is read for now."""

    on: bool = False
    log: bool = False
    outliers: Outliers = "keep"
    unit: str = ""


class Variable(Frozen):
    column: str
    on: bool = False
    weight: Weight = 1.0
    log: bool = False
    outliers: Outliers = "keep"
    unit: str = ""  # variables with the same one share a scale
    dormant: Dormant | None = Field(default=None, exclude_if=not_)
    # The variables that gave way to this new column, and come back if it is removed.
    replaces: tuple[str, ...] = Field(default=(), exclude_if=not_)

    def awake(self) -> Self:
        """Without what is kept only for a reversal."""
        if not (self.dormant or self.replaces):
            return self
        return self.model_copy(update={"dormant": None, "replaces": ()})


class Group(Frozen):
    """Variables under one weight. At ×1 they count together as much as one variable does."""

    name: Name = Field(min_length=1)
    members: tuple[str, ...] = Field(min_length=1)
    weight: Weight = 1.0
    # Each answer is taken less the respondent's mean over the members in use.
    centred: bool = Field(default=False, exclude_if=not_)


class Aside(Frozen):
    """A segment that is kept as it was found, while the rest are clustered afresh."""

    recipe: "Recipe"  # that found it, after the segments set aside before it
    group: int = Field(ge=0)  # its place there, from the largest
    # How far k rose when it was set aside.
    added: int = Field(default=1, ge=-MOST_SEGMENTS, le=1, exclude_if=lambda added: added == 1)


class Displaced(Frozen):
    """What gave way to a tree, and comes back after it."""

    on: bool = False  # the outcome was a variable
    segments: int = Field(default=0, ge=0)  # how far k fell without it


class Recipe(Frozen):
    variables: tuple[Variable, ...]  # a column that is not listed is off
    groups: tuple[Group, ...] = Field(default=(), exclude_if=not_)
    scaler: str = "zscore"
    method: str = "kmeans"
    k: int = 4
    seed: int = 0
    target: str = Field(default="", exclude_if=not_)  # the outcome, for a directed method
    aside: tuple[Aside, ...] = Field(default=(), exclude_if=not_)  # these count towards k
    displaced: Displaced | None = Field(default=None, exclude_if=not_)
    # Segments of equal size are placed by their first rows, and not by their centres.
    equals_by_row: bool = Field(default=False, exclude_if=not_)

    @model_validator(mode="after")
    def _can_be_followed(self) -> Self:
        check_scaler(self.scaler)
        check_known("method", self.method, METHODS)
        if not 1 <= self.k <= MOST_SEGMENTS:
            raise InputError(f"The number of segments must be from 1 to {MOST_SEGMENTS}.")
        if len(self.aside) > MOST_SET_ASIDE or any(each.recipe.aside for each in self.aside):
            raise InputError(f"At most {MOST_SET_ASIDE} segments can be set aside. Bring one back.")
        if self.k <= len(self.aside):
            raise InputError(
                "The segments set aside leave none for the rest. Bring one back first."
            )
        if self.is_directed and not self.target:
            raise InputError("A tree needs an outcome. Name its column as the target.")
        if self.is_directed and self.variable(self.target).on:
            raise InputError(f"{self.target} is the outcome, so it cannot also be a variable.")
        if self.seed < 0:
            raise InputError("The seed must be a whole number, zero or more.")
        if not self.in_use:
            raise InputError("At least one variable must stay on, or there is no distance.")
        if len({variable.column for variable in self.variables}) < len(self.variables):
            raise InputError("The recipe lists a column twice. Remove one of the two.")
        return self

    @model_validator(mode="after")
    def _groups_stand_apart(self) -> Self:
        members = [column for group in self.groups for column in group.members]
        if len(set(members)) < len(members):
            raise InputError("A variable can be in one group only.")
        columns = {*members, *(variable.column for variable in self.variables)}
        names = [group.name for group in self.groups]
        if taken := [name for name in names if name in columns or names.count(name) > 1]:
            raise InputError(f"A column or group is already called {taken[0]}. Use another name.")
        return self

    @property
    def in_use(self) -> tuple[Variable, ...]:
        return tuple(variable for variable in self.variables if variable.on)

    @property
    def sliders(self) -> dict[str, tuple[str, ...]]:
        """The columns in use, under each group and each variable that is in no group."""
        owner = {column: group.name for group in self.groups for column in group.members}
        sliders: dict[str, tuple[str, ...]] = {}
        for variable in self.in_use:
            name = owner.get(variable.column, variable.column)
            sliders[name] = (*sliders.get(name, ()), variable.column)
        return sliders

    @property
    def weights(self) -> dict[str, float]:
        """What each variable in use is multiplied by, its group's part included."""
        weights = {variable.column: variable.weight for variable in self.in_use}
        for group in self.groups:
            on = [column for column in group.members if column in weights]
            for column in on:
                weights[column] *= group.weight / math.sqrt(len(on))
        return weights

    def group(self, name: str) -> Group | None:
        return next((group for group in self.groups if group.name == name), None)

    def columns_of(self, name: str) -> tuple[str, ...]:
        """A group's members, on or off, or else the column itself."""
        return group.members if (group := self.group(name)) else (name,)

    def weight_of(self, name: str) -> float:
        """A group's or a variable's own, as its slider shows it."""
        return (self.group(name) or self.variable(name)).weight

    @property
    def outcome(self) -> str:
        """The target, while the method aims at it."""
        return self.target if self.is_directed else ""

    @property
    def is_directed(self) -> bool:
        return METHODS[self.method].is_directed

    def directed_at(self, target: str) -> Self:
        if [each.column for each in self.in_use] == [target]:
            raise InputError(
                f"A tree needs a variable besides its outcome, {target}. Switch one on."
            )
        if target == self.outcome:
            return self
        displaced = Displaced(on=True) if self.variable(target).on else None
        without = self.with_variable(target, on=False)
        return without.but(method="tree", target=target, displaced=displaced)

    def variable(self, column: str) -> Variable:
        listed_here = (variable for variable in self.variables if variable.column == column)
        return next(listed_here, None) or Variable(column=column)

    def with_variable(self, column: str, **changes: Any) -> Self:
        variables = {variable.column: variable for variable in self.variables}
        variables[column] = self.variable(column).but(**changes)
        return self.but(variables=tuple(variables.values()))

    def times(self, factors: dict[str, float]) -> Self:
        """With some variables' or groups' weights multiplied, as far as a weight can go."""

        def scaled(each: Variable | Group, name: str) -> Variable | Group:
            if name not in factors:
                return each
            weight = min(max(each.weight * factors[name], LIGHTEST), HEAVIEST)
            return each.model_copy(update={"weight": weight})

        variables = tuple(scaled(each, each.column) for each in self.variables)
        groups = tuple(scaled(each, each.name) for each in self.groups)
        return self.model_copy(update={"variables": variables, "groups": groups})

    def essentials(self) -> Self:
        """Without what cannot change the segments, so that equal recipes share a cached answer."""
        ordered = sorted(self.in_use, key=lambda variable: variable.column)
        variables = tuple(each.awake() for each in ordered)
        return self.model_copy(
            update={"variables": variables, "target": self.outcome, "displaced": None}
        )

    def geometry(self) -> Self:
        """Only what the Space depends on. Moving a weight, or k, leaves it the same."""
        essentials = self.essentials()
        variables = (each.model_copy(update={"weight": 1.0}) for each in essentials.variables)
        centred = tuple(g.model_copy(update={"weight": 1.0}) for g in self.groups if g.centred)
        return essentials.model_copy(
            update={"variables": tuple(variables), "groups": centred, "k": 1 + len(self.aside)}
        )
