"""What reading left out or doubts about a table, for every interface to say beside its result."""

from collections import defaultdict
from collections.abc import Collection

from commensura.clustering.base.codes import SKIPPED_ROWS, Code
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.names import names_an_id
from commensura.clustering.tables.table import Table


def transactions_warning(table: Table, customers: int) -> Note:
    return Note.of(
        Code.LOOKS_LIKE_TRANSACTIONS, doubtful=True, customers=customers, lines=table.rows
    )


def skipped_rows(table: Table) -> list[Note]:
    return [note for note in table.file_notes if note.code in SKIPPED_ROWS]


def demoted_columns(table: Table, in_use: Collection[str], most: int) -> Note | None:
    """One note on the columns that a guess keeps out, with up to `most` names for a reason."""
    demoted = [
        column
        for column in table.columns
        if column.name not in in_use and not table.reading.of(column.name).role
        if _is_demoted(column, table)
    ]
    if not demoted:
        return None
    by_reason: dict[Reason, list[str]] = defaultdict(list)
    for column in demoted:
        by_reason[column.reason].append(column.name)
    groups = tuple(
        Note.of(Code.DEMOTED_FOR, columns=tuple(names), most=most, reason=reason)
        for reason, names in by_reason.items()
    )
    could_count = [
        each
        for each in demoted
        if each.varies and each.role != "ignore" and not names_an_id(each.name)
    ]
    likeliest = min(could_count, key=lambda column: column.role == "id", default=None)
    choice = Choice("role", "cluster", likeliest.name) if likeliest else None
    return Note.of(Code.DEMOTED, choice=choice, groups=groups)


def _is_demoted(column: Column, table: Table) -> bool:
    """Nobody expects a category, a date or a customer's name to count unasked."""
    if column.kind == "numeric":
        return column.role != "cluster"
    return (
        column.role in ("id", "ignore")
        and column is not table.identifier
        and not column.coding.options
    )
