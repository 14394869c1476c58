"""Which rows a reading leaves out, each for one reason."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.tables.derived import Workings
from commensura.clustering.tables.formulas.program import Program
from commensura.clustering.tables.reading.cells import distinct, flags
from commensura.clustering.tables.reading.keys import keys_across_files
from commensura.clustering.tables.reading.options import CustomerById, CustomerByRow, Reading
from commensura.clustering.tables.table import Counts, Table

LEFT_OUT = "left out: "
BY_CHOICE = f"{LEFT_OUT}chosen one by one"
REPEATS = f"{LEFT_OUT}repeats an earlier row"
WEIGHT_OF_ZERO = f"{LEFT_OUT}has a case weight of 0"
NO_WEIGHT = f"{LEFT_OUT}has no case weight"


@dataclass(frozen=True, eq=False)
class LeftOut:
    rows: Flags
    reasons: dict[str, Flags]  # no row has two
    counts: Counts


def left_out_of(
    table: Table,
    reading: Reading,
    program: Program,
    workings: Workings,
    case_weights: Floats | None = None,
) -> LeftOut:
    """`table` is as it was read, and the case weights are as their column has them."""
    causes: list[tuple[str, Flags]] = []
    gaps = []
    for each, term in program.filters.items():
        truth, condition = workings.values_of(term).numbers, " ".join(each.condition.split())
        causes.append((f"{LEFT_OUT}{each.reason or f'fails the filter {condition}'}", truth == 0))
        gaps.append((f"{LEFT_OUT}a gap in the filter {condition}", np.isnan(truth)))
    gone, reasons, counts = np.zeros(table.rows, bool), dict[str, Flags](), []
    causes.append((BY_CHOICE, reduce(np.logical_or, _chosen(table, reading))))
    causes.append((REPEATS, repeated_rows(table) if reading.drop_repeats else gone.copy()))
    weightless = []
    if case_weights is not None:
        weightless = [(WEIGHT_OF_ZERO, case_weights == 0), (NO_WEIGHT, np.isnan(case_weights))]
    for reason, rows in (*causes, *gaps, *weightless):
        new = rows & ~gone
        counts.append(int(np.count_nonzero(new)))
        if counts[-1]:
            reasons[reason] = new | reasons.get(reason, False)
            gone |= new
    *failing, chosen, repeats = counts[: len(causes)]
    for_a_gap = counts[len(causes) :][: len(gaps)]
    by_filter = (dict(zip(program.filters, each, strict=True)) for each in (failing, for_a_gap))
    return LeftOut(gone, reasons, Counts(chosen, repeats, *by_filter))


def ids_left_out(reading: Reading) -> dict[str, list[str]]:
    """By their column, and as keys."""
    ids: dict[str, list[str]] = {}
    for each in reading.left_out:
        if isinstance(each, CustomerById):
            ids.setdefault(each.column, []).append(each.id)
    return {
        name: keys_across_files(pa.array(typed, pa.string())).drop_null().to_pylist()
        for name, typed in ids.items()
    }


def _chosen(table: Table, reading: Reading) -> Iterator[Flags]:
    for name, keys in ids_left_out(reading).items():
        yield flags(pc.is_in(keys_across_files(table[name].cells), pa.array(keys, pa.string())))
    rows = np.zeros(table.rows, bool)
    for each in reading.left_out:
        if isinstance(each, CustomerByRow) and is_in(table, each):
            rows[each.row - 1] = True
    yield rows


def is_in(table: Table, customer: CustomerByRow) -> bool:
    return customer.row <= table.rows and _digest(table, customer.row - 1) == customer.digest


def _digest(table: Table, row: int) -> str:
    cells = json.dumps([column.cell(row) for column in table.columns])
    return hashlib.sha256(cells.encode()).hexdigest()[:8]


def customer_at(table: Table, row: int) -> CustomerById | CustomerByRow:
    """The entry of `Reading.left_out` for one of a table's rows: by its ID, if that is its own."""
    file, row = table.as_read, table.file_row(row)
    if ids := file.lasting_identifier:
        keys = keys_across_files(ids.cells)
        if keys[row].as_py() and pc.sum(pc.equal(keys, keys[row])).as_py() == 1:
            return CustomerById(column=ids.name, id=ids.cell(row).strip())
    return CustomerByRow(row=row + 1, digest=_digest(file, row))


def repeated_rows(table: Table) -> Flags:
    """Those with the same values as an earlier row, apart from the ID and any row number."""
    compared = {
        each.name: distinct(each.cells)[1] if each.kind == "text" else each.values
        for each in table.columns
        if each is not table.identifier and not each.counts_rows
    }
    if not compared:
        return np.zeros(table.rows, bool)
    return np.asarray(pd.DataFrame(compared, copy=False).duplicated())
