"""Columns that share a unit share one scale, so that a pound stays a pound among them."""

from dataclasses import replace

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.scaling.rulers import LinearRuler
from commensura.clustering.scaling.scalers import Scaler
from commensura.clustering.scaling.scales import NumberScale
from commensura.clustering.scaling.treatment import Treatment
from commensura.clustering.tables.column import Column


def pooled(
    scales: dict[Column, NumberScale],
    treatments: dict[Column, Treatment],
    scaler: Scaler,
    rows: Flags,
    case_weights: CaseWeights = None,
) -> dict[Column, NumberScale]:
    """The root mean square of a group's spreads; or else one ruler fitted on all its values."""
    groups: dict[tuple[str, bool], list[Column]] = {}
    for column, scale in scales.items():
        # A logged pound is not a pound, so logged columns pool only with each other.
        if unit := treatments[column].unit:
            groups.setdefault((unit, scale.log), []).append(column)
    shared = dict(scales)
    for members in groups.values():
        rulers = [scales[column].scaler for column in members]
        if linear := [ruler for ruler in rulers if isinstance(ruler, LinearRuler)]:
            spread = float(np.sqrt(np.mean([ruler.spread**2 for ruler in linear])))
            rulers = [replace(ruler, spread=spread) for ruler in linear]
        else:
            values = np.concatenate([scales[each].treated(each.values[rows]) for each in members])
            weights = None if case_weights is None else np.tile(case_weights[rows], len(members))
            rulers = [scaler.ruler_for(*weighted.present(values, weights))] * len(members)
        for column, ruler in zip(members, rulers, strict=True):
            shared[column] = replace(scales[column], scaler=ruler)
    return shared
