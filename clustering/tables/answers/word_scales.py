"""Answers in words take their places on the full scale that their items share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.answers.vocabulary import (
    LADDERS,
    YES_AND_NO,
    Places,
    graded_word,
    is_middle,
    means_no_answer,
    mirrored,
    places_of,
    plain,
    readings_of,
)
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.missing import looked_up
from commensura.clustering.tables.reading.options import Reading
from commensura.clustering.tables.reading.typed_text import as_text

MOST_POINTS = 11
FEWEST_IN_A_BATTERY = 3
USUAL_POINTS = 5
MOST_SLIPS = 0.02  # of the rows
GIVEN = "given"


@dataclass
class _Scale:
    kind: str
    places: Places
    items: list[Column] = field(default_factory=list)

    def takes(self, kind: str, places: Places) -> bool:
        if self.kind == GIVEN:
            return set(map(plain, places)) <= set(map(plain, self.places))
        # Five points, alike on both sides, are a scale of their own beside seven.
        is_whole = len(places) >= USUAL_POINTS and all(
            -at in places.values() for at in places.values()
        )
        if kind != self.kind or (is_whole and len(places) < len(self.places)):
            return False
        taken = {at: plain(level) for level, at in self.places.items()}
        return all(taken.get(at, plain(level)) == plain(level) for level, at in places.items())

    def add(self, column: Column, places: Places) -> None:
        known = set(map(plain, self.places))
        self.places |= {level: at for level, at in places.items() if plain(level) not in known}
        self.items.append(column)

    @property
    def rates(self) -> bool:
        """An order given to one column, such as a tier, does not make it a rating."""
        is_shared = len(self.items) >= FEWEST_IN_A_BATTERY
        return self.kind != GIVEN or is_shared or bool(places_of(list(self.places)))

    @property
    def levels(self) -> list[str]:
        places = self.places if self.kind in (GIVEN, "rate", *LADDERS) else _balanced(self.places)
        return sorted(places, key=places.__getitem__)


def _balanced(places: Places) -> Places:
    """A point that nobody chose still parts its neighbours, if the other side has its match."""
    words = {at > 0: graded_word(level) for level, at in places.items() if not is_middle(level)}
    if len(set(words.values())) < 2:
        return places
    low, high = min(places.values()), max(places.values())
    return places | {
        mirrored(level, words[at > 0], words[at < 0]): -at
        for level, at in places.items()
        if low < -at < high and -at not in places.values()
    }


def on_word_scales(columns: Sequence[Column], reading: Reading) -> dict[str, Column]:
    """Those that change. Yes and no are left to `as_yes_or_no`."""
    short = [each for each in columns if 0 < len(answers_in(each)) <= MOST_POINTS]
    scales, unplaced = _given_scales(short, reading), list[Column]()
    open_to_order = (each for each in short if _is_open(each, reading))
    for column in sorted(open_to_order, key=lambda each: -len(each.levels)):
        # “Not sure” is the middle of some scales, and no answer on the rest.
        found = places_of(column.levels) or places_of(answers_in(column))
        found = found or places_of(_without_slips(column))
        kind, places = found or ("", dict.fromkeys(answers_in(column), 0.0))
        if kind == YES_AND_NO:
            continue
        if scale := next((each for each in scales if each.takes(kind, places)), None):
            scale.add(column, places)
        elif found:
            scales.append(_Scale(kind, dict(places), [column]))
        else:
            unplaced.append(column)
    for column in list(unplaced):
        own = _words_of(column)
        if scale := next((each for each in scales if own <= set(map(plain, each.places))), None):
            scale.items.append(column)
            unplaced.remove(column)
    placed = (on_scale(item, each.levels) for each in scales if each.rates for item in each.items)
    unordered = {_words_of(each) for each in short if reading.of(each.name).kind == "nominal"}
    unsure = [each for each in unplaced if each.is_category and _words_of(each) not in unordered]
    return {each.name: each for each in (*placed, *_asking_for_orders(unsure))}


def _words_of(column: Column) -> frozenset[str]:
    return frozenset(map(plain, answers_in(column)))


def answers_in(column: Column) -> list[str]:
    """Its levels, without such as “Don't know”."""
    return [level for level in column.levels if not means_no_answer(level)]


def _without_slips(column: Column) -> list[str]:
    """The answers on its likeliest scale, if only the odd cell holds anything else."""
    answers = answers_in(column)
    known = max((places for _, places in readings_of(answers)), key=len)
    if len(known) < 3:
        return []
    strays = [column.levels.index(level) for level in answers if level not in known]
    slips = np.count_nonzero(np.isin(column.values, strays))
    return list(known) if slips <= max(1, MOST_SLIPS * len(column.values)) else []


def _is_open(column: Column, reading: Reading) -> bool:
    asked = reading.of(column.name)
    if asked.order or asked.spellings == "keep":
        return False
    return asked.kind == "ordinal" or (not asked.kind and column.kind == "nominal")


def _given_scales(columns: Sequence[Column], reading: Reading) -> list[_Scale]:
    """The orders that the user or the file gives. Each also serves the other items in its words."""
    scales: dict[tuple[str, ...], _Scale] = {}
    for column in columns:
        if column.kind != "ordinal" or _is_open(column, reading):
            continue
        order = reading.of(column.name).order or _declared_order(column)
        if not _words_of(column) <= set(map(plain, order)):
            continue
        if len(set(keys := tuple(map(plain, order)))) == len(order):
            places = {level: float(at) for at, level in enumerate(order)}
            scales.setdefault(keys, _Scale(GIVEN, places)).items.append(column)
    return list(scales.values())


def _declared_order(column: Column) -> list[str]:
    """With the levels that the file lists and no row has."""
    is_listed = pa.types.is_dictionary(column.array.type)
    levels = as_text(column.array.dictionary).to_pylist() if is_listed else column.levels
    return [level for level in levels if not means_no_answer(level)]


def on_scale(column: Column, levels: Sequence[str], lowest: int = 1) -> Column:
    """Under the column's own spellings. Any level that the scale lacks becomes a gap."""
    keys, own = list(map(plain, levels)), {plain(level): level for level in column.levels}
    places = [keys.index(key) if key in keys else np.nan for key in map(plain, column.levels)]
    gaps = tuple(level for level in column.levels if plain(level) not in keys)
    codes, ends = (*column.coding.codes, *gaps), (lowest, lowest + len(keys) - 1)
    return replace(
        column.without_notes(Code.UNLISTED_LEVELS),
        kind="ordinal",
        values=looked_up(np.array([*places, np.nan]), column.values),
        levels=tuple(own.get(key, level) for key, level in zip(keys, levels, strict=True)),
        coding=replace(column.coding, codes=codes, ends=ends, lacks_order=False),
    )


def is_yes_or_no(column: Column) -> bool:
    return bool(_no_and_yes(column))


def as_yes_or_no(column: Column) -> Column:
    """So that it is measured exactly as 0 and 1 are."""
    return on_scale(column, _no_and_yes(column), lowest=0)


def _no_and_yes(column: Column) -> list[str]:
    found = places_of(answers_in(column)) if len(column.levels) <= MOST_POINTS else None
    return sorted(found[1], key=found[1].__getitem__) if found and found[0] == YES_AND_NO else []


def _asking_for_orders(columns: Sequence[Column]) -> list[Column]:
    """For those that seem to be rated: a run of items in the same words, or mostly known words."""
    answers = {each: _words_of(each) for each in columns}
    sharing = Counter(answers.values())
    changed = []
    for column, own in answers.items():
        known = max(len(places) for _, places in readings_of(answers_in(column)))
        is_shared = sharing[own] >= FEWEST_IN_A_BATTERY and len(own) > 2
        # “Yes”, “No” and “No phone line” are three cases, not degrees.
        is_shared &= not own >= {"yes", "no"}
        if is_shared and _start_with_numbers(column):
            changed.append(on_scale(column, answers_in(column)))
        elif is_shared or (known > 2 and 3 * known >= 2 * len(own)):
            changed.append(_lacking_order(column))
    return changed


def _start_with_numbers(column: Column) -> bool:
    return all(level[:1].isdigit() for level in answers_in(column))


def _lacking_order(column: Column) -> Column:
    """It stays a category until the user gives the order."""
    return replace(column, coding=replace(column.coding, lacks_order=True))


def order_notes(columns: Sequence[Column]) -> list[Note]:
    """One for each set of words, since one order then serves all its items."""
    first: dict[frozenset[str], Column] = {}
    for column in columns:
        if column.coding.lacks_order:
            first.setdefault(_words_of(column), column)
    return [
        Note.of(Code.ORDER_UNKNOWN, each.name, doubtful=True, levels=each.levels)
        for each in first.values()
    ]
