"""How a user asks for a table to be read, by the names of the command line's options."""

from collections.abc import Iterable, Mapping
from typing import Any

from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.reading.levels import unlisted
from commensura.clustering.tables.reading.options import ColumnReading, Reading
from commensura.clustering.tables.table import Table

FOR_THE_FILE = [name for name in Reading.model_fields if name != "columns"]
FOR_A_COLUMN = [name for name in ColumnReading.model_fields if name != "column"]


def reading_with(reading: Reading, settings: Mapping[str, Any]) -> Reading:
    """A column's setting maps each column to its value, as in kind={"Zip": "nominal"}."""
    for setting, given in settings.items():
        check_known("reading option", setting, FOR_THE_FILE + FOR_A_COLUMN)
        if setting in FOR_THE_FILE:
            reading = reading.but(**{setting: given})
        elif isinstance(given, Mapping):
            for column, value in given.items():
                if setting == "missing" and isinstance(value, str):
                    value = value.split(",")
                reading = reading.with_column(column, **{setting: _as_cells(value)})
        else:
            raise InputError(f"{setting} takes a dict, from each column’s name to its {setting}.")
    return reading


def _as_cells(value: object) -> object:
    """Levels and codes are text, though a caller may list them as numbers."""
    return list(map(str, value)) if isinstance(value, list | tuple) else value


def check_orders(table: Table, names: Iterable[str]) -> None:
    """An order that has just been typed must list every level, and an ordinal needs one."""
    for name in names:
        if table[name].coding.lacks_order and table.reading.of(name).kind == "ordinal":
            levels = listed(list(map(quoted, table[name].levels)), 12)
            raise InputError(
                f"The order of {name} cannot be told from its words. "
                f"Give its order, from lowest to highest, of {levels}."
            )
        if absent := unlisted(table[name].levels, table.reading.of(name).order):
            missing = listed(list(map(quoted, absent)))
            raise InputError(f"The order of {name} leaves out {missing}. List every level.")
