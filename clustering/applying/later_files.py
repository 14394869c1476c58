"""Reads a file for a model, whose own numbers settle what the file leaves open."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from clustering.applying.model import Input, Model
from clustering.reading.expected import Expected, File
from clustering.table import Column, Note, Table
from clustering.wording import amount

# Numbers this many times larger or smaller than the model's suggest another unit.
SUSPICIOUS = 30
FEWEST_JUDGED = 20


def size_of(column: Column) -> float:
    return float(np.abs(column.present).mean()) if len(column.present) else 0.0


def _times_off(column: Column, source: Input) -> float:
    size = size_of(column)
    return (
        math.exp(min(700, abs(math.log(size) - math.log(source.size))))
        if size and source.size
        else 1.0
    )


def tables_for(model: Model, file: File, whole: bool = False) -> Iterator[Table]:
    inputs = model.inputs

    def likelier(ways: list[Column]) -> Column | None:
        source = inputs[ways[0].name]
        if source.kind == "date":
            return next((each for each in ways if each.written == source.date_order), None)
        return min(ways, key=lambda each: _times_off(each, source))

    factors: dict[str, float] = {}
    for table in Expected(
        file, {name: each.kind for name, each in inputs.items()}, likelier, whole
    ).tables():
        columns = (
            _in_old_unit(each, inputs[each.name], factors)
            if each.kind == "numeric" and len(each.present)
            else each
            for each in table.columns
        )
        yield replace(table, columns=tuple(columns))


def _in_old_unit(column: Column, source: Input, factors: dict[str, float]) -> Column:
    """Excel and Parquet hold 45% as 0.45. The first part with a value decides for the file."""
    if column.name not in factors:
        is_fraction = (
            source.unit == "%" != column.unit and np.abs(column.present).max() <= 1 < source.size
        )
        is_percent = column.unit == "%" != source.unit and source.size <= 1 < size_of(column)
        factors[column.name] = 100 if is_fraction else 0.01 if is_percent else 1
    factor, doubt = factors[column.name], ""
    if factor != 1:
        column = replace(column, values=column.values * 100 if factor > 1 else column.values / 100)
        doubt = (
            f"was converted to match the model, which has 45% as {'45' if factor > 1 else '0.45'}"
        )
    elif column.unit and source.unit and column.unit != source.unit:
        doubt = f"is in {column.unit}, and the model’s was in {source.unit}. It was not converted"
    elif len(column.present) >= FEWEST_JUDGED and _times_off(column, source) > SUSPICIOUS:
        now, then = amount(size_of(column)), amount(source.size)
        doubt = f"averages {now}, and the model’s {then}. Check its unit"
    return (
        replace(column, notes=(*column.notes, Note(f"{column.name} {doubt}.", True)))
        if doubt
        else column
    )
