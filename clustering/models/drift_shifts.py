"""How each segment's profile in a later file differs from the model's."""

from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.explaining.profiles import Trait, members_of, traits_of
from commensura.clustering.models.assigning import Assigned
from commensura.clustering.models.levels import UNSEEN, codes_of
from commensura.clustering.models.model import Model
from commensura.clustering.tables.column import Column

# In old standard deviations.
NOTICEABLE = 0.01


@dataclass(frozen=True)
class Shift:
    segment: int
    trait: Trait  # as it is now
    then: float
    z: float  # the change, in the old standard deviations

    @property
    def title(self) -> str:
        """By the column's label, where the trait's own title has its name."""
        shown, level = self.trait.column.shown, self.trait.level
        return shown if level is None else f"{shown}: {level}"

    @property
    def texts(self) -> tuple[str, str]:
        """Then and now. A measure that has fallen to 0 for everyone only looks like a flag."""
        trait, column = self.trait, self.trait.column
        is_measure = trait.level is None and (column.unit or not 0 <= self.then <= 1)
        text = column.text if trait.is_share and is_measure else trait.text
        return text(self.then), text(trait.means[self.segment])


def shifts_of(model: Model, assigned: Assigned, weights: CaseWeights) -> list[Shift]:
    segments, averages = assigned.segments, model.averages
    if weights is not None:
        segments = np.where(weights > 0, segments, np.uint8(0))
    elif model.weighting:
        # Beside weighted averages, the weighting itself would pass for drift.
        averages = model.weighting.plain_averages
    members = members_of(segments)
    traits = {
        (name, trait.level): trait
        for name in (model.inputs if members else ())
        for trait in traits_of(
            _labelled(model, _in_old_levels(model, assigned.prepared[name])),
            members,
            True,
            every_level=True,
            case_weights=weights,
        )
    }
    shifts = [
        Shift(number, trait, then, (trait.means[number] - then) / average.spread)
        for average in averages
        if average.spread and (trait := traits.get((average.column, average.level)))
        for number, then in average.means
        if number in trait.means
    ]
    return sorted(
        (each for each in shifts if abs(each.z) >= NOTICEABLE), key=lambda shift: -abs(shift.z)
    )


def _labelled(model: Model, column: Column) -> Column:
    """With the label and the unit that the user gave it when the model was made."""
    asked = model.analysis.reading.of(column.name)
    return replace(
        column,
        label=asked.label or model.inputs[column.name].label,
        unit=column.unit if asked.unit is None else asked.unit,
    )


def _in_old_levels(model: Model, column: Column) -> Column:
    source = model.inputs[column.name]
    if not source.levels:
        return column
    codes, levels = codes_of(source, column.cells), source.level_names
    values = np.where(codes == UNSEEN, len(levels), codes)
    return replace(column, kind=source.kind, values=values, levels=(*levels, "(unseen)"))
