import numpy as np
import pandas as pd

from commensura.clustering.base.arrays import Floats, Indices


def distinct_rows(coordinates: Floats, most: int) -> tuple[Floats, Floats] | None:
    """Distinct rows in order of appearance and their counts, or None if there are over `most`."""
    for rows in (coordinates[:, : 4 * most], coordinates):
        codes: Indices = np.zeros(rows.shape[1], np.intp)
        for line in rows:
            line_codes, values = pd.factorize(line)
            codes, seen = pd.factorize(codes * len(values) + line_codes)
            if len(seen) > most:
                return None
    _, first, counts = np.unique(codes, return_index=True, return_counts=True)
    return np.ascontiguousarray(coordinates[:, first]), counts.astype(np.float64)
