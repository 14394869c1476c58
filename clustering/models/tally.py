"""What applying a model came to, added up part by part."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.models.assigning import Assigned
from commensura.clustering.models.model import Model
from commensura.clustering.tables.reading.expected import Doubts
from commensura.clustering.tables.reading.layout import unused_name


@dataclass
class Tally:
    model: Model
    origin: tuple[Note, ...] = ()  # how the customers were made from transactions
    rows: int = 0
    sizes: Counter[int] = field(default_factory=Counter)
    flagged: Counter[str] = field(default_factory=Counter)
    doubts: Doubts = field(default_factory=Doubts)
    column: str = "segment"  # that the segments are written to

    def add(self, part: Assigned) -> None:
        self.rows += part.table.rows
        counts = np.bincount(part.segments, minlength=max(self.model.names) + 1).tolist()
        self.sizes.update({number: counts[number] for number in self.model.names})
        self.flagged.update({reason: int(rows.sum()) for reason, rows in part.reasons.items()})
        self.doubts.add(part.table)
        self.column = unused_name("segment", {each.name for each in part.table.columns})

    def shares(self) -> dict[int, tuple[float, float]]:
        """Each segment's share then and now."""
        then, now = sum(each.size for each in self.model.segments) or 1, self.sizes.total() or 1
        return {
            each.number: (each.size / then, self.sizes[each.number] / now)
            for each in self.model.segments
        }

    @property
    def notes(self) -> list[Note]:
        remarks = list(self.model.remarks)
        if remarks:
            remarks.append(Note(Code.OLD_SHARES_BY_RULE))
        if self.column != "segment":
            remarks.append(Note(Code.SEGMENT_COLUMN_TAKEN, self.column))
        remarks += [
            Note.of(Code.FLAGGED, count=rows, flag=reason)
            for reason, rows in self.flagged.most_common()
        ]
        return [*self.origin, *remarks, *self.doubts.notes]
