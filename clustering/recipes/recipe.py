"""Every choice that decides the segments."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import not_
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    Field,
    SerializationInfo,
    field_serializer,
    field_validator,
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
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.scaling.scalers import check_scaler
from commensura.clustering.tables.reading.options import Reading

MOST_NAMINGS = 50
MOST_CANDIDATES = 40
LONGEST_REMARK = 400
LONGEST_TITLE = 120
LONGEST_WORDS = 2000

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
Remark = Annotated[str, Field(max_length=LONGEST_REMARK)]
# What a user can type about a segment.
Typed = Literal["names", "descriptions", "actions"]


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
            weight = min(max(each.weight * factors.get(name, 1.0), LIGHTEST), HEAVIEST)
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
        return essentials.model_copy(
            update={"variables": tuple(variables), "groups": (), "k": 1 + len(self.aside)}
        )


class Names(Frozen):
    """The user's names, kept with the segments that they were given to.

    Numbers follow the baseline and can swap in a drag. A name must follow its customers.
    """

    recipe: Recipe
    names: tuple[Name, ...] = Field(max_length=MOST_SEGMENTS)  # largest segment first; "" for none
    descriptions: tuple[Remark, ...] = Field(default=(), max_length=MOST_SEGMENTS, exclude_if=not_)
    actions: tuple[Remark, ...] = Field(default=(), max_length=MOST_SEGMENTS, exclude_if=not_)

    @property
    def typed(self) -> dict[Typed, tuple[str, ...]]:
        return {part: getattr(self, part) for part in get_args(Typed)}

    def with_name(self, group: int, text: str, part: Typed = "names") -> Self:
        texts = dict(enumerate(self.typed[part])) | {group: text}
        count = max(self.recipe.k, len(self.typed[part]))
        return self.but(**{part: tuple(texts.get(at, "") for at in range(count))})

    def moved(self, recipe: Recipe, groups: Mapping[int, int]) -> Self:
        """For another recipe, in which each of these segments has its place in `groups`."""

        def placed(texts: tuple[str, ...]) -> tuple[str, ...]:
            given = {groups[at]: text for at, text in enumerate(texts) if at in groups}
            return tuple(given.get(group, "") for group in range(recipe.k)) if texts else ()

        return self.but(recipe=recipe, **{part: placed(each) for part, each in self.typed.items()})


class Naming(Names):
    """The first names given, and those given later to segments that showed none of them."""

    later: tuple[Names, ...] = Field(default=(), max_length=MOST_NAMINGS - 1, exclude_if=not_)


class Claim(Frozen):
    """How much of the outcome learned weights explained, on rows that their search never saw."""

    about: str  # a digest of the recipe and the outcome's values. It holds for no others.
    explained: float


class Candidate(Frozen):
    """A recipe on the shelf.

    The shelf travels with every drag, so the recipe is held as JSON text, which is parsed once.
    """

    name: Name = Field(min_length=1)
    text: str = Field(validation_alias="recipe", serialization_alias="recipe")
    suggested: bool = Field(default=False, exclude_if=not_)  # so the next suggestions replace it
    learned: Claim | None = Field(default=None, exclude_if=not_)

    @classmethod
    def of(cls, name: str, recipe: Recipe, **more: object) -> Self:
        return cls.checked({"name": name, "recipe": recipe, **more})

    @property
    def recipe(self) -> Recipe:
        return _recipe_in(self.text)

    @field_validator("text", mode="before")
    @classmethod
    def _as_text(cls, given: object) -> str:
        if not isinstance(given, str):
            return Recipe.checked(given).model_dump_json(exclude_defaults=True)
        _recipe_in(given)
        return given

    @field_serializer("text")
    def _spelt_out_in_a_file(self, text: str, info: SerializationInfo) -> Any:
        return json.loads(text) if info.context == "file" else text


@lru_cache(maxsize=256)
def _recipe_in(text: str) -> Recipe:
    return Recipe.model_validate_json(text)


class Analysis(Frozen):
    """What is kept of an analysis, so that every interface numbers its segments alike."""

    reading: Reading = Reading()
    recipe: Recipe
    baseline: Recipe
    # The baseline's segment numbers, largest segment first. Empty means 1, 2, 3 and so on.
    numbers: tuple[int, ...] = ()
    naming: Naming | None = None
    reference: str = Field(default="", exclude_if=not_)  # what exchange rates are quoted in
    # What the segments should tell apart, and a column that adds up. Neither decides them.
    outcome: str = Field(default="", exclude_if=not_)
    value: str = Field(default="", exclude_if=not_)
    learned: Claim | None = Field(default=None, exclude_if=not_)
    # The user's own opening for the report and the deck.
    title: str = Field(default="", max_length=LONGEST_TITLE, exclude_if=not_)
    words: str = Field(default="", max_length=LONGEST_WORDS, exclude_if=not_)
    # The variables of the recipe, and of the baseline, that gave way to the outcome.
    displaced: tuple[tuple[str, ...], tuple[str, ...]] = Field(
        default=((), ()), exclude_if=lambda each: not any(each)
    )
    ranges: Ranges = Field(
        default=Ranges(),
        validation_alias="latitude",
        serialization_alias="latitude",
        exclude_if=lambda each: each == Ranges(),
    )
    shelf: tuple[Candidate, ...] = Field(default=(), max_length=MOST_CANDIDATES, exclude_if=not_)

    @field_validator("shelf")
    @classmethod
    def _are_named_apart(cls, shelf: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
        if len({each.name for each in shelf}) < len(shelf):
            raise InputError("Another on the shelf has that name. Choose a different one.")
        return shelf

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
        return Names(recipe=self.naming.recipe, **self.naming.typed), *self.naming.later

    def with_namings(self, namings: Sequence[Names]) -> Self:
        if not namings:
            return self.but(naming=None)
        first, *later = namings
        return self.but(naming=Naming(recipe=first.recipe, later=tuple(later), **first.typed))
