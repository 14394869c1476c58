"""A later file's case weights. A model assigns without them, and drift uses them if it can."""

from dataclasses import replace

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.errors import InputError
from commensura.clustering.models.model import Model
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.expected import File
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.table import Table


def case_weights_in(model: Model, later: File, known: Table) -> Floats:
    """For every row of `known`, which is that file as the model read it: 0 for one with none."""
    assert model.weighting
    then, needed = model.analysis.reading, model.weighting.columns
    reading = Reading(
        columns=tuple(each for each in then.columns if each.column in needed),
        derived=tuple(each for each in then.derived if each.name in needed),
        case_weight=then.case_weight,
    )
    formulas = {each.name for each in reading.derived}
    known.require(name for name in needed if name not in formulas)
    table = later.whole(known.reading)
    if table.rows != known.rows:
        raise InputError("Some of its rows may be totals.")
    # A file that was exported has the derived columns already.
    own = tuple(each for each in table.columns if each.name not in formulas)
    table = prepared(replace(table, columns=own), reading)
    return table.spread(np.ones(table.rows) if table.case_weights is None else table.case_weights)
