"""A checked formula: a tree of the few operations that NumPy and every database do alike."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from commensura.clustering.base.errors import InputError

Span = tuple[int, int]  # from the first character to just past the last
# A bare NULL has the type "gap" until it stands beside something else.
Type = Literal["number", "date", "condition", "text", "gap"]
# Days since 1970 of 0001-01-01 and 10000-01-01.
FIRST_DAY, END_OF_DAYS = -719_162, 2_932_897
# A smaller result counts as 0, as PostgreSQL would stop at one that underflows.
SMALLEST_NUMBER = 1e-100


class FormulaError(InputError):
    """A mistake, and where it is in the formula."""

    def __init__(self, problem: str, span: Span, formula: str = "", subject: str = "") -> None:
        super().__init__(f"{subject}: {problem}" if subject else problem)
        self.problem, self.span, self.formula = problem, span, formula


@dataclass(frozen=True)
class Term:
    operation: str
    type: Type
    parts: tuple["Term", ...] = ()
    # A constant's value, a column's name, the levels that are sought or scored, or ROUND's factor.
    value: float | str | tuple[str, ...] | None = None
    unit: str = ""
    levels: tuple[str, ...] = ()  # those of text that are known
    is_ordered: bool = False
    is_exact: bool = False  # case and spacing make another level
    span: Span = field(default=(0, 0), compare=False)

    @cached_property
    def size(self) -> int:
        """The operations that it takes, with a shared part counted at each use."""
        return 1 + sum(part.size for part in self.parts)

    @cached_property
    def columns(self) -> frozenset[str]:
        if self.operation == "column":
            return frozenset([str(self.value)])
        return frozenset().union(*(part.columns for part in self.parts))

    @property
    def number(self) -> float | None:
        """If it is a constant number, date or truth."""
        return (
            self.value if self.operation == "constant" and isinstance(self.value, float) else None
        )

    @property
    def sought(self) -> tuple[str, ...]:
        assert isinstance(self.value, tuple)
        return self.value
