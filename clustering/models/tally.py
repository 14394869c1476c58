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
    # Where the later file's case weights are used: their total in each segment. Or else, why not.
    weighted_sizes: dict[int, float] | None = None
    why_unweighted: str = ""

    def add(self, part: Assigned) -> None:
        self.rows += part.table.rows
        counts = np.bincount(part.segments, minlength=max(self.model.names) + 1).tolist()
        self.sizes.update({number: counts[number] for number in self.model.names})
        self.flagged.update({reason: int(rows.sum()) for reason, rows in part.reasons.items()})
        self.doubts.add(part.table)
        self.column = unused_name("segment", {each.name for each in part.table.columns})

    def shares(self) -> dict[int, tuple[float, float]]:
        """Each segment's share then and now. Both are weighted, or neither is."""
        then = self.model.shares if self.weighted_sizes else self.model.plain_shares
        sizes = self.weighted_sizes or self.sizes
        everyone = sum(sizes.values()) or 1
        return {number: (share, sizes[number] / everyone) for number, share in then.items()}

    @property
    def notes(self) -> list[Note]:
        remarks = list(self.model.remarks)
        if remarks:
            remarks.append(Note(Code.OLD_SHARES_BY_RULE))
        weight = self.model.analysis.reading.case_weight
        if self.weighted_sizes:
            remarks.append(Note(Code.BOTH_WEIGHTED, weight))
        elif self.model.weighting:
            cause = self.why_unweighted and f" {self.why_unweighted}"
            remarks.append(Note.of(Code.NEITHER_WEIGHTED, weight, cause=cause))
        if self.column != "segment":
            remarks.append(Note(Code.SEGMENT_COLUMN_TAKEN, self.column))
        remarks += [
            Note.of(Code.FLAGGED, count=rows, flag=reason)
            for reason, rows in self.flagged.most_common()
        ]
        return [*self.origin, *remarks, *self.doubts.notes]
