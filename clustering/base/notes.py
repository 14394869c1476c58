"""What the user is told about a table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    """The other way to read something: a setting of Reading, or of one column's."""

    label: str
    setting: str
    value: str
    column: str = ""


@dataclass(frozen=True)
class Note:
    """Something that reading assumed, changed or set aside."""

    text: str
    # The file could as well have meant something else, so the user should look.
    doubtful: bool = False
    choice: Choice | None = None
