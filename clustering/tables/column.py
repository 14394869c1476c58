"""One column: its cells as typed, beside their values."""

from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import category

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.limits import MOST_OUTCOME_LEVELS
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import amount
from commensura.clustering.tables.reading.names import names_a_row_number
from commensura.clustering.tables.reading.options import DateOrder, Decimal, Kind, Role
from commensura.clustering.tables.reading.stored import Stored

GAP_LABEL = "(blank)"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pa.Array  # text, exactly as typed
    kind: Kind
    # Numbers, days since 1970, or positions in `levels`. NaN is a gap. Text has 0 for any value.
    values: Floats
    levels: tuple[str, ...] = ()
    unit: str = ""
    role: Role = "profile"
    reason: str = ""  # why it does not start in the distance
    notes: tuple[Note, ...] = ()
    title: str = ""  # the header's cell as typed, where `name` is tidied and unique
    written: Decimal | DateOrder | None = None
    proved: bool = False  # its cells can be read no other way
    stored: Stored | None = None  # if the file gives each cell a type

    @property
    def bytes_held(self) -> int:
        """In memory, with room for the copy of its values that `present` keeps if it has gaps."""
        types = self.stored.types.nbytes if self.stored else 0
        return int(self.cells.nbytes) + self.values.nbytes * (2 if self.missing else 1) + types

    def renamed(self, name: str) -> "Column":
        return replace(self, name=name, title=name)

    @cached_property
    def missing(self) -> int:
        return int(np.count_nonzero(np.isnan(self.values)))

    @cached_property
    def present(self) -> Floats:
        return self.values[~np.isnan(self.values)] if self.missing else self.values

    @property
    def is_category(self) -> bool:
        """Its levels have no order, so only a match or a mismatch can be measured."""
        return self.kind in ("nominal", "hierarchy")

    @cached_property
    def varies(self) -> bool:
        if self.kind == "text" or not len(self.present):
            return False
        gap_is_a_level = self.is_category and self.missing > 0
        first = self.present[0]
        return gap_is_a_level or any(
            (some != first).any() for some in np.split(self.present, [1000])
        )

    @cached_property
    def can_have_outliers(self) -> bool:
        if self.levels or not self.varies:
            return False
        return bool(
            ((self.present > self.present.min()) & (self.present < self.present.max())).any()
        )

    @cached_property
    def holds_years(self) -> bool:
        """So its values are written without a thousands mark."""
        return bool(self.present.min() >= 1800 and self.present.max() <= 2200)

    @property
    def counts_rows(self) -> bool:
        """As the index that pandas or R writes does, so another file would number them afresh."""
        is_named_so = self.kind == "numeric" and names_a_row_number(self.name)
        return is_named_so and self.present.max(initial=0) <= 10 * len(self.values)

    @cached_property
    def is_flag(self) -> bool:
        is_0_or_1 = (np.isin(some, (0, 1)).all() for some in np.split(self.present, [1000]))
        return self.kind == "numeric" and all(is_0_or_1)

    @property
    def is_two_valued(self) -> bool:
        return self.is_flag or len(self.levels) == 2

    @property
    def can_be_outcome(self) -> bool:
        return self.usable and self.kind != "date" and len(self.levels) <= MOST_OUTCOME_LEVELS

    @property
    def currency(self) -> str:
        """Its unit, if that is a sign that goes before the number."""
        return self.unit if len(self.unit) == 1 and category(self.unit) == "Sc" else ""

    def text(self, value: float, digits: int = 3) -> str:
        """A number or a date, in the column's own terms."""
        if self.kind == "date":
            return str(np.datetime64(int(np.floor(value)), "D"))
        figure = amount(abs(value), digits).replace(
            ",", "" if self.holds_years and not self.unit else ","
        )
        return "−" * (value < 0) + self.currency + figure + "%" * (self.unit == "%")

    def text_at(self, row: int, digits: int = 6) -> str:
        """One row's value, written like the averages that it stands beside."""
        if self.kind == "numeric" and not np.isnan(self.values[row]):
            return self.text(float(self.values[row]), digits)
        return str(self.cells[row].as_py()).strip() or "blank"

    @property
    def usable(self) -> bool:
        """It is offered as a variable."""
        return self.role in ("cluster", "profile") and self.varies
