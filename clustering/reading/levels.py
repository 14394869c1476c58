"""The levels of a category. Case and stray spaces do not make a new one."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from clustering.arrays import Floats
from clustering.limits import MOST_LEVELS
from clustering.reading.cells import distinct

# Not NA, which can be North America, nor None or Unknown, which are answers.
BLANK_LEVELS = frozenset({"", "n/a", "#n/a", "null", "nan", "\\n"})


@dataclass(frozen=True)
class Levels:
    values: Floats  # positions in `names`; NaN for a gap
    names: tuple[str, ...]
    merged: tuple[str, ...]  # levels that had several spellings


def folded(spelling: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", spelling).casefold().split())


def parse_levels(cells: pa.Array) -> Levels | None:
    """Levels in natural order, each under its commonest spelling. None if there are too many."""
    if len(cells[: 50 * MOST_LEVELS].unique()) > 10 * MOST_LEVELS:
        return None
    spellings, positions = distinct(cells)
    if len(spellings) > 10 * MOST_LEVELS:
        return None
    typed: list[str] = spellings.to_pylist()
    groups: dict[str, list[int]] = {}
    for at in np.argsort(-np.bincount(positions), kind="stable"):
        if (key := folded(typed[at])) not in BLANK_LEVELS:
            groups.setdefault(key, []).append(int(at))
    if len(groups) > MOST_LEVELS:
        return None
    ordered = [groups[key] for key in sorted(groups, key=_natural_order)]
    codes = np.full(len(typed), np.nan)
    for code, group in enumerate(ordered):
        codes[group] = code
    names = tuple(typed[group[0]].strip() for group in ordered)
    merged = tuple(name for name, group in zip(names, ordered, strict=True) if len(group) > 1)
    return Levels(codes[positions], names, merged)


def _natural_order(key: str) -> list[str]:
    return [part.zfill(30) if part.isdecimal() else part for part in re.split(r"(\d+)", key)]
