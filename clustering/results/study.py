"""One table and the answers already worked out on it."""

import threading
from collections.abc import Callable
from functools import cached_property, lru_cache
from weakref import WeakSet

import numpy as np

from commensura.clustering.base.arrays import Indices, Labels
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Jobs
from commensura.clustering.base.limits import MOST_SET_ASIDE
from commensura.clustering.base.wording import listed
from commensura.clustering.methods.partition import Partition
from commensura.clustering.recipes.analysis import MOST_NAMINGS, Analysis, Typed
from commensura.clustering.recipes.recipe import Aside, Recipe, Variable
from commensura.clustering.results.comparison import (
    SAME_GROUP_FROM,
    Comparison,
    compare,
    jaccard,
    matched_to,
)
from commensura.clustering.results.drawn import Drawn
from commensura.clustering.results.segmentation import Segmentation, numbered, segment_in
from commensura.clustering.results.space import Space, build_space
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.guessing import repeated_customers

SPACES_KEPT = 4
MATCHES_KEPT = 64
# Enough for several sliders' strips.
MOST_ANSWERS = 1024
BYTES_BESIDE_LABELS = 4000
BYTES_A_ROW_IN_A_JOB = 16
# A paused job can hold a copy of the table, so a large table keeps few. A room shares the sample.
FEWEST_JOBS, MOST_JOBS, JOB_CELLS = 2, 64, 2_000_000
MOST_DRAWN = 10_000
EXTREMES_DRAWN = 5
DEFAULT_K = 4
RECIPES_DRAWN = 64


def _no_partition(recipe: Recipe) -> list[Partition]:
    return []


class Study:
    def __init__(self, table: Table, relabelled: "Study | None" = None) -> None:
        """`relabelled` is of the same table under other labels, so the two share their answers."""
        self.table = table
        self._living: WeakSet[Space] = WeakSet()  # also those that only a job holds
        self._lock = threading.Lock()
        self._spaces = lru_cache(SPACES_KEPT)(self.fresh_space)
        self._aside_rows = lru_cache(MOST_SET_ASIDE)(self._find_aside)
        answers = table.limits.answer_bytes // (table.rows + BYTES_BESIDE_LABELS)
        # Each recipe's list is empty until its partition is found.
        self._partitions = lru_cache(min(MOST_ANSWERS, answers))(_no_partition)
        if relabelled:
            self._partitions = relabelled._partitions
        self._matches = lru_cache(MATCHES_KEPT)(self._match)
        self._named = lru_cache(MOST_NAMINGS)(self._find_named)
        # Shared by the checks that ask how far a recipe's segments hold.
        self.drawn_for: Callable[[Recipe], Drawn] = lru_cache(RECIPES_DRAWN)(lambda recipe: Drawn())
        cells = table.rows * len(table.columns)
        self.jobs = Jobs(kept=min(MOST_JOBS, FEWEST_JOBS + JOB_CELLS // cells))

    def space(self, recipe: Recipe) -> Space:
        return self._spaces(recipe.geometry())

    def fresh_space(self, recipe: Recipe) -> Space:
        """For background work, which must not push out the few spaces that a drag is using."""
        aside = self._aside_rows(recipe.aside) if recipe.aside else None
        space = build_space(self.table, recipe.geometry(), aside)
        with self._lock:
            self._living.add(space)
        return space

    @property
    def bytes_cached(self) -> int:
        """Roughly. All of it can be worked out again."""
        with self._lock:
            spaces = sum(each.coordinates.nbytes for each in self._living)
        results = self._partitions.cache_info().currsize + self._named.cache_info().currsize
        answers = results * (self.table.rows + BYTES_BESIDE_LABELS)
        # A solver keeps its own, smaller copy of a space.
        return 3 * spaces // 2 + answers + len(self.jobs) * self.table.rows * BYTES_A_ROW_IN_A_JOB

    def _find_aside(self, aside: tuple[Aside, ...]) -> Labels:
        earlier, last = aside[:-1], aside[-1]
        recipe = last.recipe.but(aside=earlier)
        found = segment_in(self.fresh_space(recipe), recipe)
        if last.group >= len(found.numbers) or last.group in found.partition.aside:
            raise InputError("A segment that was set aside is not in this table. Bring it back.")
        rows = self._aside_rows(earlier).copy() if earlier else np.zeros(self.table.rows, np.uint8)
        rows[found.segments == found.numbers[last.group]] = len(aside)
        return rows

    def segment(self, recipe: Recipe, numbers: tuple[int, ...] = ()) -> Segmentation:
        """Numbered as given, or else by falling size."""
        essentials, space = recipe.essentials(), self.space(recipe)
        found = self._partitions(essentials)
        if not found:
            found.append(segment_in(space, essentials).partition)
        return numbered(recipe, space, found[0], numbers)

    def compare(self, analysis: Analysis) -> Comparison:
        baseline = self.segment(analysis.baseline, analysis.numbers)
        numbers, overlap = self._matches(
            analysis.baseline.essentials(), analysis.numbers, analysis.recipe.essentials()
        )
        return Comparison(baseline, self.segment(analysis.recipe, numbers), overlap)

    def _match(
        self, baseline: Recipe, numbers: tuple[int, ...], recipe: Recipe
    ) -> tuple[tuple[int, ...], Indices]:
        found = compare(self.segment(baseline, numbers), self.segment(recipe))
        return found.now.numbers, found.overlap

    def name_places(
        self, analysis: Analysis, now: Segmentation, part: Typed = "names"
    ) -> dict[int, tuple[int, int]]:
        """For each named segment, which of the work's namings names it, and as which group.

        A name goes to the segment that best matches the one it was given to. Of two names for
        one segment, it shows the one that matches better. Descriptions and actions do the same.
        """
        offers = []
        for at, naming in enumerate(analysis.namings):
            texts = naming.typed[part]
            if not (any(texts) and (named := self._named(naming.recipe.essentials()))):
                continue
            matched, overlap = matched_to(*named, now)
            given = dict(zip(named[1], texts, strict=False))
            for number, match in zip(now.numbers, matched.numbers, strict=True):
                if given.get(match) and (likeness := jaccard(overlap, match)) >= SAME_GROUP_FROM:
                    offers.append((likeness, at, match - 1, number))
        return {number: (at, group) for _, at, group, number in sorted(offers)}

    def _find_named(self, recipe: Recipe) -> tuple[Labels, tuple[int, ...]] | None:
        """None where this table cannot give the segments that were named."""
        try:
            found = self.segment(recipe)
        except InputError:
            return None
        return found.segments, found.numbers

    def given_names(
        self, analysis: Analysis, now: Segmentation, part: Typed = "names"
    ) -> dict[int, str]:
        namings, places = analysis.namings, self.name_places(analysis, now, part)
        return {number: namings[at].typed[part][group] for number, (at, group) in places.items()}

    @property
    def default_columns(self) -> list[str]:
        return [column.name for column in self.table.columns if column.role == "cluster"]

    def default_recipe(self, columns: list[str] | None = None) -> Recipe:
        """On the columns given, or else on those that reading put in the distance."""
        names = columns or self.default_columns
        if not names:
            raise InputError(self._why_nothing_is_usable())
        recipe = Recipe(variables=tuple(Variable(column=name, on=True) for name in names))
        space = self.space(recipe)
        k = min(max(2, space.coordinates.shape[1] // 3), DEFAULT_K)
        return recipe.but(k=min(k, space.problem.most_groups))

    def _why_nothing_is_usable(self) -> str:
        if self.table.rows == 1:
            return f"{self.table.name} has only one row. Segments need at least two customers."
        reasons = listed([f"{column.name} ({column.reason})" for column in self.table.columns])
        return (
            f"{self.table.name} has no column to measure customers by: {reasons}. "
            "Add a column of numbers or categories that differ between customers."
        )

    @cached_property
    def repeated_customers(self) -> int:
        return repeated_customers(self.table)

    @cached_property
    def drawn(self) -> Indices:
        """The rows on the plots, shuffled so that no segment hides another.

        Each variable's extremes come first, because an outlier can be a whole segment.
        """
        rank = np.random.default_rng(0).random(self.table.rows)
        for column in self.table.columns if self.table.rows > EXTREMES_DRAWN else ():
            if column.usable and not column.is_category:
                for values in (column.values, -column.values):
                    rank[np.argpartition(values, EXTREMES_DRAWN)[:EXTREMES_DRAWN]] -= 1
        return np.argsort(rank)[:MOST_DRAWN].copy()
