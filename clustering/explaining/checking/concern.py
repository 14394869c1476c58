"""One item of the check, and its cures as data. Each interface spells a cure its own way."""

from dataclasses import dataclass
from typing import Literal

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.sentences import Naming
from commensura.clustering.base.wording import counted, listed

# Fewer values than this say too little about what is usual.
FEWEST_ROWS = 20
KINDS = {
    **dict.fromkeys((Code.STANDS_APART, Code.STRETCHES_SCALE, Code.MULTIPLIES_SCALE), "far-out"),
    **dict.fromkeys((Code.COPIED_ROWS, Code.COPIED_BUT_FOR_ID), "repeats"),
    Code.LIKELY_CODES: "codes",
    Code.STRAIGHT_LINERS: "straight-liners",
    Code.TWINS: "twins",
    Code.TOTAL_BESIDE_PARTS: "total",
    Code.LONG_TAILS: "long-tails",
}


@dataclass(frozen=True)
class Cure:
    action: Literal["filter", "cap", "drop-repeats", "codes", "log", "switch-off", "group"]
    columns: tuple[str, ...] = ()
    values: tuple[str, ...] = ()  # the codes, or the condition that keeps rows, or a group's name
    rows: int = 0  # how many it leaves out
    reason: str = ""  # why, if not for being far from the rest

    def label(self, name: Naming = str) -> str:
        names = list(map(name, self.columns))
        return {
            "filter": f"Leave out {counted(self.rows, 'row')}",
            "cap": "Cap instead",
            "drop-repeats": "Leave out the copies",
            "codes": f"Read {listed(self.values, 5).replace('-', '−')} as no answer",
            "log": "Take the log" if len(names) == 1 else f"Take the log of all {len(names)}",
            "switch-off": f"Switch off {listed(names, 1)}",
            "group": "Give them one weight",
        }[self.action]


@dataclass(frozen=True)
class Concern:
    note: Note
    cures: tuple[Cure, ...]  # the likeliest first
    bearing: float  # roughly, the share of the distance that is at stake

    @property
    def kind(self) -> str:
        return KINDS[self.note.code]

    @property
    def columns(self) -> tuple[str, ...]:
        if self.kind == "repeats":
            return ()
        values = self.note.values
        return tuple(values.get("columns", (self.note.column, *values.get("parts", ()))))
