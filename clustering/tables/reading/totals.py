"""Rows that are the sums of other rows. Labels say where to look, and figures decide."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, reduce
from itertools import islice

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices, sampled
from commensura.clustering.tables.reading.cells import distinct, empty_in, end_to_end, matches
from commensura.clustering.tables.reading.grid import Grid
from commensura.clustering.tables.reading.numbers import parse_numbers

TOTAL_WORD = (
    r"(sub-?|sous-)?(total[ste]?|totaal|sum|summe|zwischensumme|gesamt\w*|ergebnis|suma|somme"
    r"|razem|итого|合計|小計|average|mean)"
)
HAS_TOTAL_WORD = rf"(?i)(^|\PL){TOTAL_WORD}(\PL|$)"
MOST_LABEL_COLUMNS = 4
MOST_SUMMED_COLUMNS = 8
# In a longer table, words are looked for only at the ends and beside a blank label.
MOST_ROWS_SEARCHED = 50_000
END_ROWS = 6
GLANCED_ROWS = 1000
# A report rounds each figure after it has added them up.
ROUNDING = 1e-3
# The sum of so many figures is not met by chance, in a row that is labelled so, or in any row.
MANY_TERMS, MANY_TERMS_UNLABELLED = 5, 20
SMALL_COUNT = 20


class Totals:
    """Flags and positions here count among `rows`."""

    def __init__(self, grid: Grid, rows: Indices, measured: Flags) -> None:
        self._grid, self._rows, self._measured = grid, rows, np.flatnonzero(measured)
        self._values = cache(lambda column: self._parsed(column, slice(None)))
        # A slice copies nothing.
        among = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] + 1 == len(rows) else rows
        used = (at for at, cells in enumerate(grid.columns) if not empty_in(cells)[among].all())
        # A label can also stand over a first column of numbers, such as an ID.
        labels = (at for place, at in enumerate(used) if not (place and measured[at]))
        self.labels = list(islice(labels, MOST_LABEL_COLUMNS))
        blanks = (empty_in(grid.columns[at])[among] for at in self.labels)
        self._blanks = [blank for blank in blanks if 0 < 2 * np.count_nonzero(blank) <= len(rows)]
        self.unlabelled = self._in_any(self._blanks)
        self.worded = self._worded()

    @cached_property
    def nameless(self) -> Flags:
        """Rows with a word such as Total, which lack a label that every other row has."""
        telling = [blank for blank in self._blanks if self.worded[blank].all()]
        return self._in_any(telling)

    def proved(self) -> Flags:
        """Grand totals, then subtotals level by level, until nothing more adds up."""
        live = np.ones(len(self._rows), bool)
        while (found := self._next_level(live)) is not None:
            live[found] = False
        return ~live

    def exceeds_the_rest(self, at: int) -> bool:
        """As a total does when most of its rows are in earlier parts of the file."""
        others = np.arange(len(self._rows)) != at
        for column in self._likely_sums(np.arange(len(self._rows)), np.array([at])):
            values = np.nan_to_num(self._values(column))
            least = max(values[others].sum() * (1 - ROUNDING), 2 * np.abs(values[others]).max())
            if values[at] > least and np.count_nonzero(values[others]) >= MANY_TERMS:
                return True
        return False

    def has_text_for_a_number(self, at: int) -> bool:
        """In its first column, where the other rows have a number such as an ID."""
        cell = self._grid.columns[self.labels[0]].take(self._rows[[at]])
        return self.labels[0] in self._measured and bool(matches(cell, HAS_TOTAL_WORD)[0])

    def _in_any(self, sets: list[Flags]) -> Flags:
        return reduce(np.logical_or, sets, np.zeros(len(self._rows), bool))

    def _worded(self) -> Flags:
        is_searched = self.unlabelled | (len(self._rows) <= MOST_ROWS_SEARCHED)
        is_searched[:END_ROWS] = is_searched[-END_ROWS:] = True
        searched = np.flatnonzero(is_searched)
        worded = np.zeros(len(self._rows), bool)
        for at in self.labels:
            cells = self._grid.columns[at].take(self._rows[searched])
            # One search of all the text is far quicker than one for each cell.
            if matches(end_to_end(cells), f"(?i){TOTAL_WORD}")[0]:
                worded[searched] |= matches(cells, HAS_TOTAL_WORD)
        return worded

    def _next_level(self, live: Flags) -> Indices | None:
        rows = np.flatnonzero(live)
        for candidates in self._candidates(rows):
            marked = candidates if len(rows) == len(live) else candidates[rows]
            if not 0 < np.count_nonzero(marked) <= len(rows) - 2:
                continue
            columns = self._likely_sums(rows, np.flatnonzero(marked))
            if not columns:
                continue
            figures = np.array([self._values(column)[rows] for column in columns])
            is_worded = bool(self.worded[rows[marked]].all())
            # A total stands below its rows or, as in a pivot table, above them.
            for way in (slice(None), slice(None, None, -1)):
                found = _adding_up(figures[:, way], marked[way], is_worded)
                if len(found):
                    return rows[way][found]
        return None

    def _candidates(self, rows: Indices) -> Iterator[Flags]:
        """Sets of rows that could be totals of one sort, while `rows` remain."""
        if not len(rows):
            return
        yield self.worded & self.unlabelled
        yield self.worded
        yield from self._blanks
        for end in (rows[-1], rows[0]):
            alone = np.zeros(len(self._rows), bool)
            alone[end] = True
            yield alone
        if MANY_TERMS_UNLABELLED < len(self._rows) <= MOST_ROWS_SEARCHED:
            yield from self._recurring(rows)

    def _recurring(self, rows: Indices) -> Iterator[Flags]:
        """Subtotals in any language: a label from either end that comes back, but not in runs."""
        for at in self.labels:
            spellings = distinct(self._grid.columns[at].take(self._rows))[1]
            for spelling in np.unique(spellings[[*rows[:2], *rows[-2:]]]):
                same = spellings == spelling
                if same.sum() > 1 and (same[1:] & same[:-1]).sum() <= 1:
                    yield same

    def _likely_sums(self, rows: Indices, marked: Indices) -> list[int]:
        """The columns worth adding up. A glance spares a large file the parsing of the rest.

        `marked` are positions in `rows`.
        """
        others = len(rows) - len(marked)
        some, nth = rows[marked[sampled(len(marked), GLANCED_ROWS)]], sampled(others, GLANCED_ROWS)
        # The nth unmarked row lies further on by the marked ones before it.
        rest = rows[nth + np.searchsorted(marked - np.arange(len(marked)), nth, "right")]
        columns = [
            int(at)
            for at in self._measured
            if matches(self._grid.columns[at].take(self._rows[some]), r"\d").any()
        ][:MOST_SUMMED_COLUMNS]
        if others <= GLANCED_ROWS:
            return columns
        for column in columns:
            glanced = np.nan_to_num(self._parsed(column, np.concatenate([some, rest])))
            totals, terms = np.split(glanced, [len(some)])
            typical = abs(terms.clip(*np.quantile(terms, [0.001, 0.999])).mean())
            if 0 < typical * others < 3 * abs(totals.mean()) * len(marked):
                return columns
        return []

    def _parsed(self, column: int, at: Indices | slice) -> Floats:
        return parse_numbers(
            self._grid.columns[column].take(self._rows[at]), self._grid.form
        ).values


def is_total_word(cell: str) -> bool:
    return bool(re.fullmatch(rf"\W*(grand )?{TOTAL_WORD}( g[ée]n[ée]ral| all)?\W*", cell, re.I))


def _adding_up(figures: Floats, marked: Flags, is_worded: bool) -> Indices:
    """The marked rows that sum the rows above them, back to the previous mark or to the top.

    `figures` is (columns, rows). One row can match by chance, so nothing is returned unless, in
    one column, the sums account for most of the table.
    """
    at = np.flatnonzero(marked)
    terms = np.where(marked, 0, np.nan_to_num(figures))
    stated, sums = figures[:, at], terms.cumsum(axis=1)[:, at]
    counts, passed = (terms != 0).cumsum(axis=1)[:, at], (~marked).cumsum()[at]

    def agrees(expected: Floats) -> Flags:
        return np.isclose(stated, expected, ROUNDING, 1e-9)

    is_grand, is_sub = agrees(sums) & (passed == passed[-1]), agrees(np.diff(sums, prepend=0))
    counts = np.where(is_grand, counts, np.diff(counts, prepend=0))
    is_sum = (is_grand | is_sub) & (stated != 0)
    is_telling = is_sum & (counts > 1)
    explained = np.maximum(
        (is_telling & is_sub) @ np.diff(passed, prepend=0),
        ((is_telling & is_grand) * passed).max(axis=1),
    )
    proves = (2 * explained > (~marked).sum()) & (2 * is_sum.sum(axis=1) >= len(at))
    if not is_worded and len(at) > 2:
        # Values that go round, as 1, 2, 3, 1, 2, 3, add up without being totals.
        proves &= (stated != stated[:, :1]).any(axis=1)
    terms_met = (counts * is_telling).sum(axis=1)[proves].max(initial=0)
    found = is_sum[proves].any(axis=0)
    # A total can also hold averages and ratios, which do not add up.
    all_add_up = (is_grand | is_sub | np.isnan(stated))[:, found].all()
    if is_worded:
        is_proof = terms_met >= MANY_TERMS or all_add_up
    elif found.sum() > 2:
        # A column of small counts adds up by chance now and then.
        is_small = np.abs(stated[proves][:, found]).max() < SMALL_COUNT
        is_proof = all_add_up or (terms_met >= MANY_TERMS and not is_small)
    else:
        is_proof = all_add_up and (
            terms_met >= MANY_TERMS_UNLABELLED or (proves.sum() > 1 and len(marked) > 5)
        )
    return at[np.flatnonzero(found & is_proof)]
