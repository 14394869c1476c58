"""From the table as it was read to the one that is segmented: codes, formulas, then the filter."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Note
from commensura.clustering.base.parallel import in_parallel
from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.answers.multi_select import option_columns
from commensura.clustering.tables.case_weights import numbers_of, rescaled
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.derived import Workings
from commensura.clustering.tables.formulas.program import Program, program_of
from commensura.clustering.tables.leaving_out import (
    LEFT_OUT,
    NO_WEIGHT,
    WEIGHT_OF_ZERO,
    LeftOut,
    is_in,
    left_out_of,
)
from commensura.clustering.tables.missing import without_codes
from commensura.clustering.tables.reading.options import ColumnReading, CustomerByRow, Reading
from commensura.clustering.tables.reading.roles import CONSTANT
from commensura.clustering.tables.table import Table, Whole


def prepared(table: Table, reading: Reading) -> Table:
    """Holds only the rows in use. `table` must have been read by `reading.of_the_file()`."""
    file = table.as_read
    if not (reading.prepares or option_columns(file.columns)):
        return replace(file, reading=reading)
    answered = with_gaps_for_codes(file, reading)
    program, workings = program_of(answered.columns, reading), Workings(answered)
    derived = derived_columns(program, workings, reading)
    every = replace(file, columns=(*answered.columns, *derived))
    every.require(each.column for each in reading.columns)
    weighing = every[reading.case_weight] if reading.case_weight else None
    left_out = left_out_of(
        file, reading, program, workings, numbers_of(weighing) if weighing else None
    )
    rows = np.flatnonzero(~left_out.rows)
    if not len(rows):
        commonest = max(left_out.reasons, key=lambda reason: left_out.reasons[reason].sum())
        is_weightless = commonest in (WEIGHT_OF_ZERO, NO_WEIGHT)
        cure = "Choose another case weight" if is_weightless else "Loosen the filter"
        raise InputError(f"No row would be in use, as most are {commonest}. {cure}.")

    def in_use(column: Column) -> Column:
        kept = column.take(rows) if left_out.reasons else column
        if column is weighing:
            kept = replace(kept, role="ignore", reason=Reason.CASE_WEIGHT)
        if weighing:
            kept = kept.without_notes(Code.MAY_BE_CASE_WEIGHT)
        if reading.of(column.name).missing:
            kept = kept.without_notes(Code.LIKELY_CODES)
        return _as_asked(kept, reading.of(column.name))

    made_from = {name: program.needs([name]) - {name} for name in program.formulas}
    return replace(
        file,
        columns=tuple(in_parallel(in_use, every.columns)),
        reading=reading,
        file_notes=(*file.file_notes, *_notes(file, reading, program, left_out)),
        whole=Whole(file, derived, made_from, rows, left_out.reasons, left_out.counts),
        case_weights=rescaled(weighing, rows) if weighing else None,
    )


def with_gaps_for_codes(table: Table, reading: Reading) -> Table:
    def answered(column: Column) -> Column:
        asked = reading.of(column.name)
        return without_codes(column, asked.missing, asked.spellings == "keep")

    return replace(table, columns=tuple(map(answered, table.columns)))


def derived_columns(program: Program, workings: Workings, reading: Reading) -> tuple[Column, ...]:
    return tuple(workings.derive(term, reading.of(name)) for name, term in program.formulas.items())


def _as_asked(column: Column, asked: ColumnReading) -> Column:
    if column.role in ("cluster", "profile") and not column.varies:
        column = replace(column, role=CONSTANT[0], reason=CONSTANT[1])
    if asked.label or asked.unit is not None:
        unit = column.unit if asked.unit is None else asked.unit
        column = replace(column, label=asked.label or column.label, unit=unit)
    return column


def _notes(file: Table, reading: Reading, program: Program, left_out: LeftOut) -> Iterator[Note]:
    if left_out.reasons:
        counts = (
            Note.of(Code.LEFT_OUT_FOR, count=int(rows.sum()), reason=reason.removeprefix(LEFT_OUT))
            for reason, rows in left_out.reasons.items()
        )
        yield Note.of(Code.ROWS_NOT_IN_USE, count=int(left_out.rows.sum()), causes=tuple(counts))
    for name, level, near in dict.fromkeys(program.unknown_levels()):
        code = Code.LEVEL_MISSPELT if near else Code.LEVEL_UNKNOWN
        yield Note.of(code, name, doubtful=True, level=level, near=near)
    by_row = (each for each in reading.left_out if isinstance(each, CustomerByRow))
    if absent := tuple(each.row for each in by_row if not is_in(file, each)):
        yield Note.of(Code.OTHER_ROWS_THERE, doubtful=True, rows=absent)
