"""What applying a model came to, added up part by part."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from clustering.applying.assigning import Assigned
from clustering.applying.model import Model
from clustering.table import Note
from clustering.wording import counted, percent


@dataclass
class Tally:
    model: Model
    rows: int = 0
    sizes: Counter[int] = field(default_factory=Counter)
    flagged: Counter[str] = field(default_factory=Counter)
    # One for each column: the first that any part gave.
    doubts: dict[str, Note] = field(default_factory=dict)

    def add(self, part: Assigned) -> None:
        self.rows += part.table.rows
        counts = np.bincount(part.segments, minlength=max(self.model.names) + 1).tolist()
        self.sizes.update({number: counts[number] for number in self.model.names})
        self.flagged.update({reason: int(rows.sum()) for reason, rows in part.reasons.items()})
        for note in part.table.notes:
            if note.doubtful or note.choice:
                self.doubts.setdefault(note.text[:24], note)

    def shares(self) -> dict[int, tuple[float, float]]:
        """Each segment's share then and now."""
        then, now = sum(each.size for each in self.model.segments), self.sizes.total() or 1
        return {
            each.number: (each.size / then, self.sizes[each.number] / now)
            for each in self.model.segments
        }

    @property
    def remarks(self) -> list[str]:
        flags = [
            f"{counted(rows, 'row')} flagged “{reason}”."
            for reason, rows in self.flagged.most_common()
        ]
        return [*stand_in_remark(self.model), *flags]


def stand_in_remark(model: Model) -> list[str]:
    if model.agreement is None:
        return []
    return [
        "The method has no exact rule for new rows, so each goes to the nearest centre. That "
        "agrees "
        f"with the method for {percent(model.agreement, 1)} of the original customers."
    ]
