"""Prepares a later file as a model's own table was: codes, formulas, then the filter."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from commensura.clustering.models.levels import in_known_levels
from commensura.clustering.models.model import Model
from commensura.clustering.tables.coding import Coding
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.derived import Workings, with_points
from commensura.clustering.tables.formulas.program import Program, program_of
from commensura.clustering.tables.leaving_out import LeftOut, left_out_of
from commensura.clustering.tables.missing import without_codes
from commensura.clustering.tables.preparing import derived_columns, with_gaps_for_codes
from commensura.clustering.tables.table import Table


def program_for(model: Model) -> Program:
    """Checked against the model's own columns, so that no later file changes what it means."""
    reading, columns = model.preparation, []
    for each in model.sources:
        asked, cells = reading.of(each.column), pa.array([], pa.string())
        column = Column(each.column, cells, each.kind, np.empty(0), each.level_names, each.unit)
        column = replace(column, coding=Coding(options=each.options))
        columns.append(without_codes(column, asked.missing, asked.spellings == "keep"))
    return program_of(columns, reading)


def prepared_for(model: Model, table: Table) -> tuple[Table, tuple[Column, ...], LeftOut]:
    """Every row of the columns that the model uses, those of them derived, and who is left out."""
    reading, program = model.preparation, program_for(model)
    columns = {name: table[name] for name in model.columns}
    for each in model.sources:
        if each.levels:
            columns[each.column] = in_known_levels(each, table[each.column])
    # Formulas of constants alone use no column, and a table needs one.
    answered = with_gaps_for_codes(
        replace(table, columns=(*columns.values(),) or table.columns), reading
    )
    workings = Workings(answered)
    # The model has the kinds and levels that were asked for.
    derived = derived_columns(program, workings, reading.but(columns=()))
    every = replace(answered, columns=(*answered.columns, *map(with_points, derived)))
    return every, derived, left_out_of(table, reading, program, workings)
