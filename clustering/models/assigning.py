"""Gives new rows their segments with a model's own statistics, and flags what it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels, in_steps
from commensura.clustering.explaining.quality import outside_all
from commensura.clustering.methods.latent_classes import Classes
from commensura.clustering.methods.rules import Gaussians
from commensura.clustering.models.levels import UNSEEN, codes_of
from commensura.clustering.models.model import Clustering, Model
from commensura.clustering.models.preparing import prepared_for
from commensura.clustering.results.added_columns import (
    name_column,
    note_column,
    reasons_for,
    segment_column,
)
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.sheet import Sheet, added_to
from commensura.clustering.tables.table import Table

FAR = "far outside every segment"


@dataclass(frozen=True, eq=False)
class Assigned:
    table: Table
    segments: Labels
    reasons: dict[str, Flags]  # why a row is flagged
    prepared: Table  # every row of the columns that the model uses
    derived: tuple[Column, ...]

    def sheet(self, model: Model) -> Sheet:
        added = [segment_column("segment", self.segments), name_column(model.names, self.segments)]
        return added_to(
            self.table, [*self.derived, *added, note_column(self.reasons, self.table.rows)]
        )


def assign(model: Model, table: Table) -> Assigned:
    """`table` is a raw file, or a part of one."""
    prepared, derived, left_out = prepared_for(model, table)
    segments, flagged = segments_of(model, prepared)
    segments[left_out.rows] = 0
    reasons = dict(left_out.reasons)
    for reason, rows in flagged.items():
        reasons[reason] = (rows & ~left_out.rows) | reasons.get(reason, False)
    reasons = {reason: rows for reason, rows in reasons.items() if rows.any()}
    return Assigned(table, segments, reasons, prepared, derived)


def segments_of(model: Model, table: Table) -> tuple[Labels, dict[str, Flags]]:
    """For a table that is prepared already. With them come the rows to flag, by why."""
    values = {
        name: codes_of(each, table[name].cells) if each.levels else table[name].values
        for name, each in model.inputs.items()
    }
    steps = in_steps(max(stage.dims for stage in model.stages), table.rows)
    parts = [_assign(model, {name: each[rows] for name, each in values.items()}) for rows in steps]
    reasons = {
        reason: np.concatenate([each[reason] for _, each in parts]) for reason in parts[0][1]
    }
    return np.concatenate([each for each, _ in parts]), reasons


def _assign(model: Model, values: dict[str, Floats]) -> tuple[Labels, dict[str, Flags]]:
    segments = np.zeros(len(next(iter(values.values()))), np.uint8)
    for stage in model.stages:
        placed, is_free = _Placed.of(stage, values), segments == 0
        takes_part = is_free & ~np.any([placed.blank, *placed.excluded.values()], axis=0)
        segments[takes_part] = np.array(stage.segments, np.uint8)[placed.labels()[takes_part]]
    is_assigned = segments > 0
    reasons = reasons_for(
        {} if isinstance(stage.rule, Classes) else stage.transform.scales,
        placed.values,
        is_assigned,
        placed.blank & ~is_assigned,
        {name: rows & ~is_assigned for name, rows in placed.excluded.items()},
    )
    reasons |= {f"unseen level: {name}": rows & is_assigned for name, rows in placed.unseen.items()}
    return segments, reasons | {FAR: placed.outside(model) & is_assigned}


@dataclass(frozen=True, eq=False)
class _Placed:
    """Rows in one stage's space."""

    stage: Clustering
    values: dict[str, Floats]
    coordinates: Floats
    blank: Flags
    excluded: dict[str, Flags]
    unseen: dict[str, Flags]

    @classmethod
    def of(cls, stage: Clustering, given: dict[str, Floats]) -> "_Placed":
        transform, values, unseen = stage.transform, {}, {}
        for each in stage.inputs:
            name, own, scale = each.column, given[each.column], each.scale
            if isinstance(scale, CategoryScale):
                had_gaps = scale.corners.shape[1] > len(each.levels or ())
                unseen[name] = (own == UNSEEN) | (np.isnan(own) & (not had_gaps))
                own = np.where(unseen[name], 0, own)
            elif each.levels:
                unseen[name] = own == UNSEEN
                own = np.where(unseen[name], np.nan, own)
            values[name] = own
        for centring in stage.centrings:
            values |= centring.centred(values)
        blank = np.all([np.isnan(given[name]) for name in values], axis=0)
        coordinates = transform.coordinates(values, np.ones(len(blank), bool))
        for name in (each.column for each in stage.inputs if each.corners):
            coordinates[transform.dims[name], unseen[name]] = 0
        return cls(stage, values, coordinates, blank, transform.excluded(values), unseen)

    def _by_what_is_known(self) -> Iterator[tuple[Indices, Floats]]:
        """Rows that lack the same categories, and weights that leave those out."""
        inputs, rows = self.stage.inputs, len(self.blank)
        lacks = np.array(
            [self.unseen[each.column] if each.corners else np.zeros(rows, bool) for each in inputs]
        )
        odd = np.flatnonzero(lacks.any(axis=0))
        patterns, which = np.unique(lacks[:, odd], axis=1, return_inverse=True)
        groups = [(np.flatnonzero(~lacks.any(axis=0)), np.zeros(len(inputs), bool))]
        groups += [(odd[which.ravel() == at], pattern) for at, pattern in enumerate(patterns.T)]
        weights, dims = (
            np.array([each.weight for each in inputs]),
            [each.scale.dims for each in inputs],
        )
        return (
            (members, np.repeat(weights * ~lack, dims)) for members, lack in groups if len(members)
        )

    def labels(self) -> Labels:
        labels, rule = np.zeros(len(self.blank), np.uint8), self.stage.rule
        if isinstance(rule, Classes):
            answers = [
                np.where(self.unseen.get(name, False), np.nan, values)
                for name, values in self.values.items()
            ]
            return rule.label(np.array(answers), np.ones(len(answers)))
        for rows, weights in self._by_what_is_known():
            coordinates = self.coordinates.take(rows, axis=1)
            if isinstance(rule, Gaussians) and not weights.all():
                labels[rows] = rule.on_dims(weights > 0).label(coordinates[weights > 0], weights)
            else:
                labels[rows] = rule.label(coordinates, weights)
        return labels

    def outside(self, model: Model) -> Flags:
        centres = np.array([each.centre for each in model.segments])
        reach = np.array([each.reach for each in model.segments])
        outside = np.zeros(len(self.blank), bool)
        for rows, weights in self._by_what_is_known():
            outside[rows] = outside_all(self.coordinates[:, rows], weights, centres, reach)
        return outside
