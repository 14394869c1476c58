"""Columns that share a unit share one scale, so that a pound stays a pound among them."""

from dataclasses import replace

import numpy as np

from clustering.arrays import Flags
from clustering.recipe import Recipe
from clustering.scaling.scalers import SCALERS, LinearRuler
from clustering.scaling.scales import NumberScale
from clustering.table import Column


def pooled(
    scales: dict[Column, NumberScale], geometry: Recipe, rows: Flags
) -> dict[Column, NumberScale]:
    """The root mean square of a group's spreads; for ranks, the ranks of all its values."""
    groups: dict[tuple[str, bool], list[Column]] = {}
    for column, scale in scales.items():
        # A logged pound is not a pound, so logged columns pool only with each other.
        if unit := geometry.variable(column.name).unit:
            groups.setdefault((unit, scale.log), []).append(column)
    shared = dict(scales)
    for members in groups.values():
        rulers = [scales[column].ruler for column in members]
        if linear := [ruler for ruler in rulers if isinstance(ruler, LinearRuler)]:
            spread = float(np.sqrt(np.mean([ruler.spread**2 for ruler in linear])))
            rulers = [replace(ruler, spread=spread) for ruler in linear]
        else:
            values = np.concatenate([scales[each].treated(each.values[rows]) for each in members])
            rulers = [SCALERS[geometry.scaler].fit(values[~np.isnan(values)])] * len(members)
        for column, ruler in zip(members, rulers, strict=True):
            shared[column] = replace(scales[column], ruler=ruler)
    return shared
