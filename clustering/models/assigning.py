"""Gives new rows their segments with a model's own statistics, and flags what it has not seen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels, in_steps
from commensura.clustering.explaining.quality import outside_all
from commensura.clustering.methods.rules import Gaussians
from commensura.clustering.models.model import NUMERAL, Clustering, Input, Model
from commensura.clustering.results.added_columns import (
    name_column,
    note_column,
    reasons_for,
    segment_column,
)
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.tables.reading.cells import distinct
from commensura.clustering.tables.reading.keys import keys_across_files
from commensura.clustering.tables.reading.levels import BLANK_LEVELS, folded
from commensura.clustering.tables.sheet import Sheet, added_to
from commensura.clustering.tables.table import Table

UNSEEN = -1.0
FAR = "far outside every segment"


@dataclass(frozen=True, eq=False)
class Assigned:
    table: Table
    segments: Labels
    reasons: dict[str, Flags]  # why a row is flagged

    def sheet(self, model: Model) -> Sheet:
        added = [segment_column("segment", self.segments), name_column(model.names, self.segments)]
        return added_to(self.table, [*added, note_column(self.reasons, self.table.rows)])


def codes_of(source: Input, cells: pa.Array) -> Floats:
    """Positions among the model's levels: NaN for a gap, and UNSEEN for a new level."""
    key = folded if source.merges_spellings else str
    known = {key(each): code for code, level in enumerate(source.levels or ()) for each in level}
    typed, positions = distinct(cells)
    resaved: dict[str, float] = {}
    for each, code in zip(_resaved(list(known)), known.values(), strict=True):
        resaved[each] = code if resaved.get(each, code) == code else UNSEEN
    keys = [key(each) for each in typed.to_pylist()]

    def code_of(spelling: str, plain: str) -> float:
        if folded(spelling) in BLANK_LEVELS:
            return np.nan
        code = known.get(spelling, resaved.get(plain, UNSEEN))
        if code == UNSEEN and re.match(NUMERAL, spelling):
            return source.codes_by_number.get(float(spelling), UNSEEN)
        return code

    codes = list(map(code_of, keys, _resaved(keys)))
    return np.array(codes, np.float64)[positions]


def _resaved(spellings: list[str]) -> list[str]:
    """Spaces are kept, since a model may have been told that they make another level."""
    keys = keys_across_files(pa.array(spellings, pa.string())).to_pylist()
    return [
        key if each == each.strip() else each for each, key in zip(spellings, keys, strict=True)
    ]


def assign(model: Model, table: Table) -> Assigned:
    values = {
        name: codes_of(each, table[name].cells) if each.levels else table[name].values
        for name, each in model.inputs.items()
    }
    steps = in_steps(max(stage.dims for stage in model.stages), table.rows)
    parts = [_assign(model, {name: each[rows] for name, each in values.items()}) for rows in steps]
    reasons = {
        reason: np.concatenate([each[reason] for _, each in parts]) for reason in parts[0][1]
    }
    segments = np.concatenate([each for each, _ in parts])
    return Assigned(
        table, segments, {reason: rows for reason, rows in reasons.items() if rows.any()}
    )


def _assign(model: Model, values: dict[str, Floats]) -> tuple[Labels, dict[str, Flags]]:
    segments = np.zeros(len(next(iter(values.values()))), np.uint8)
    for stage in model.stages:
        placed, is_free = _Placed.of(stage, values), segments == 0
        takes_part = is_free & ~np.any([placed.blank, *placed.excluded.values()], axis=0)
        segments[takes_part] = np.array(stage.segments, np.uint8)[placed.labels()[takes_part]]
    is_assigned = segments > 0
    reasons = reasons_for(
        stage.transform.scales,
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
