"""What a room can answer to a lesson's question, and which answer is right."""

from collections.abc import Mapping
from dataclasses import dataclass

# Agreement with known groups, from which a result counts as having found them.
FOUND_FROM = 0.8


@dataclass(frozen=True)
class Choices:
    options: tuple[str, ...] = ()
    right: int | None = None  # its place among the options. A matter of opinion has none.


NO_CHOICES = Choices()


def opinion(*options: str) -> Choices:
    return Choices(options)


def one_of(claims: Mapping[str, bool]) -> Choices:
    """Each option with whether it is true. Exactly one must be."""
    (right,) = (at for at, is_true in enumerate(claims.values()) if is_true)
    return Choices(tuple(claims), right)


def among(answer: str, *options: str) -> Choices:
    return Choices(options, options.index(answer))


def yes_or_no(is_yes: bool, yes: str = "Yes", no: str = "No") -> Choices:
    return one_of({yes: is_yes, no: not is_yes})


def found(agreement: float, yes: str = "Yes", no: str = "No") -> Choices:
    """For a question of whether known groups are recovered."""
    return yes_or_no(agreement >= FOUND_FROM, yes, no)


def how_many(moved: int, rows: int) -> Choices:
    """For a question of how many change segment."""
    return one_of(
        {"None": moved == 0, "A few": 0 < moved < rows / 4, "A quarter or more": moved >= rows / 4}
    )
