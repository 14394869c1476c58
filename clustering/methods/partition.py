"""What every clustering method returns, before its segments are numbered."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.methods.rules import Rule

GROUPINGS_KEPT = 4


@dataclass(frozen=True)
class Partition:
    """Groups in order of falling size; equal sizes in order of their first row."""

    labels: Labels  # (rows,), from 0
    sizes: Indices  # (k,)
    centres: Floats  # (k, dims): the means, scaled but not weighted
    objective: float  # the sum of squared weighted distances to the centres
    tied: bool = False  # a different partition is exactly as good
    # The group that each of the method's own labels became. `rule` and `detail` use those labels.
    group_of: dict[int, int] = field(default_factory=dict)
    rule: Rule | None = None  # exact, for new rows
    detail: object = None  # what the method alone can show
    remark: Note | None = None  # on any sampling
    aside: tuple[int, ...] = ()  # the groups that were set aside, in the order that they were
    masses: Floats | None = None  # (k,): each group's total case weight, if there are any

    @property
    def weighted_sizes(self) -> Floats:
        """The plain sizes if there are no case weights."""
        return self.sizes.astype(np.float64) if self.masses is None else self.masses

    @classmethod
    def by_falling_size(
        cls, labels: Labels, sizes: Floats, centres: Floats, objective: float, **more: Any
    ) -> "Partition":
        first_rows = [np.argmax(labels == group) for group in range(len(sizes))]
        order = np.lexsort((first_rows, -sizes))
        labels = np.argsort(order).astype(np.uint8).take(labels)
        order = order[sizes[order] > 0]
        group_of = {label: group for group, label in enumerate(order.tolist())}
        sizes_in_order = sizes[order].astype(np.intp)
        return cls(labels, sizes_in_order, centres[order], objective, group_of=group_of, **more)

    @classmethod
    def of(cls, coordinates: Floats, weights: Floats, labels: Labels, **more: Any) -> "Partition":
        sizes, means, within = summed(coordinates, labels)
        return cls.by_falling_size(labels, sizes, means, float(within @ weights**2), **more)

    def beside(self, coordinates: Floats, weights: Floats, aside: Labels) -> "Partition":
        """This partition of the rows not set aside, and a group for each segment that was."""
        k, rows = len(self.sizes), np.flatnonzero(aside)
        sizes, means, within = summed(coordinates[:, rows], aside[rows] - np.uint8(1))
        labels = aside + np.uint8(k - 1)
        labels[aside == 0] = self.labels
        whole = self.by_falling_size(
            labels,
            np.concatenate([self.sizes, sizes]),
            np.vstack([self.centres, means]),
            self.objective + float(within @ weights**2),
            tied=self.tied,
            rule=self.rule,
            detail=self.detail,
            remark=self.remark,
        )
        return replace(
            whole,
            group_of={label: whole.group_of[group] for label, group in self.group_of.items()},
            aside=tuple(group for label, group in sorted(whole.group_of.items()) if label >= k),
        )


def summed(coordinates: Floats, labels: Labels) -> tuple[Floats, Floats, Floats]:
    """Sizes (k,), means (k, dims), and the squares about those means in each dimension."""
    groups = labels.astype(np.intp)
    sizes = np.bincount(groups).astype(np.float64)
    means = np.array([np.bincount(groups, line) for line in coordinates]) / np.maximum(sizes, 1)
    within = [((line - at[groups]) ** 2).sum() for line, at in zip(coordinates, means, strict=True)]
    return sizes, np.ascontiguousarray(means.T), np.array(within)


def sampling_remark(used: int, rows: int, code: Code) -> Note | None:
    return Note.of(code, rows=used) if used < rows else None


class Solver(Protocol):
    """A method made ready for one set of coordinates and one seed."""

    def partition(self, weights: Floats, k: int) -> Partition:
        """The same for the same weights (dims,) and k, whatever was asked before."""


class RuleSolver:
    """For a method that ignores weights: one rule for each k, and a weight only rescores it."""

    def __init__(self, coordinates: Floats, fit: Callable[[int], tuple[Rule, Note | None]]) -> None:
        @lru_cache(GROUPINGS_KEPT)
        def grouping(k: int) -> tuple[Partition, Floats]:
            rule, remark = fit(k)
            labels = rule.label(coordinates, np.ones(len(coordinates)))
            sizes, means, within = summed(coordinates, labels)
            found = Partition.by_falling_size(labels, sizes, means, 0.0, rule=rule, remark=remark)
            return found, within

        self._grouping = grouping

    def partition(self, weights: Floats, k: int) -> Partition:
        found, within = self._grouping(k)
        return replace(found, objective=float(within @ weights**2))
