"""The columns that a plan needs, gathered part by part. The rest of the file is let go."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Progress, Steps
from commensura.clustering.base.limits import MOST_LINES
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import distinct, gaps_in, matches, probe
from commensura.clustering.tables.reading.expected import Doubts
from commensura.clustering.tables.reading.keys import keys_of
from commensura.clustering.tables.reading.names import names_an_id
from commensura.clustering.tables.reading.numbers import CURRENCY
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.plan import Plan

# A figure beside a currency's code or sign, whether or not reading knows that currency.
MONEY = r"^\s*(?:(?:[A-Z]{3} |\p{Sc} ?)-?\d[\d., ]*|-?\d[\d., ]*(?:[A-Z]{3}|\p{Sc}))\s*$"


@dataclass(frozen=True, eq=False)
class Labelled:
    codes: Indices  # for each line; −1 for a blank
    names: pa.Array  # in order of first appearance


@dataclass(frozen=True, eq=False)
class Lines:
    plan: Plan
    values: dict[str, Floats]
    labels: dict[str, Labelled]
    currency_signs: Labelled  # as written in the amount's cells
    unread_money: str  # an amount's cell that is in an unknown currency, if there is one
    first: Table  # the first part, for its form and units
    doubts: list[Note]

    @cached_property
    def is_negative(self) -> Flags:
        """In its price or its quantity, or both."""
        plan = self.plan
        found = np.zeros(len(self.labels[plan.customer].codes), bool)
        for name in filter(None, (plan.amount, plan.quantity, plan.signs)):
            found |= self.values[name] < 0
        return found

    @cached_property
    def orders(self) -> Indices:
        """A code for each line's order. Customers and stores can reuse each other's numbers.

        A line with no number joins the customer's other lines at that time, or else stands alone.
        """
        plan, who = self.plan, self.labels[self.plan.customer].codes
        numbers = np.full(len(who), -1)
        if plan.order:
            labelled = self.labels[plan.order]
            is_none = gaps_in(labelled.names)
            if plan.date:
                # 0 may stand for no number. If it is a real one, its lines still share their time.
                is_none = is_none | matches(labelled.names, "^0+$")
            numbers = np.where(np.append(is_none, True)[labelled.codes], -1, labelled.codes)
        if (numbers < 0).any():
            times = np.arange(len(who))
            if plan.date:
                days = self.values[plan.date]
                times = np.where(np.isnan(days), len(who) + times, together(who, days))
            then = np.full(2 * len(who), -1)
            np.maximum.at(then, times, numbers)
            numbers = np.select(
                [numbers >= 0, then[times] >= 0], [numbers, then[times]], -1 - times
            )
        return together(who, numbers)


def together(*keys: Indices | Floats) -> Indices:
    """One code for each combination."""
    codes = np.zeros(len(keys[0]), np.int64)
    for key in keys:
        own, different = pd.factorize(key, use_na_sentinel=False)
        codes = pd.factorize(codes * len(different) + own)[0]
    return codes


def gather(parts_of_file: Iterable[Table], plan: Plan) -> Steps[Lines]:
    kinds, rows, first, doubts = plan.kinds, 0, None, Doubts()
    values: dict[str, list[Floats]] = {name: [] for name, kind in kinds.items() if kind != "text"}
    keys: dict[str, list[pa.Array]] = {name: [] for name in plan.labels}
    signs, unread = [], ""
    for table in parts_of_file:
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
        signs.append(signs_in(table[plan.amount]) if plan.amount else _no_signs(table.rows))
        if plan.amount and not unread:
            unread = unread_money(table[plan.amount])
        doubts.add(table)
    assert first
    return Lines(
        plan,
        {name: np.concatenate(values.pop(name)) for name in list(values)},
        {name: _labelled(name, keys.pop(name)) for name in list(keys)},
        _encoded(signs),
        unread,
        first,
        doubts.notes,
    )


def unread_money(column: Column) -> str:
    """A cell such as 100 MXN that gave no number, or "" if there is none."""
    if column.is_typed and not column.levels:
        return ""
    unread = (
        column.cells_at(np.flatnonzero(np.isnan(column.values)))
        if column.kind == "numeric"
        else probe(column.cells)
    )
    found = unread.filter(matches(unread, MONEY))
    return str(found[0].as_py()) if len(found) else ""


def _no_signs(rows: int) -> pa.Array:
    return pa.nulls(rows, pa.string())


def signs_in(amounts: Column) -> pa.Array:
    """The currency sign in each cell, or null."""
    # Reading gives a column with one sign a unit, and one with several a note.
    if amounts.is_typed or not (amounts.unit or amounts.notes):
        return _no_signs(len(amounts.values))
    spellings, positions = distinct(amounts.cells)
    found = pc.extract_regex(spellings, f"(?P<sign>{CURRENCY})")
    return pc.struct_field(found, "sign").take(positions)


def _encoded(parts: list[pa.Array]) -> Labelled:
    encoded = pa.chunked_array(parts).dictionary_encode().combine_chunks()
    return Labelled(np.asarray(encoded.indices.fill_null(-1)), encoded.dictionary)


def _labelled(name: str, parts: list[pa.Array]) -> Labelled:
    """Case makes no new town or product, but it can make a new ID."""
    typed = _encoded(parts)
    codes, names = typed.codes, typed.names
    if names_an_id(name):
        return typed
    merged = (
        pc.utf8_lower(pc.replace_substring_regex(names, r"\s+", " ")).dictionary_encode().indices
    )
    firsts = np.unique(merged, return_index=True)[1]
    return Labelled(np.append(merged, -1)[codes], names.take(firsts))
