"""Reads a file for a model, whose own numbers settle what the file leaves open."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from clustering.applying.model import Input, Model
from clustering.arrays import Floats
from clustering.reading.expected import Expected, File
from clustering.table import Choice, Column, Note, Table
from clustering.wording import amount, quoted

# Numbers this many times larger or smaller than the model's suggest another unit.
SUSPICIOUS = 30
FEWEST_JUDGED = 20


def size_of(column: Column) -> float:
    return float(np.abs(column.present).mean()) if len(column.present) else 0.0


def _times_off(size: float, source: Input) -> float:
    if not (size and source.size):
        return 1.0
    return math.exp(min(700, abs(math.log(size) - math.log(source.size))))


def _clearly_nearest(readings: list[Floats], source: Input) -> int | None:
    """Which of two is the model's way, if the other is far off. One big spender cannot sway it."""
    sizes = (np.abs(each[each != 0]) for each in readings)
    first, second = (_times_off(float(np.median(s)) if len(s) else 0, source) for s in sizes)
    return int(second < first) if max(first / second, second / first) > SUSPICIOUS else None


def _on_own_sheet(model: Model, file: File) -> tuple[File, tuple[Note, ...]]:
    own = model.work.reading.sheet
    if own is None or file.reading.sheet is not None:
        return file, ()
    sheets = next(file.layouts()).form.sheets
    if own not in sheets or len(sheets) == 1:
        return file, ()
    other = next(each for each in sheets if each != own)
    text = f"Read the sheet {quoted(own)}, as the model was fitted on one of that name."
    note = Note(text, True, Choice(f"Read {quoted(other)}", "sheet", other))
    return replace(file, reading=file.reading.but(sheet=own)), (note,)


def tables_for(model: Model, file: File, whole: bool = False) -> Iterator[Table]:
    inputs, (file, notes) = model.inputs, _on_own_sheet(model, file)

    def likelier(ways: list[Column]) -> Column | None:
        source = inputs[ways[0].name]
        if source.kind == "date":
            return next((each for each in ways if each.written == source.date_order), None)
        nearest = _clearly_nearest([each.present for each in ways], source)
        return None if nearest is None else ways[nearest]

    factors: dict[str, float] = {}
    expected = Expected(file, {name: each.kind for name, each in inputs.items()}, likelier, whole)
    if "Frequency" in inputs:
        cure = "If it holds transactions, make one row per customer first, and assign that table."
        expected = replace(expected, cure=cure)
    for table in expected.tables():
        columns = (
            _in_old_unit(each, inputs[each.name], factors)
            if each.kind == "numeric" and len(each.present)
            else each
            for each in table.columns
        )
        yield replace(table, columns=tuple(columns), file_notes=(*notes, *table.file_notes))


def _in_old_unit(column: Column, source: Input, factors: dict[str, float]) -> Column:
    """Excel and Parquet hold 45% as 0.45. The first part with a value decides for the file."""
    if column.name not in factors:
        factor = 100.0 ** ((source.unit == "%") - (column.unit == "%"))
        fits_better = _clearly_nearest([column.present, column.present * factor], source) == 1
        factors[column.name] = factor if fits_better else 1
    factor, doubt = factors[column.name], ""
    if factor != 1:
        column = replace(column, values=column.values * 100 if factor > 1 else column.values / 100)
        doubt = (
            f"was converted to match the model, which has 45% as {'45' if factor > 1 else '0.45'}"
        )
    elif column.unit and source.unit and column.unit != source.unit:
        doubt = f"is in {column.unit}, and the model’s was in {source.unit}. It was not converted"
    elif len(column.present) >= FEWEST_JUDGED and _times_off(size_of(column), source) > SUSPICIOUS:
        now, then = amount(size_of(column)), amount(source.size)
        doubt = f"averages {now}, and the model’s {then}. Check its unit"
    return (
        replace(column, notes=(*column.notes, Note(f"{column.name} {doubt}.", True)))
        if doubt
        else column
    )
