"""What every clustering method returns, before its segments are numbered."""

from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices, Labels
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.rules import Rule


@dataclass(frozen=True)
class Partition:
    """Groups by falling size, under any case weights; equal sizes by their rising centres."""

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
        cls,
        labels: Labels,
        sizes: Floats,
        centres: Floats,
        objective: float,
        is_weighted: bool = False,
        **more: Any,
    ) -> "Partition":
        """If `is_weighted`, the sizes given are totals of case weights."""
        counts = sizes.astype(np.intp)
        if is_weighted:
            counts[:] = [np.count_nonzero(labels == group) for group in range(len(sizes))]
        # Rounding makes equals of totals that differ only by the order of their sums.
        ranked = np.round(sizes / sizes.sum(), 10) if is_weighted else sizes
        placed = np.round(centres / (np.abs(centres).max() or 1.0), 10)
        order = np.lexsort((*placed.T[::-1], -ranked, counts == 0))
        labels = np.argsort(order).astype(np.uint8).take(labels)
        order = order[counts[order] > 0]
        return cls(
            labels,
            counts[order],
            centres[order],
            objective,
            group_of={label: group for group, label in enumerate(order.tolist())},
            masses=sizes[order] if is_weighted else None,
            **more,
        )

    @classmethod
    def of(
        cls,
        coordinates: Floats,
        weights: Floats,
        labels: Labels,
        case_weights: CaseWeights = None,
        **more: Any,
    ) -> "Partition":
        sizes, means, within = summed(coordinates, labels, case_weights)
        objective, is_weighted = float(within @ weights**2), case_weights is not None
        return cls.by_falling_size(labels, sizes, means, objective, is_weighted, **more)

    def with_equals_by_row(self) -> "Partition":
        """The same groups, with those of equal size in the order of their first rows."""
        ranked = np.round(self.weighted_sizes / self.weighted_sizes.sum(), 10)
        if np.diff(ranked).all():
            return self
        first_rows = [(self.labels == group).argmax() for group in range(len(ranked))]
        order = np.lexsort((first_rows, -ranked))
        place = np.argsort(order).tolist()
        return replace(
            self,
            labels=np.array(place, np.uint8).take(self.labels),
            sizes=self.sizes[order],
            centres=self.centres[order],
            masses=weighted.take(self.masses, order),
            group_of={label: place[group] for label, group in self.group_of.items()},
            aside=tuple(place[group] for group in self.aside),
        )

    def under(self, coordinates: Floats, weights: Floats, case_weights: Floats) -> "Partition":
        """The same groups, with their order, centres and objective under case weights."""
        return self._within(self.of(coordinates, weights, self.labels, case_weights))

    def beside(
        self, coordinates: Floats, weights: Floats, aside: Labels, case_weights: CaseWeights = None
    ) -> "Partition":
        """This partition of the rows not set aside, and a group for each segment that was."""
        k, rows = len(self.sizes), np.flatnonzero(aside)
        sizes, means, within = summed(
            coordinates[:, rows], aside[rows] - np.uint8(1), weighted.take(case_weights, rows)
        )
        labels = aside + np.uint8(k - 1)
        labels[aside == 0] = self.labels
        whole = self.by_falling_size(
            labels,
            np.concatenate([self.weighted_sizes, sizes]),
            np.vstack([self.centres, means]),
            self.objective + float(within @ weights**2),
            case_weights is not None,
        )
        return replace(
            self._within(whole),
            aside=tuple(group for label, group in sorted(whole.group_of.items()) if label >= k),
        )

    def _within(self, whole: "Partition") -> "Partition":
        """`whole` was made from these groups. It gains what the method said about them."""
        return replace(
            whole,
            tied=self.tied,
            group_of={label: whole.group_of[group] for label, group in self.group_of.items()},
            rule=self.rule,
            detail=self.detail,
            remark=self.remark,
        )


def summed(
    coordinates: Floats, labels: Labels, case_weights: CaseWeights = None
) -> tuple[Floats, Floats, Floats]:
    """Sizes (k,), means (k, dims), and the squares about those means in each dimension."""

    def counted(line: Floats) -> Floats:
        return line if case_weights is None else line * case_weights

    groups = labels.astype(np.intp)
    sizes = weighted.bincount(groups, case_weights)
    sums = np.array([np.bincount(groups, counted(line)) for line in coordinates])
    means = sums / np.where(sizes > 0, sizes, 1)
    lines = zip(coordinates, means, strict=True)
    within = [counted((line - at[groups]) ** 2).sum() for line, at in lines]
    return sizes, np.ascontiguousarray(means.T), np.array(within)


def sampling_remark(used: int, rows: int, code: Code) -> Note | None:
    return Note.of(code, rows=used) if used < rows else None


class Solver(Protocol):
    """A method made ready for one set of coordinates and one seed."""

    def partition(self, weights: Floats, k: int) -> Partition:
        """The same for the same weights (dims,) and k, whatever was asked before."""
