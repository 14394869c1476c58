"""The columns that a plan needs, gathered part by part. The rest of the file is let go."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clustering.arrays import Floats, Indices
from clustering.errors import InputError
from clustering.jobs import Progress, Steps
from clustering.limits import MOST_LINES
from clustering.reading.expected import Doubts, Expected, File
from clustering.reading.keys import keys_of
from clustering.reading.names import names_an_id
from clustering.signatures.plan import Plan
from clustering.table import Note, Table


@dataclass(frozen=True, eq=False)
class Labelled:
    codes: Indices  # for each line; −1 for a blank
    names: pa.Array  # in order of first appearance


@dataclass(frozen=True, eq=False)
class Lines:
    values: dict[str, Floats]
    labels: dict[str, Labelled]
    first: Table  # the first part, for its form and units
    doubts: list[Note]


def gather(file: File, plan: Plan) -> Steps[Lines]:
    kinds, rows, first, doubts = plan.kinds, 0, None, Doubts()
    values: dict[str, list[Floats]] = {name: [] for name, kind in kinds.items() if kind != "text"}
    keys: dict[str, list[pa.Array]] = {
        name: [] for name in (plan.customer, plan.order, *plan.shares) if name
    }
    for table in Expected(file, kinds).tables():
        rows, first = rows + table.rows, first or table
        if rows > MOST_LINES:
            raise InputError(
                f"This file has more than the limit of {MOST_LINES:,} lines. Summarise it in your "
                "database."
            )
        yield Progress(f"Read {rows:,} lines")
        for name, parts in values.items():
            parts.append(table[name].values)
        for name, cells in keys.items():
            cells.append(keys_of(table[name].cells))
        doubts.add(table)
    assert first
    return Lines(
        {name: np.concatenate(values.pop(name)) for name in list(values)},
        {name: _labelled(name, keys.pop(name)) for name in list(keys)},
        first,
        doubts.notes,
    )


def _labelled(name: str, parts: list[pa.Array]) -> Labelled:
    """Case makes no new town or product, but it can make a new ID."""
    encoded = pa.chunked_array(parts).dictionary_encode().combine_chunks()
    codes, names = np.asarray(encoded.indices.fill_null(-1)), encoded.dictionary
    if names_an_id(name):
        return Labelled(codes, names)
    merged = (
        pc.utf8_lower(pc.replace_substring_regex(names, r"\s+", " ")).dictionary_encode().indices
    )
    firsts = np.unique(merged, return_index=True)[1]
    return Labelled(np.append(merged, -1)[codes], names.take(firsts))
