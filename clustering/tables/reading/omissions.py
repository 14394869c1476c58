"""What reading left out or doubts about a table, for every interface to say beside its result."""

from collections import defaultdict
from collections.abc import Collection

from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.wording import listed
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.extra_rows import Skipped
from commensura.clustering.tables.reading.names import names_an_id
from commensura.clustering.tables.table import Table

# How the reasons that reading gives are put after a list of names.
BRIEFLY = {
    "identifies a row": "identifier",
    "looks like a code": "coded",
    "the same for everyone": "constant",
}


def transactions_warning(table: Table, customers: int) -> str:
    return (
        f"This looks like transactions: {customers:,} customers over {table.rows:,} lines. "
        "Its segments are of lines, not of people."
    )


def skipped_rows(table: Table) -> list[Note]:
    return [note for note in table.file_notes if isinstance(note, Skipped)]


def demoted_columns(table: Table, in_use: Collection[str], most: int) -> Note | None:
    """One sentence on the columns that a guess keeps out, with up to `most` names for a reason."""
    demoted = [
        column
        for column in table.columns
        if column.name not in in_use and not table.reading.of(column.name).role
        if _is_demoted(column, table)
    ]
    if not demoted:
        return None
    by_reason: dict[str, list[str]] = defaultdict(list)
    for column in demoted:
        by_reason[BRIEFLY.get(column.reason, column.reason)].append(column.name)
    groups = "; ".join(f"{listed(names, most)} ({reason})" for reason, names in by_reason.items())
    could_count = [
        each
        for each in demoted
        if each.varies and each.role != "ignore" and not names_an_id(each.name)
    ]
    likeliest = min(could_count, key=lambda column: column.role == "id", default=None)
    choice = Choice("Bring one in", "role", "cluster", likeliest.name) if likeliest else None
    return Note(f"Left out of the distance: {groups}.", choice=choice)


def _is_demoted(column: Column, table: Table) -> bool:
    """Nobody expects a category, a date or a customer's name to count unasked."""
    if column.kind == "numeric":
        return column.role != "cluster"
    return column.role in ("id", "ignore") and column is not table.identifier
