"""One variable's unweighted coordinates, as the page needs them to place points."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.results.space import Space
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.scaling.ticks import Ticks, ticks_for


@dataclass(frozen=True)
class Line:
    space: Space
    name: str

    @property
    def key(self) -> str:
        """Within one file it decides the values and ticks, so the page fetches a line once."""
        return f"{self.space.key}-{self.name}"

    @property
    def origin(self) -> float:
        """Subtracted so that float32 keeps the detail of large values."""
        scale = self.space.scale_of(self.name)
        return 0.0 if isinstance(scale, CategoryScale) else scale.middle

    def values(self, rows: Indices) -> Floats:
        """Coordinates less the origin; for a category, level codes."""
        scale, values = self.space.scale_of(self.name), self.space.measured[self.name].values[rows]
        if isinstance(scale, CategoryScale):
            return scale.codes(values).astype(np.float64)
        return np.asarray(scale.coordinates(values)[0] - self.origin)

    def ticks(self) -> Ticks:
        return ticks_for(
            self.space.measured[self.name], self.space.scale_of(self.name), self.origin
        )
