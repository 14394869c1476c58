"""Questions whose cell lists every option that was ticked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commensura.clustering.base.arrays import Flags
from commensura.clustering.tables.coding import Options, Separator
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.cells import flags, is_gap, probe
from commensura.clustering.tables.reading.columns import may_hold_words
from commensura.clustering.tables.reading.levels import folded

MOST_OPTIONS = 40
MOST_LISTS = 100_000
# What fewer people gave was written in, not ticked.
RAREST_SHARE = 0.005
TICKED_SHARE = 0.8

Lists = Counter[tuple[str, ...]]


def option_columns(columns: Iterable[Column]) -> dict[str, tuple[str, str, str]]:
    """For each option's yes/no column: its question, the separator and the option."""
    return {
        name: (column.name, options.separator, option)
        for column in columns
        if (options := column.coding.options)
        for name, option in options.columns(column.name).items()
    }


def are_ticked(cells: Sequence[str], separator: str, option: str) -> Flags:
    """Both get the separator around each part, so that an option can only match whole."""
    texts = pa.array([f"{separator}{each}{separator}" for each in (option, *cells)], pa.string())
    spaced = pc.replace_substring_regex(pc.utf8_lower(texts), r"[\s\pZ]+", " ")
    enclosed = pc.replace_substring_regex(spaced, f" ?[{separator}] ?", separator)
    return flags(pc.match_substring(enclosed[1:], enclosed[0].as_py()))


def with_options(column: Column) -> Column:
    """The same column, unless its cells are lists of a few options."""
    # The codes 1,2 can pass for a decimal, but 1,2,5 cannot.
    if not may_hold_words(column):
        return column
    some = pa.array(column.levels, pa.string()) if column.levels else probe(column.cells)
    for separator in get_args(Separator):
        if not pc.any(pc.match_substring(some, separator)).as_py():
            continue
        # A few cells rule out prose and addresses, which are slow to go through.
        if not (column.levels or _options(_lists(some, separator), separator)):
            continue
        if names := _options(_lists(column.cells, separator), separator):
            coding = replace(column.coding, options=Options(separator=separator, names=names))
            if column.kind == "numeric":
                column = replace(column, kind="text", values=np.zeros(len(column.values)), notes=())
            return replace(column, coding=coding)
    return column


def _lists(cells: pa.Array, separator: str) -> Lists:
    """How many rows have each list, with each part under its first spelling."""
    counted, lists, spellings = pc.value_counts(cells), Lists(), dict[str, str]()
    if len(counted) > MOST_LISTS:
        counted = counted.take(pc.sort_indices(counted.field(0))[:: len(counted) // MOST_LISTS + 1])
    outside_brackets = re.compile(rf"(?:\([^()]*\)|[^{separator}])+")
    for cell, rows in zip(*(counted.field(at).to_pylist() for at in (0, 1)), strict=True):
        parts = filter(None, (" ".join(each.split()) for each in outside_brackets.findall(cell)))
        if not is_gap(cell):
            lists[tuple(spellings.setdefault(each.casefold(), each) for each in parts)] += rows
    return lists


def _options(lists: Lists, separator: str) -> tuple[str, ...]:
    lists = _rejoined(lists, separator)
    rows, after = _rows_with(lists), defaultdict(set)
    for parts in lists:
        for first, second in pairwise(parts):
            after[first].add(second)
    fewest = max(2, RAREST_SHARE * lists.total())
    names = sorted((name for name, count in rows.items() if count >= fewest), key=folded)
    if not 2 <= len(names) <= MOST_OPTIONS:
        return ()
    if sum(rows[name] for name in names) < TICKED_SHARE * rows.total():
        return ()
    # Options are ticked freely. In “Leeds, UK” and “Yes, often”, each part keeps to its place.
    later = {name for parts in lists for name in parts[1:]}
    moves = later & {parts[0] for parts in lists if parts} & set(names)
    is_free = len(moves) > 1 and any(len(after[name]) > 1 for name in names)
    stand_alone = all((name,) in lists for name in names) and bool(later & set(names))
    return tuple(names) if is_free or stand_alone else ()


def _rows_with(lists: Lists) -> Counter[str]:
    rows = Counter[str]()
    for parts, count in lists.items():
        for part in set(parts):
            rows[part] += count
    return rows


def _rejoined(lists: Lists, separator: str) -> Lists:
    """Parts that only ever come together are one option with a comma in it."""
    if separator != ",":
        return lists
    rows, pairs, joined = _rows_with(lists), Counter[tuple[str, str]](), Lists()
    for parts, count in lists.items():
        for pair in pairwise(parts):
            pairs[pair] += count
    for parts, count in lists.items():
        whole = list(parts[:1])
        for first, second in pairwise(parts):
            if pairs[first, second] == rows[first] == rows[second]:
                whole[-1] += f", {second}"
            else:
                whole.append(second)
        joined[tuple(whole)] += count
    return joined
