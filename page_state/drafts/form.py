"""A form that grows as it is read: asking for an answer adds its field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

import numpy as np

from commensura.clustering.base.errors import InputError
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table


class UnfilledError(InputError):
    """Nothing is wrong yet. The message says what to do next."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    control: Literal["select", "ticks", "text", "date"]
    values: tuple[str, ...]
    choices: tuple[tuple[str, str], ...] = ()  # each value, and what is shown for it
    example: str = ""


@dataclass
class Form:
    table: Table
    answers: Mapping[str, tuple[str, ...]]  # a field that is absent has its default
    fields: list[Field] = field(default_factory=list)

    def one(self, name: str, label: str, choices: Mapping[str, str], default: str = "") -> str:
        given = (each for each in (*self.answers.get(name, ()), default) if each in choices)
        value = next(given, next(iter(choices)))
        self.fields.append(Field(name, label, "select", (value,), tuple(choices.items())))
        return value

    def several(
        self, name: str, label: str, choices: Mapping[str, str], default: Sequence[str] = ()
    ) -> tuple[str, ...]:
        values = tuple(each for each in choices if each in self.answers.get(name, default))
        self.fields.append(Field(name, label, "ticks", values, tuple(choices.items())))
        return values

    def tick(self, name: str, label: str, default: bool = False) -> bool:
        return bool(self.several(name, "", {"yes": label}, ["yes"] if default else []))

    def text(self, name: str, label: str, default: str = "", example: str = "") -> str:
        value = " ".join(self.answers.get(name, (default,))).strip()
        self.fields.append(Field(name, label, "text", (value,), example=example))
        return value

    def day(self, name: str, label: str, default: date | None = None) -> date | None:
        value = "".join(self.answers.get(name, (default.isoformat() if default else "",)))
        self.fields.append(Field(name, label, "date", (value,)))
        try:
            return date.fromisoformat(value)
        except ValueError:
            return None

    def column(self, label: str, among: Sequence[Column], name: str = "column") -> Column:
        """The page asks for the other fields afresh when the one called "column" changes."""
        if not among:
            raise UnfilledError("This table has no column of the kind that this needs.")
        return self.table[self.one(name, label, shown_as(among))]


def shown_as(columns: Sequence[Column]) -> dict[str, str]:
    return {each.name: each.shown for each in columns}


def counted_levels(column: Column) -> dict[str, str]:
    counts = np.bincount(column.present.astype(np.intp), minlength=len(column.levels))
    return {level: f"{level} ({n:,})" for level, n in zip(column.levels, counts, strict=True)}
