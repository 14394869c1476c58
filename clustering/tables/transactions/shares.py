"""The levels of a column that each get a share of a customer's purchases."""

import numpy as np

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.tables.column import GAP_LABEL
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.transactions.lines import Labelled

MOST_SHARES = 12
THE_REST = "(the rest)"


def largest_levels(labelled: Labelled, among: Flags, values: Floats) -> tuple[str, ...]:
    """By value, the largest first. The smallest share one level."""
    sizes = np.bincount(labelled.codes[among] + 1, np.nan_to_num(values[among]))
    largest = [at for at in np.argsort(-sizes, kind="stable")[:MOST_SHARES].tolist() if sizes[at]]
    levels = tuple(labelled.names[at - 1].as_py() if at else GAP_LABEL for at in largest)
    return (*levels, THE_REST) if np.count_nonzero(sizes) > len(largest) else levels


def places_among(levels: tuple[str, ...], labelled: Labelled) -> Indices:
    """Each line's position in `levels`. Any other level is of the rest, or else is −1."""
    exact = {level: at for at, level in enumerate(levels)}
    alike = {folded(level): at for level, at in exact.items()}
    other = exact.get(THE_REST, -1)
    names = [*labelled.names.to_pylist(), GAP_LABEL]
    places = np.array([exact.get(name, alike.get(folded(name), other)) for name in names])
    return places[labelled.codes]
