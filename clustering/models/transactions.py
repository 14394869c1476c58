"""A later file for a model whose own table was made from transactions."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Steps
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import quoted
from commensura.clustering.models.model import Model
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.expected import File
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.reading.options import ColumnReading
from commensura.clustering.tables.sheet import number_column
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.questions import UnansweredError
from commensura.clustering.tables.transactions.shares import THE_REST
from commensura.clustering.tables.transactions.summary import summarise

SHARE = re.compile(r"(?P<of>.+?): (?P<level>.+) \(%\)")
UNIT = re.compile(r" \([^()]*\)")
# In percentage points, for shares that were rounded when saved.
ROUNDING = 0.5
SUMMARISE_FIRST = "make one row per customer first, and assign that table."


def holds_lines(model: Model, names: Collection[str]) -> bool:
    """Whether a file with these columns has the model's transactions, and not its customers."""
    plan = model.plan
    if not plan or model.columns.keys() <= set(names):
        return False
    return plan.customer in names and any(
        name in names for name in plan.kinds if name != plan.customer
    )


def as_customers(model: Model, file: File) -> Steps[File]:
    """Transactions are added up as the model's own were. Any other file stays as it is."""
    if not (model.plan and holds_lines(model, next(file.layouts()).names)):
        return file
    try:
        # Recency counts back from the later file's own last day.
        made = yield from summarise(file, model.plan.but(as_of=""))
    except UnansweredError as error:
        raise InputError(f"{error} To answer that, {SUMMARISE_FIRST}") from None
    columns = [each.renamed(_old_name(each.name, model)) for each in made.sheet.columns]
    made = replace(made, sheet=replace(made.sheet, columns=columns))
    origin = tuple(map(_without_plan_choice, made.notes))
    return replace(made.file(file.name), origin=origin, limits=file.limits)


def _old_name(name: str, model: Model) -> str:
    """Value (£) is plain Value where one year's amounts were saved without their sign."""
    alike = (old for old in model.columns if name == UNIT.sub("", old) or old == UNIT.sub("", name))
    return name if name in model.columns else next(alike, name)


def _without_plan_choice(note: Note) -> Note:
    """The model has settled the plan. Only how the file is read can still be chosen."""
    is_open = note.choice and note.choice.setting in ColumnReading.model_fields
    return note if is_open else replace(note, choice=None)


def absent_shares(model: Model, file: File) -> dict[str, list[str]]:
    """Each share that the model needs and the file lacks, with the file's shares of that kind."""
    needed = [share for name in model.columns if (share := SHARE.fullmatch(name))]
    if not needed:
        return {}
    names, absent = next(file.layouts()).names, {}
    for share in needed:
        others = [n for n in names if (own := SHARE.fullmatch(n)) and own["of"] == share["of"]]
        if not others or folded(share[0]) in map(folded, others):
            continue
        if share["level"] == THE_REST or f"{share['of']}: {THE_REST} (%)" in others:
            raise InputError(
                f"{file.name} has no column called {quoted(share[0])}, as its largest levels of "
                f"{share['of']} are not the model’s. Assign the transactions themselves."
            )
        absent[share[0]] = others
    return absent


def zero_share(name: str, others: list[str], table: Table) -> Column:
    """Nobody bought from that level, as the other shares prove by adding up."""
    totals = np.sum([table[each].values for each in others], axis=0)
    if (np.abs(totals - 100) > ROUNDING * len(others)).any():
        raise InputError(
            f"{table.name} has no column called {quoted(name)}, and the other shares do not add "
            "up to 100. Put it back."
        )
    note = Note(Code.ZERO_SHARE, name, doubtful=True)
    return replace(number_column(name, totals * 0, table), unit="%", title=name, notes=(note,))
