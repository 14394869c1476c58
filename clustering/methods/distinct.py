import numpy as np
import pandas as pd

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Floats, Indices
from commensura.clustering.base.weighted import CaseWeights


def distinct_rows(
    coordinates: Floats, most: int, counts: CaseWeights = None
) -> tuple[Floats, Floats] | None:
    """Distinct rows in order of appearance and their counts, or None if there are over `most`."""
    for rows in (coordinates[:, : 4 * most], coordinates):
        codes: Indices = np.zeros(rows.shape[1], np.intp)
        for line in rows:
            line_codes, values = pd.factorize(line)
            codes, seen = pd.factorize(codes * len(values) + line_codes)
            if len(seen) > most:
                return None
            if len(seen) == len(codes):
                break
        if len(codes) == coordinates.shape[1]:
            break
    first = np.unique(codes, return_index=True)[1]
    return np.ascontiguousarray(coordinates[:, first]), weighted.bincount(codes, counts)
