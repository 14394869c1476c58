"""A file, or a dataframe, as the page and the command line read it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from commensura.api.check import check_frame
from commensura.api.data import Data, FilePath
from commensura.api.frames import frame_of
from commensura.api.notes import transactions_notes, warn_of_doubts, worded
from commensura.clustering.explaining.grouping import suggested_groups
from commensura.clustering.explaining.keying import suggested_scales


def read(path: FilePath, **reading: Any) -> pd.DataFrame:
    """Read a file as the command line does, with its numbers, dates and categories parsed.

    Parameters
    ----------
    path : str or path
        Delimited text, a workbook, Parquet, SPSS or Stata, packed or not.
    **reading
        Overrules what is worked out from the file. For the file: `sheet`, `encoding`,
        `separator`, `header_row` and `extra_rows`. For columns, each as a dict by name: `kind`,
        `role`, `decimal`, `date_order`, `order`, `spellings`, `missing`, `label` and `unit`.
        `drop_repeats=True` leaves out rows that repeat another.

    Returns
    -------
    pandas.DataFrame
        One row a customer, without titles or totals. IDs stay as typed. Wherever the file could
        have meant something else, there is a warning.

    Raises
    ------
    InputError
        If the file cannot be read as a table.

    Examples
    --------
    >>> commensura.read("customers.csv", kind={"Children": "nominal"}).shape
    (1500, 9)
    """
    table = Data.of(path).table_as_asked(reading)
    warn_of_doubts(table.notes)
    return frame_of(table.columns)


@dataclass(frozen=True, eq=False)
class Inspection:
    """How a table is read. `inspect` makes one.

    Attributes
    ----------
    rows : int
    columns : pandas.DataFrame
        By column: its `kind`, its `role`, the `reason` why it does not start in the distance,
        how many values are `missing`, its `mean` and its `levels`.
    groups : dict of list
        Suggested groups of variables, by name, as `Segmenter(groups=...)` takes them.
    scales : dict of list
        A questionnaire's scales, as `Segmenter(scales=...)` takes them. A minus marks a question
        that runs the other way.
    notes : list of str
        What was assumed, changed or skipped.
    check : pandas.DataFrame
        What looks wrong in the variables that start in the distance, worst first: its
        `kind`, `columns`, `text` and `bearing`, the likeliest `cure` in words, and the
        `parameters` of a Segmenter that make it. A clean table has no rows.

    Examples
    --------
    >>> commensura.inspect(customers).rows
    1500
    """

    rows: int
    columns: pd.DataFrame
    groups: dict[str, list[str]]
    scales: dict[str, list[str]]
    notes: list[str]
    check: pd.DataFrame


def inspect(data: Any, **reading: Any) -> Inspection:
    """Show each column's kind and role, what was assumed, and what looks wrong.

    Parameters
    ----------
    data : dataframe, array or path
    **reading
        As for `read`.

    Returns
    -------
    Inspection

    Examples
    --------
    >>> commensura.inspect(customers).columns.loc["Customer ID", "role"]
    'id'
    """
    table = Data.of(data).table_as_asked(reading)
    columns = [
        {
            "column": each.name,
            "kind": each.kind,
            "role": each.role,
            "reason": each.reason,
            "missing": each.missing,
            "mean": each.present.mean() if each.kind == "numeric" and len(each.present) else np.nan,
            "levels": each.levels,
        }
        for each in table.columns
    ]
    notes = [*transactions_notes(table), *map(worded, table.notes)]
    groups = {each.name: list(each.members) for each in suggested_groups(table)}
    scales = {each.scale.name: each.scale.keys for each in suggested_scales(table)}
    return Inspection(
        table.rows,
        pd.DataFrame(columns).set_index("column"),
        groups,
        scales,
        notes,
        check_frame(table),
    )
