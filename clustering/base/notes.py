"""What the user is told about a table or a result, as data. `sentences` puts it into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from commensura.clustering.base.codes import Code

Value: TypeAlias = "str | float | tuple[Value, ...] | Note"


@dataclass(frozen=True)
class Choice:
    """Another way to go on: the method, or a setting of Reading, Plan or one column's."""

    setting: str
    value: str
    column: str = ""


@dataclass(frozen=True)
class Note:
    """Something that was assumed, changed or set aside."""

    code: Code
    column: str = ""
    # The fields of the code's template. `count` is how often it happened.
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # The file could have meant something else, or the result may mislead, so the user should look.
    doubtful: bool = False
    choice: Choice | None = None

    @classmethod
    def of(
        cls,
        code: Code,
        column: str = "",
        *,
        doubtful: bool = False,
        choice: Choice | None = None,
        **values: Value,
    ) -> "Note":
        return cls(code, column, values, doubtful, choice)

    @property
    def subject(self) -> tuple[Code, str]:
        return self.code, self.column

    def with_values(self, **values: Value) -> "Note":
        return replace(self, values={**self.values, **values})


def merged(notes: Iterable[Note]) -> list[Note]:
    """One for each code and column, from the notes on a file's parts."""
    by_subject: dict[tuple[Code, str], Note] = {}
    for note in notes:
        earlier = by_subject.get(note.subject)
        by_subject[note.subject] = _together(earlier, note) if earlier else note
    return list(by_subject.values())


def _together(first: Note, second: Note) -> Note:
    """Counts add up and lists are joined. The rest is from the first that is doubtful."""
    if second.doubtful and not first.doubtful:
        first, second = second, first
    values = dict(first.values)
    for name, value in second.values.items():
        if name == "count":
            values[name] += value
        elif isinstance(value, tuple):
            values[name] = tuple(dict.fromkeys(values[name] + value))
    return replace(first, values=values)
