"""The user's say in how a file is read. Whatever is None is worked out from the file."""

from typing import Any, Literal, Self

from pydantic import Field

from commensura.clustering.base.frozen import Frozen

Kind = Literal["numeric", "nominal", "ordinal", "hierarchy", "date", "text"]
Role = Literal["cluster", "profile", "id", "ignore"]
Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy"]


class ColumnReading(Frozen):
    column: str
    kind: Kind | None = None
    role: Role | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    order: tuple[str, ...] | None = None  # an ordinal's levels, lowest first
    spellings: Literal["merge", "keep"] = "merge"


class Reading(Frozen):
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = Field(default=None, pattern=r"^[\t !#-~]$")
    # Counted among the rows that are not empty. 0 means that there is no header.
    header_row: int | None = Field(default=None, ge=0)
    # Rows of units, totals and footnotes, and repeats of the header. "skip" needs proof.
    extra_rows: Literal["skip", "skip-doubtful", "keep"] = "skip"
    columns: tuple[ColumnReading, ...] = ()

    def of(self, column: str) -> ColumnReading:
        given = (each for each in self.columns if each.column == column)
        return next(given, None) or ColumnReading(column=column)

    def with_column(self, column: str, **changes: Any) -> Self:
        others = (each for each in self.columns if each.column != column)
        return self.but(columns=(*others, self.of(column).but(**changes)))
