"""The column that says how many people each row stands for."""

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import quoted
from commensura.clustering.tables.column import Column


def can_weigh(column: Column) -> bool:
    """It holds numbers, of which none is negative and some are positive."""
    if column.kind != "numeric" or not len(column.present):
        return False
    return bool(column.present.min() >= 0 and column.present.max() > 0)


def numbers_of(column: Column) -> Floats:
    if column.kind != "numeric":
        raise InputError(
            f"{column.name} cannot be the case weight, as it does not hold numbers. "
            "Choose the column that says how many people each row stands for."
        )
    return column.values


def rescaled(column: Column, rows: Indices) -> CaseWeights:
    """Of the rows in use, to a mean of 1. None if they are all equal, which is no weighting."""
    weights = column.values[rows]
    if len(negative := rows[weights < 0]):
        row = int(negative[0])
        raise InputError(
            f"{column.name} cannot be the case weight, as row {row + 1:,} has "
            f"{quoted(column.cell(row).strip())}, and a weight cannot be negative. "
            "If that is a code for no answer, mark it as one."
        )
    if not np.ptp(weights):
        return None
    shares = weights / weights.max()
    return np.asarray(np.maximum(shares / shares.mean(), np.finfo(np.float32).tiny))
