"""One column: its cells as typed, beside their values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from unicodedata import category

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.limits import MOST_OUTCOME_LEVELS
from commensura.clustering.base.notes import Note
from commensura.clustering.base.reasons import Reason
from commensura.clustering.base.wording import amount
from commensura.clustering.tables.coding import PLAIN, Coding
from commensura.clustering.tables.reading.names import names_a_row_number
from commensura.clustering.tables.reading.options import DateOrder, Decimal, Kind, Role
from commensura.clustering.tables.reading.stored import Stored
from commensura.clustering.tables.reading.typed_text import as_text

GAP_LABEL = "(blank)"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    array: pa.Array  # text exactly as typed, or the typed array that Arrow gave
    kind: Kind
    # Numbers, days since 1970, or positions in `levels`. NaN is a gap. Text has 0 for any value.
    values: Floats
    levels: tuple[str, ...] = ()
    unit: str = ""
    role: Role = "profile"
    reason: Reason = Reason.NONE
    notes: tuple[Note, ...] = ()
    title: str = ""  # the header's cell as typed, where `name` is tidied and unique
    written: Decimal | DateOrder | None = None
    proved: bool = False  # its cells can be read no other way
    stored: Stored | None = None  # if the file gives each cell a type
    label: str = ""  # what the user calls it, or a long question in short
    question: str = ""  # in full, if the file gives one beside the name
    coding: Coding = PLAIN
    # The array's rows that this column has, if not all. A filter then copies no text.
    chosen: Indices | None = None

    @property
    def held(self) -> pa.Array:
        return self.array if self.chosen is None else self.array.take(self.chosen)

    @property
    def shown(self) -> str:
        return self.label or self.name

    @property
    def unshown_unit(self) -> str:
        """Its unit, unless `shown` has it already. The m in Time is no unit."""
        if not self.unit.isalpha():
            return "" if self.unit in self.shown else self.unit
        return "" if self.unit in re.findall(r"[^\W\d_]+", self.shown) else self.unit

    @property
    def is_typed(self) -> bool:
        return not pa.types.is_string(self.array.type)

    @property
    def cells(self) -> pa.Array:
        """Every row as text. A typed column writes it afresh, so `cells_at` is often cheaper."""
        return self._written(self.held)

    def cells_at(self, rows: slice | Indices) -> pa.Array:
        at = rows if self.chosen is None else self.chosen[rows]
        return self._written(self.array[at] if isinstance(at, slice) else self.array.take(at))

    def cell(self, row: int) -> str:
        return str(self.cells_at(slice(row, row + 1))[0].as_py())

    def _written(self, some: pa.Array) -> pa.Array:
        if not self.is_typed:
            return some
        text = as_text(some)
        return pc.replace_substring(text, ".", ",") if self.written == "comma" else text

    def take(self, rows: Indices) -> "Column":
        """Keeps these rows, and only the levels that they have."""
        chosen = rows if self.chosen is None else self.chosen[rows]
        stored = self.stored and self.stored[rows]
        taken = replace(self, chosen=chosen, values=self.values.take(rows), stored=stored)
        return taken.without_unused_levels()

    def without_unused_levels(self) -> "Column":
        """A rating keeps its full scale, so that no answer changes its place."""
        if not self.levels or self.coding.ends:
            return self
        is_used = np.bincount(self.present.astype(np.intp), minlength=len(self.levels)) > 0
        if is_used.all():
            return self
        codes = np.append(is_used.cumsum() - 1.0, np.nan)
        values = codes[np.nan_to_num(self.values, nan=-1).astype(np.intp)]
        return replace(self, values=values, levels=tuple(compress(self.levels, is_used)))

    @property
    def bytes_held(self) -> int:
        """In memory, with room for the copy of its values that `present` keeps if it has gaps."""
        types = self.stored.types.nbytes if self.stored else 0
        cells = int(self.array.nbytes) if self.chosen is None else 0  # or else another holds them
        return cells + self.values.nbytes * (2 if self.missing else 1) + types

    def without_notes(self, *codes: Code) -> "Column":
        kept = tuple(note for note in self.notes if note.code not in codes)
        return self if len(kept) == len(self.notes) else replace(self, notes=kept)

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
        sign, percent = "−" if value < 0 else "", "%" if self.unit == "%" else ""
        return f"{sign}{self.currency}{figure}{percent}"

    def text_at(self, row: int, digits: int = 6) -> str:
        """One row's value, written like the averages that it stands beside."""
        if self.kind == "numeric" and not np.isnan(self.values[row]):
            return self.text(float(self.values[row]), digits)
        return self.cell(row).strip() or "blank"

    @property
    def usable(self) -> bool:
        """It is offered as a variable."""
        return self.role in ("cluster", "profile") and self.varies


def joined(parts: Sequence[Column]) -> Column:
    """Puts the parts of one column end to end. They must have the same levels, or none."""
    first, types = parts[0], [each.stored.types for each in parts if each.stored]
    return replace(
        first,
        array=pa.concat_arrays([each.held for each in parts]),
        chosen=None,
        values=np.concatenate([each.values for each in parts]),
        stored=first.stored and replace(first.stored, types=np.concatenate(types)),
        notes=(),
    )
