"""Deterministic k-means: search a summary widely, then refine the best on ever more rows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.row_order import content_order
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.methods.distinct import distinct_rows
from commensura.clustering.methods.kmeans import enumeration, stages
from commensura.clustering.methods.kmeans.samples import (
    FIRST_ROWS,
    Packing,
    by_shape,
    growing_samples,
    spaced,
)
from commensura.clustering.methods.kmeans.settling import settle
from commensura.clustering.methods.partition import Partition

TIE = 1e-9


class KMeansSolver:
    def __init__(
        self,
        coordinates: Floats,
        seed: int,
        case_weights: CaseWeights = None,
        order: Indices | None = None,
    ) -> None:
        """Prepare for coordinates (dims, rows): scaled, not weighted, and not all alike.

        `order` is the rows' order by content, if it is already known.
        """
        self._coordinates = coordinates
        self._seed = seed
        # The kernels take no row to be lighter than one.
        self._counts = None if case_weights is None else weighted.as_counts(case_weights)
        self._one_row = 1.0 if case_weights is None else weighted.one_row(case_weights)
        order = content_order(coordinates) if order is None else order
        self._probes = spaced(order)
        self._distinct = distinct_rows(coordinates, 2 * FIRST_ROWS - 1, self._counts)
        points, counts = self._distinct or (coordinates, self._counts)
        if self._distinct:
            order = content_order(points[by_shape(points)])
        self._packing = Packing.around(points, order)
        self._samples = growing_samples(points, self._packing, order, seed, counts)

    def partition(self, weights: Floats, k: int) -> Partition:
        finished, lowest = [], np.inf
        for centres in self._finalists(weights, k):
            finished.append(self._finish(weights, centres, bar=lowest * (1 + TIE)))
            lowest = min(lowest, finished[-1].objective)
        best = [partition for partition in finished if partition.objective <= lowest * (1 + TIE)]
        if len(best) == 1:
            return best[0]
        # The fixed rule for a tie: the partition that keeps the earliest rows together.
        different = {pd.factorize(each.labels)[0].astype(np.uint8).tobytes(): each for each in best}
        return replace(different[min(different)], tied=len(different) > 1)

    def partition_near(self, weights: Floats, k: int, starts: Floats) -> Partition:
        """A quick answer, helped by centres (solutions, k, dims) from weights like these.

        It depends on those, so it may be counted but never shown as the result.
        """
        if self._is_enumerated or starts.shape[1] != k:
            return self.partition(weights, k)
        packed = self._packing.pack_weights(weights)
        given = self._packing.pack_centres(starts, packed)
        found = stages.best_near(self._samples, packed, given, self._seed)
        return self._finish(weights, self._packing.unpack(found, packed), np.inf)

    @property
    def _is_enumerated(self) -> bool:
        return self._samples[-1].rows <= enumeration.MOST_ROWS

    def _finalists(self, weights: Floats, k: int) -> list[Floats]:
        """The centres of the best solution, and of any that may be exactly as good."""
        if self._distinct and self._is_enumerated:
            return enumeration.best_centres(*self._distinct, weights, k)
        if k == 1:
            return [np.average(self._coordinates, axis=1, weights=self._counts)[None]]
        packed = self._packing.pack_weights(weights)
        found = stages.finalists(self._samples, packed, k, self._seed)
        return [self._packing.unpack(centres, packed) for centres in found]

    def _finish(self, weights: Floats, centres: Floats, bar: float) -> Partition:
        """Label in float64, and finish whatever a sample or float32 left unsettled."""
        labels, totals = settle(
            self._coordinates,
            weights,
            centres,
            bar=bar / self._one_row,
            counts=self._counts,
            probes=self._probes,
        )
        objective = self._one_row * max(0.0, totals.squares - totals.gain(weights))
        sizes, is_weighted = self._one_row * totals.sizes, self._counts is not None
        return Partition.by_falling_size(labels, sizes, totals.centres, objective, is_weighted)
