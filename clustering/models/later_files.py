"""Reads a file for a model, whose own numbers settle what the file leaves open."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.models.model import FileColumn, Model
from commensura.clustering.models.other_coding import require_same_coding
from commensura.clustering.models.transactions import SUMMARISE_FIRST, absent_shares, zero_share
from commensura.clustering.tables.answers.numbered import in_known_wordings
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import MOSTLY
from commensura.clustering.tables.reading.expected import Expected, File
from commensura.clustering.tables.reading.options import Kind
from commensura.clustering.tables.table import Table

# Numbers this many times larger or smaller than the model's suggest another unit.
SUSPICIOUS = 30
FEWEST_JUDGED = 20


def size_of(column: Column) -> float:
    return float(np.abs(column.present).mean()) if len(column.present) else 0.0


def _times_off(size: float, source: FileColumn) -> float:
    if not (size and source.size):
        return 1.0
    return math.exp(min(700, abs(math.log(size) - math.log(source.size))))


def _is_clearly_nearer(size: float, other: float, source: FileColumn) -> bool:
    return SUSPICIOUS * _times_off(size, source) < _times_off(other, source)


def _likelier_mark(ways: list[Column], source: FileColumn) -> Column | None:
    """For cells such as 1,250. None leaves it to the file's own convention."""
    decimals, thousands = sorted(ways, key=size_of)
    marked = (decimals.values != thousands.values)[np.abs(thousands.values) > 0].mean()
    if _is_clearly_nearer(size_of(decimals), size_of(thousands), source):
        # If few cells have a mark, they could as well be a few big spenders.
        return decimals if marked > 0.5 else None
    is_nearer = _is_clearly_nearer(size_of(thousands), size_of(decimals), source)
    # Numbers with three decimals are seldom whole, where those under a thousand have no mark.
    return thousands if is_nearer or marked < MOSTLY else None


def _on_own_sheet(model: Model, file: File) -> tuple[File, tuple[Note, ...]]:
    own = model.analysis.reading.sheet
    if own is None or file.reading.sheet is not None:
        return file, ()
    sheets = next(file.layouts()).form.sheets
    if own not in sheets or len(sheets) == 1:
        return file, ()
    other = next(each for each in sheets if each != own)
    note = Note.of(Code.MODELS_SHEET, doubtful=True, choice=Choice("sheet", other), sheet=own)
    return replace(file, reading=file.reading.but(sheet=own)), (note,)


def as_earlier(model: Model, file: File, sheet: str | None, later_sheet: str | None) -> File:
    """The model's own file is read as it was then, and any other as the later one is."""
    reading = model.analysis.reading.of_the_file() if file.name == model.table else file.reading
    # An option's column is made later, so the file has none of that name.
    reading = reading.but(columns=tuple(c for c in reading.columns if c.column in model.columns))
    if not (sheet or reading.sheet) and later_sheet:
        sheet = later_sheet if later_sheet in next(file.layouts()).form.sheets else None
    return replace(file, reading=reading.but(sheet=sheet or reading.sheet))


def tables_for(model: Model, file: File) -> Iterator[Table]:
    """A survey's export is read under one header row if that gives the model's names."""
    tables = _tables(model, file)
    try:
        first = list(islice(tables, 1))
    except InputError:
        plain = replace(file, reading=file.reading.but(answers="as-typed"))
        if not model.columns.keys() <= set(next(plain.layouts()).names):
            raise
        first, tables = [], _tables(model, plain)
    while first:
        yield first.pop()
    yield from tables


def _tables(model: Model, file: File) -> Iterator[Table]:
    file = replace(file, reading=file.reading.of_the_file())
    inputs, (file, notes) = model.columns, _on_own_sheet(model, file)

    def likelier(ways: list[Column]) -> Column | None:
        if not (source := inputs.get(ways[0].name)):
            return None
        if source.kind == "date":
            return next((each for each in ways if each.written == source.date_order), None)
        return _likelier_mark(ways, source)

    factors: dict[tuple[str, str], float] = {}
    absent = absent_shares(model, file)
    kinds: dict[str, Kind] = {name: "numeric" for others in absent.values() for name in others}
    kinds |= {name: each.kind for name, each in inputs.items() if name not in absent}
    worded = {name: each.wordings for name, each in inputs.items() if each.wordings}
    kinds |= dict.fromkeys(worded, "text")
    expected, preparation = Expected(file, kinds, likelier), model.preparation
    if "Frequency" in inputs and not model.plan:
        expected = replace(expected, cure=f"If it holds transactions, {SUMMARISE_FIRST}")
    for table in expected.tables():
        read = [
            in_known_wordings(each, worded[each.name]) if each.name in worded else each
            for each in table.columns
        ]
        for each in (each for each in read if each.name in inputs):
            require_same_coding(inputs[each.name], each, preparation.of(each.name).missing)
        columns = (
            _in_old_unit(each, inputs[each.name], factors)
            if each.name in inputs and each.kind == "numeric" and len(each.present)
            else each
            for each in read
        )
        zeros = (zero_share(name, others, table) for name, others in absent.items())
        yield replace(table, columns=(*columns, *zeros), file_notes=(*notes, *table.file_notes))


def _in_old_unit(
    column: Column, source: FileColumn, factors: dict[tuple[str, str], float]
) -> Column:
    """Excel and Parquet hold 45% as 0.45. The first part in each unit decides for the rest."""
    key = column.name, column.unit
    if key not in factors:
        has_sign, size = column.unit == "%", size_of(column)
        had_sign = source.unit == "%" or factors.get((column.name, "%")) == 1
        factor = 1 if has_sign == had_sign else 100 if had_sign else 0.01
        factors[key] = factor if _is_clearly_nearer(size * factor, size, source) else 1
    factor, name, size = factors[key], column.name, size_of(column)
    if factor != 1:
        column = replace(column, values=column.values * 100 if factor > 1 else column.values / 100)
        note = Note.of(Code.RESCALED, name, written=45 if factor > 1 else 0.45)
    elif column.unit and source.unit and column.unit != source.unit:
        note = Note.of(Code.OTHER_UNIT, name, units=(column.unit,), then=source.unit)
    elif len(column.present) >= FEWEST_JUDGED and _times_off(size, source) > SUSPICIOUS:
        note = Note.of(Code.OTHER_SIZE, name, now=size, then=source.size)
    else:
        return column
    return replace(column, notes=(*column.notes, replace(note, doubtful=True)))
