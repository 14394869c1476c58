"""Puts a note into words, for the page, the command line and Python alike.

A template's fields are the note's column and values. After the colon comes one of:

    {count:# row}            1 row, 2 rows
    {count:A row|# rows}     the first for one, or a list of one, and the second otherwise
    {levels:quoted 8 or}     a form for each item, the most items to list, and the last link
    {rows:,}                 1,000
"""

from collections.abc import Callable
from string import Formatter
from typing import Any

from commensura.clustering.base.codes import OFFERS, SEPARATOR_NAMES, WAYS
from commensura.clustering.base.notes import Note
from commensura.clustering.base.reasons import BRIEFLY
from commensura.clustering.base.wording import amount, counted, listed, percent, quoted

# What to call a column, given its name.
Naming = Callable[[str], str]

_FORMS: dict[str, Callable[[Any], str]] = {
    "plain": str,
    "quoted": quoted,
    "amount": amount,
    "figure": lambda value: amount(value, 7).replace(",", ""),
    "percent": percent,
    "fine_percent": lambda share: percent(share, 1),
    "way": WAYS.__getitem__,
    "reason": lambda reason: BRIEFLY.get(reason, reason),
    "separator": lambda mark: SEPARATOR_NAMES.get(mark, quoted(mark)),
    "rate": lambda pair: f"{pair[0]} at {pair[1]:g}",
    "headed": lambda pair: f"{pair[0]} ({pair[1]})",
    "run": lambda ends: " to ".join(map(str, dict.fromkeys(ends))),
}


def sentence(note: Note, name: Naming = str) -> str:
    """What happened. It names no button, option or argument: each interface adds its own."""
    return _Writer(name).write(note.code.value, note)


def offer(note: Note, name: Naming = str) -> str:
    """What its choice would do, such as "Read month first", or "" if it has none."""
    if not note.choice:
        return ""
    return _Writer(name).write(OFFERS[note.code], note.with_values(other=note.choice.value))


class _Writer(Formatter):
    def __init__(self, name: Naming) -> None:
        self._name = name

    def write(self, template: str, note: Note) -> str:
        return self.vformat(template, (), {**note.values, "column": self._column(note.column)})

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            count = len(value) if isinstance(value, tuple) else value
            one, several = format_spec.split("|")
            return one if count == 1 else several.replace("#", f"{count:,}")
        match format_spec.split():
            case ["#", *noun]:
                return counted(value, " ".join(noun))
            case [","]:
                return f"{value:,}"
            case ["examples"]:
                return listed([quoted(cell, 20) for cell in value[:3]])
            case ["clauses"]:
                return "; ".join(sentence(part, self._name) for part in value)
            case ["product"]:
                return " × ".join(map(self._column, value or [""]))
            case ["less"]:
                return f" less {self._column(value)}" if value else ""
            case words:
                return self._listed(value if isinstance(value, tuple) else (value,), *words)

    def _listed(
        self, items: tuple[Any, ...], form: str = "plain", most: str = "3", last: str = "and"
    ) -> str:
        written = self._column if form == "column" else _FORMS[form]
        return listed(list(map(written, items)), int(most), last)

    def _column(self, name: str) -> str:
        return self._name(name) if name else "no column"
