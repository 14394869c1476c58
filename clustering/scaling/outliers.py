"""The first steps for a numeric column: any log, then what is done about its outliers."""

import numpy as np

from clustering.arrays import Flags, Floats
from clustering.errors import InputError
from clustering.recipe import Variable
from clustering.table import Column

CAP_PERCENT = 1  # at each end
EXCLUDE_BEYOND = 3
UNCAPPED = (-np.inf, np.inf)


def signed_log(values: Floats) -> Floats:
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)))


def transformed(values: Floats, log: bool) -> Floats:
    return signed_log(values) if log else values


def check_treatable(column: Column, variable: Variable) -> None:
    if column.kind != "numeric" and (variable.log or variable.unit):
        raise InputError(f"{column.name} is not numeric, so it can have no log or shared unit.")
    if variable.outliers != "keep" and not column.can_have_outliers:
        raise InputError(f"{column.name} has levels or only two values, so it has no outliers.")


def caps_of(values: Floats) -> tuple[float, float]:
    """In a small table a percentile lies part of the way to the extreme, so go to its neighbour."""
    if len(values) <= 100 / CAP_PERCENT:
        ordered = np.sort(values)
        inner = ordered[1:-1] if len(values) > 2 else ordered
        return float(inner[0]), float(inner[-1])
    low, high = np.percentile(values, [CAP_PERCENT, 100 - CAP_PERCENT]).tolist()
    return low, high


def exclusion_of(column: Column, variable: Variable) -> tuple[float, float]:
    """The mean after any log, and how far from it a row may be."""
    present = transformed(column.present, variable.log)
    return float(present.mean()), EXCLUDE_BEYOND * float(present.std(ddof=1))


def beyond(values: Floats, log: bool, exclusion: tuple[float, float]) -> Flags:
    return np.asarray(np.abs(transformed(values, log) - exclusion[0]) > exclusion[1])


def excluded_by(column: Column, variable: Variable) -> Flags:
    return beyond(column.values, variable.log, exclusion_of(column, variable))
