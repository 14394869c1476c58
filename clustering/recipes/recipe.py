"""Every choice that decides the segments."""

from collections.abc import Sequence
from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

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
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.scaling.scalers import check_scaler
from commensura.clustering.tables.reading.options import Reading

MOST_NAMINGS = 50

Outliers = Literal["keep", "cap", "exclude"]


class Dormant(Frozen):
    """A variable's settings that its column cannot have, as it is read for now."""

    on: bool = False
    log: bool = False
    outliers: Outliers = "keep"
    unit: str = ""


class Variable(Frozen):
    column: str
    on: bool = False
    weight: float = 1.0
    log: bool = False
    outliers: Outliers = "keep"
    unit: str = ""  # variables with the same one share a scale
    dormant: Dormant | None = Field(default=None, exclude_if=not_)

    @field_validator("weight")
    @classmethod
    def _is_positive(cls, weight: float) -> float:
        if not LIGHTEST <= weight <= HEAVIEST:
            raise InputError(
                f"A weight must be a positive number, from {LIGHTEST:g} to {HEAVIEST:g}. "
                "To leave a variable out, switch it off."
            )
        return weight

    def awake(self) -> Self:
        """Without its dormant settings."""
        return self.model_copy(update={"dormant": None}) if self.dormant else self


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
    scaler: str = "zscore"
    method: str = "kmeans"
    k: int = 4
    seed: int = 0
    target: str = Field(default="", exclude_if=not_)  # the outcome, for a directed method
    aside: tuple[Aside, ...] = Field(default=(), exclude_if=not_)  # these count towards k
    displaced: Displaced | None = Field(default=None, exclude_if=not_)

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
            raise InputError("A tree needs an outcome. Name its column with --target.")
        if self.is_directed and self.variable(self.target).on:
            raise InputError(f"{self.target} is the outcome, so it cannot also be a variable.")
        if self.seed < 0:
            raise InputError("The seed must be a whole number, zero or more.")
        if not self.in_use:
            raise InputError("At least one variable must stay on, or there is no distance.")
        if len({variable.column for variable in self.variables}) < len(self.variables):
            raise InputError("The recipe lists a column twice. Remove one of the two.")
        return self

    @property
    def in_use(self) -> tuple[Variable, ...]:
        return tuple(variable for variable in self.variables if variable.on)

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
        """With some weights multiplied, as far as a weight can go."""
        weights = (each.weight * factors.get(each.column, 1.0) for each in self.variables)
        variables = (
            each.model_copy(update={"weight": min(max(weight, LIGHTEST), HEAVIEST)})
            for each, weight in zip(self.variables, weights, strict=True)
        )
        return self.model_copy(update={"variables": tuple(variables)})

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
        return essentials.model_copy(
            update={"variables": tuple(variables), "k": 1 + len(self.aside)}
        )


Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Names(Frozen):
    """The user's names, kept with the segments that they were given to.

    Numbers follow the baseline and can swap in a drag. A name must follow its customers.
    """

    recipe: Recipe
    names: tuple[Name, ...] = Field(max_length=MOST_SEGMENTS)  # largest segment first; "" for none

    def with_name(self, group: int, name: str) -> Self:
        names = dict(enumerate(self.names)) | {group: name}
        count = max(self.recipe.k, len(self.names))
        return self.but(names=tuple(names.get(at, "") for at in range(count)))


class Naming(Names):
    """The first names given, and those given later to segments that showed none of them."""

    later: tuple[Names, ...] = Field(default=(), max_length=MOST_NAMINGS - 1, exclude_if=not_)


class Analysis(Frozen):
    """What is kept of an analysis, so that every interface numbers its segments alike."""

    reading: Reading = Reading()
    recipe: Recipe
    baseline: Recipe
    # The baseline's segment numbers, largest segment first. Empty means 1, 2, 3 and so on.
    numbers: tuple[int, ...] = ()
    naming: Naming | None = None
    reference: str = Field(default="", exclude_if=not_)  # what exchange rates are quoted in
    ranges: Ranges = Field(
        default=Ranges(),
        validation_alias="latitude",
        serialization_alias="latitude",
        exclude_if=lambda each: each == Ranges(),
    )

    @field_validator("numbers")
    @classmethod
    def _are_segment_numbers(cls, numbers: tuple[int, ...]) -> tuple[int, ...]:
        if len(set(numbers) & set(range(1, MOST_SEGMENTS + 1))) < len(numbers):
            raise InputError(f"Segment numbers must be different, from 1 to {MOST_SEGMENTS}.")
        return numbers

    @property
    def namings(self) -> tuple[Names, ...]:
        """Oldest first."""
        if not self.naming:
            return ()
        return Names(recipe=self.naming.recipe, names=self.naming.names), *self.naming.later

    def with_namings(self, namings: Sequence[Names]) -> Self:
        if not namings:
            return self.but(naming=None)
        first, *later = namings
        return self.but(naming=Naming(recipe=first.recipe, names=first.names, later=tuple(later)))
