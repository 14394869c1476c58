"""The levels of a category. Case and stray spaces do not make a new one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.limits import MOST_LEVELS
from commensura.clustering.tables.reading.cells import distinct

# Not NA, which can be North America, nor None or Unknown, which are answers.
BLANK_LEVELS = frozenset({"", "n/a", "#n/a", "null", "nan", "\\n"})
YES, NO = frozenset({"yes", "y", "true", "t", "1"}), frozenset({"no", "n", "false", "f", "0"})
# Where an ordinal's levels are all on one of these, that is its first order.
FAMILIAR_ORDERS = (
    "none, very low, low, medium, mid, high, very high",
    "basic, bronze, silver, gold, platinum, diamond",
    "xs, s, small, m, medium, l, large, xl, xxl",
    "never, rarely, sometimes, often, always",
    "very poor, poor, fair, average, good, very good, excellent",
    "strongly disagree, disagree, neutral, agree, strongly agree",
    "unknown, primary, secondary, tertiary",
    "jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec",
)
PATH_STEP = re.compile(r"\s*[>›»]\s*")


@dataclass(frozen=True)
class Levels:
    values: Floats  # positions in `names`; NaN for a gap
    names: tuple[str, ...]
    merged: tuple[str, ...]  # levels that had several spellings
    unlisted: tuple[str, ...] = ()  # levels that the order given leaves out

    def in_order(self, order: Sequence[str] | None) -> "Levels":
        """A level that `order` leaves out takes its place on a familiar scale, or goes last."""
        keys = list(map(folded, self.names))
        scale = _familiar_order(keys)
        wanted = list(map(folded, order)) if order else list(scale or keys)
        absent = unlisted(self.names, wanted)
        for key in map(folded, absent):
            higher = scale[scale.index(key) :] if scale else []
            wanted.insert(next((wanted.index(k) for k in higher if k in wanted), len(wanted)), key)
        ranking = np.argsort([wanted.index(key) for key in keys], kind="stable")
        codes = np.append(np.argsort(ranking), np.nan)
        values = codes[np.nan_to_num(self.values, nan=-1).astype(np.intp)]
        names = tuple(self.names[at] for at in ranking)
        return replace(self, values=values, names=names, unlisted=absent)


def _familiar_order(keys: Sequence[str]) -> list[str]:
    familiar = (each.split(", ") for each in FAMILIAR_ORDERS)
    return next((each for each in familiar if set(keys) <= set(each)), [])


def has_own_order(names: Sequence[str]) -> bool:
    """Their numbers or familiar words give one, or they are too few for it to matter."""
    keys = list(map(folded, names))
    differ_in_numbers = len({re.sub(r"\d+", "0", key) for key in keys}) == 1
    are_numbered = all(np.isfinite(_natural_order(key)[0]) for key in keys)
    return len(keys) < 3 or differ_in_numbers or are_numbered or bool(_familiar_order(keys))


def unlisted(names: Sequence[str], order: Sequence[str] | None) -> tuple[str, ...]:
    """The levels that an order leaves out."""
    known = set(map(folded, order or names))
    return tuple(name for name in names if folded(name) not in known)


def folded(spelling: str) -> str:
    words = unicodedata.normalize("NFKC", spelling).casefold().split()
    return PATH_STEP.sub(">", " ".join(words))


def path_of(level: str) -> tuple[str, ...]:
    """The steps of “Drinks > Whisky”, or failing that of “Drinks/Whisky”."""
    key = folded(level)
    return tuple(key.split(">") if ">" in key else re.split(r" ?[/|\\] ?", key))


def are_paths(names: Sequence[str]) -> bool:
    return 2 * sum(bool(re.search(r"\w>\w", folded(name))) for name in names) > len(names)


def parse_levels(cells: pa.Array, merge: bool) -> Levels | None:
    """Levels in natural order, each under its commonest spelling. None if there are too many."""
    if len(cells[: 50 * MOST_LEVELS].unique()) > 10 * MOST_LEVELS:
        return None
    spellings, positions = distinct(cells)
    if len(spellings) > 10 * MOST_LEVELS:
        return None
    typed: list[str] = spellings.to_pylist()
    groups: dict[str, list[int]] = {}
    for at in np.argsort(-np.bincount(positions[:100_000], minlength=len(typed)), kind="stable"):
        if (key := folded(typed[at])) not in BLANK_LEVELS:
            groups.setdefault(key if merge else typed[at], []).append(int(at))
    if len(groups) > MOST_LEVELS:
        return None
    ordered = [groups[key] for key in sorted(groups, key=_natural_order)]
    codes = np.full(len(typed), np.nan)
    for code, group in enumerate(ordered):
        codes[group] = code
    names = tuple(typed[group[0]].strip() if merge else typed[group[0]] for group in ordered)
    merged = tuple(name for name, group in zip(names, ordered, strict=True) if len(group) > 1)
    return Levels(codes.take(positions), names, merged)


def _natural_order(key: str) -> tuple[float, list[str]]:
    """By any leading number, so that 2 comes before 10, and 18-24 before 25-34."""
    bound = re.match(r"(<|under|below|less than|up to)? ?(>|over|above|more than)? ?", key)
    assert bound
    bare = re.sub(r"(?<=\d),(?=\d{3})", "", key[bound.end() :])
    number = re.match(r"\W?(?<!-)(\d+(?:\.\d+)?)|(-\d+(?:\.\d+)?)", bare)
    parts = [part.zfill(30) if part.isdecimal() else part for part in re.split(r"(\d+)", key)]
    nudge = 1e-9 * (bool(bound[2]) - bool(bound[1]))
    return float(number[1] or number[2]) + nudge if number else np.inf, parts
