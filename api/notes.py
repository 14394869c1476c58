"""Notes, worded for a caller in Python."""

import warnings
from collections.abc import Iterable

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.sentences import offer, sentence
from commensura.clustering.tables.reading.asked import FOR_A_COLUMN, FOR_THE_FILE
from commensura.clustering.tables.reading.omissions import transactions_warning
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.guessing import guess_plan, repeated_customers


def worded(note: Note) -> str:
    """A note with its one-click choice spelt as an argument."""
    if note.code is Code.RIVALS:
        return f"{sentence(note)} Choose with {note.values['setting']}=."
    if note.code is Code.ORDER_UNKNOWN:
        return f"{sentence(note)} Give it with the reading option order={{{note.column!r}: [...]}}."
    if note.code is Code.JUST_AGREEING:
        argument = f"centre={note.values['centre']!r}"
        return f"{sentence(note)} Take each person’s own average off with {argument}."
    if not (choice := note.choice):
        return sentence(note)
    value = {choice.column: choice.value} if choice.column else choice.value
    is_of_reading = choice.setting in FOR_THE_FILE + FOR_A_COLUMN
    option = "the reading option " if is_of_reading else ""
    return f"{sentence(note)} {offer(note)} with {option}{choice.setting}={value!r}."


def warn_of_doubts(notes: Iterable[Note]) -> None:
    """Where the data could as well have meant something else."""
    for note in notes:
        if note.doubtful:
            warnings.warn(worded(note), stacklevel=3)


def transactions_notes(table: Table) -> list[str]:
    """The page's warning, if it applies, with the call that cures it."""
    if not (customers := repeated_customers(table)):
        return []
    cure = f"commensura.summarise(data, customer={guess_plan(table).customer!r})"
    warning = sentence(transactions_warning(table, customers))
    return [f"{warning} Make one row per customer: {cure}"]
