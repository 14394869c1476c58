"""What is kept beside the recipe: the baseline, names, aims and the shelf."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import not_
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    Field,
    SerializationInfo,
    field_serializer,
    field_validator,
)

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.limits import (
    MOST_SEGMENTS,
)
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.recipes.recipe import Name, Recipe
from commensura.clustering.tables.reading.options import Reading

MOST_NAMINGS = 50
MOST_CANDIDATES = 40
LONGEST_REMARK = 400
LONGEST_TITLE = 120
LONGEST_WORDS = 2000

Remark = Annotated[str, Field(max_length=LONGEST_REMARK)]
# What a user can type about a segment.
Typed = Literal["names", "descriptions", "actions"]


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
