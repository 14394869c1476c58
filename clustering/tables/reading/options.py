"""The user's say in how a file is read. Whatever is None is worked out from the file."""

from typing import Any, Literal, Self

from pydantic import Field

from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.limits import LONGEST_NAME

Kind = Literal["numeric", "nominal", "ordinal", "hierarchy", "date", "text"]
Role = Literal["cluster", "profile", "id", "ignore"]
Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy"]

LONGEST_FORMULA = 10_000
LONGEST_REASON = 200
LONGEST_UNIT = 20
MOST_FORMULAS = 100
MOST_FILTERS = 50
MOST_CODES = 50
MOST_LEFT_OUT = 1000


def _is_unset(value: object) -> bool:
    return not value


def _is_meant(value: object) -> bool:
    return value == "meant"


class Derived(Frozen):
    """A new column, from the file's columns and earlier formulas."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    formula: str = Field(max_length=LONGEST_FORMULA)


class Filter(Frozen):
    """Keeps the rows where its condition is true."""

    condition: str = Field(max_length=LONGEST_FORMULA)
    # Why the other rows are left out.
    reason: str = Field(default="", max_length=LONGEST_REASON, exclude_if=_is_unset)


class CustomerById(Frozen):
    """Whoever has this ID, in any file."""

    column: str
    id: str = Field(min_length=1)


class CustomerByRow(Frozen):
    """One row of one file. The digest of its cells keeps it from being taken for another's."""

    row: int = Field(ge=1)
    digest: str


class ColumnReading(Frozen):
    column: str
    kind: Kind | None = None
    role: Role | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    # An ordinal's levels, lowest first. An empty list orders them by their spelling.
    order: tuple[str, ...] | None = None
    spellings: Literal["merge", "keep"] = "merge"
    # The lowest levels, while the user is still giving an order.
    order_so_far: tuple[str, ...] = Field(default=(), exclude_if=_is_unset)
    # "as-typed" reads no scale, code or list of options into them.
    cells: Literal["meant", "as-typed"] = Field(default="meant", exclude_if=_is_meant)
    label: str = Field(default="", max_length=LONGEST_NAME, exclude_if=_is_unset)
    unit: str | None = Field(default=None, max_length=LONGEST_UNIT, exclude_if=lambda u: u is None)
    # Codes that mean no answer.
    missing: tuple[str, ...] = Field(default=(), max_length=MOST_CODES, exclude_if=_is_unset)


class Reading(Frozen):
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = Field(default=None, pattern=r"^[\t !#-~]$")
    # Counted among the rows that are not empty. 0 means that there is no header.
    header_row: int | None = Field(default=None, ge=0)
    # Rows of units, totals and footnotes, and repeats of the header. "skip" needs proof.
    extra_rows: Literal["skip", "skip-doubtful", "keep"] = "skip"
    # "keep-codes" leaves such as -99 in a rating. "as-typed" takes nothing for a survey's.
    answers: Literal["meant", "keep-codes", "as-typed"] = Field(
        default="meant", exclude_if=_is_meant
    )
    columns: tuple[ColumnReading, ...] = ()
    derived: tuple[Derived, ...] = Field(default=(), max_length=MOST_FORMULAS, exclude_if=_is_unset)
    filters: tuple[Filter, ...] = Field(default=(), max_length=MOST_FILTERS, exclude_if=_is_unset)
    left_out: tuple[CustomerById | CustomerByRow, ...] = Field(
        default=(), max_length=MOST_LEFT_OUT, exclude_if=_is_unset
    )
    # Rows that repeat an earlier row apart from their ID.
    drop_repeats: bool = Field(default=False, exclude_if=_is_unset)
    # The column that says how many people each row stands for.
    case_weight: str = Field(default="", exclude_if=_is_unset)

    def of(self, column: str) -> ColumnReading:
        given = (each for each in self.columns if each.column == column)
        return next(given, None) or ColumnReading(column=column)

    def with_column(self, column: str, **changes: Any) -> Self:
        others = (each for each in self.columns if each.column != column)
        return self.but(columns=(*others, self.of(column).but(**changes)))

    def with_derived(self, name: str, formula: str) -> Self:
        """A formula of that name keeps its place, so later ones can still use it."""
        formulas = {each.name: each for each in self.derived}
        formulas[name] = Derived.checked({"name": name, "formula": formula})
        return self.but(derived=tuple(formulas.values()))

    def without_derived(self, name: str) -> Self:
        return self.but(
            derived=tuple(each for each in self.derived if each.name != name),
            columns=tuple(each for each in self.columns if each.column != name),
        )

    def with_filter(self, condition: str, reason: str = "") -> Self:
        others = (each for each in self.filters if each.condition != condition)
        added = Filter.checked({"condition": condition, "reason": reason})
        return self.but(filters=(*others, added))

    @property
    def prepares(self) -> bool:
        """Whether it asks for more than the file's own table."""
        per_column = (each.label or each.unit is not None or each.missing for each in self.columns)
        of_rows = (self.filters, self.left_out, self.drop_repeats, self.case_weight)
        return any((self.derived, *of_rows, *per_column))

    def of_the_file(self) -> Self:
        """Without what `prepared` applies afterwards, none of which needs the file read again."""
        derived = {each.name for each in self.derived}
        own = (each.but(label="", unit=None, missing=(), order_so_far=()) for each in self.columns)
        columns = (
            each
            for each in own
            if each.column not in derived and each != ColumnReading(column=each.column)
        )
        return self.but(
            columns=tuple(sorted(columns, key=lambda each: each.column)),
            derived=(),
            filters=(),
            left_out=(),
            drop_repeats=False,
            case_weight="",
        )
