"""What is asked for one column before it is scaled."""

from dataclasses import dataclass
from typing import Literal

from commensura.clustering.base.errors import InputError
from commensura.clustering.tables.column import Column


@dataclass(frozen=True)
class Treatment:
    log: bool = False
    outliers: Literal["keep", "cap", "exclude"] = "keep"
    unit: str = ""  # columns with the same one share a scale


def check_treatable(column: Column, treatment: Treatment) -> None:
    if column.kind != "numeric" and (treatment.log or treatment.unit):
        raise InputError(f"{column.name} is not numeric, so it can have no log or shared unit.")
    if treatment.outliers != "keep" and not column.can_have_outliers:
        raise InputError(f"{column.name} has levels or only two values, so it has no outliers.")
