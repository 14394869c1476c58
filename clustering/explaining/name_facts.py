"""What a name could say about each segment, read from the centres."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from commensura.clustering.base import weighted
from commensura.clustering.base.arrays import Flags, Floats
from commensura.clustering.base.row_order import sample_of
from commensura.clustering.base.weighted import CaseWeights
from commensura.clustering.base.wording import shortened
from commensura.clustering.explaining.plain_names import (
    answer_of,
    is_quotation,
    is_time,
    plain_names,
)
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.space import Space
from commensura.clustering.scaling.scales import CategoryScale
from commensura.clustering.tables.column import GAP_LABEL, Column

# In standard deviations from everyone's mean.
NOTABLE, EXTREME = 0.3, 3.0
MOSTLY = 0.6
LONGEST_LABEL = 32
CORRELATED_ROWS = 2000
# A group is spoken of as one if its members' mean correlation is at least this.
COHERENT = 0.15
# Where some members run against the rest, it takes this many to say which way is high.
FEWEST_AGREEING = 3
# Two variables tell one fact from this correlation, if a segment differs on them accordingly.
ALIKE = 0.5

_CORRELATIONS: WeakKeyDictionary[Space, Floats] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Measure:
    """A number, a group of numbers, or one level's share, in each of the partition's groups."""

    label: str
    columns: tuple[Column, ...]
    z: Floats  # (k,)
    shares: Floats | None = None  # (k,), for a level
    level: str = ""
    answer: bool | None = None  # if the level is a plain yes or no
    is_group: bool = False
    place: int | None = None  # of a lone number, among the variables

    def words(self, group: int) -> tuple[str, str]:
        """How much, and of what: ("high", "income"), ("no", "loan") or ("", "job: retired")."""
        z, label = self.z[group], shortened(self.label, LONGEST_LABEL)
        if self.shares is not None:
            if self.answer is None:
                return "", f"{label}: {shortened(self.level, LONGEST_LABEL)}"
            if is_quotation(label):
                return ("yes to" if self.answer else "no to"), label
            return ("" if self.answer else "no"), label
        if abs(z) < NOTABLE:
            return "mid", label
        below, above = ("early", "late") if all(map(is_time, self.columns)) else ("low", "high")
        way = above if z > 0 else below
        return (f"very {way}" if abs(z) > EXTREME else way), label


def measures_of(result: Segmentation, counted: Flags) -> list[Measure]:
    """Against everyone in the `counted` groups. The other groups have no say in any yardstick."""
    space, centres = result.space, result.partition.centres
    sizes = result.partition.weighted_sizes
    parts = np.where(counted, sizes, 0) / sizes[counted].sum()
    offsets = centres - parts @ centres
    between_all = sizes @ (centres - space.means) ** 2 / sizes.sum()
    within = np.maximum(0, space.variances - between_all) * sizes.sum() / sizes[counted].sum()
    spreads = np.sqrt(within + parts @ offsets**2)
    # What is left of a spread that only uncounted groups had is rounding.
    z = offsets / np.where(spreads > 1e-9 * np.sqrt(space.variances), spreads, np.inf)
    labels = plain_names(space.table[name] for name in space.scales)
    measures = list(_groups(result, z))
    for place, (name, dims) in enumerate(space.dims.items()):
        column = space.table[name]
        if column.is_category or (column.is_two_valued and not space.is_centred(name)):
            measures += _levels(space, column, labels[name], centres[:, dims], parts)
        else:
            measures.append(Measure(labels[name], (column,), z[:, dims.start], place=place))
    return measures


def _levels(
    space: Space, column: Column, label: str, centres: Floats, parts: Floats
) -> Iterator[Measure]:
    scale = space.scales[column.name]
    if isinstance(scale, CategoryScale):
        shares = scale.level_shares(centres)
    else:
        first, second = scale.coordinates(np.array([0.0, 1.0]))[0]
        share = (centres[:, 0] - first) / ((second - first) or 1.0)
        shares = np.column_stack([1 - share, share])
    levels = [*column.levels, GAP_LABEL]
    for at in np.flatnonzero(shares.max(axis=0) >= MOSTLY).tolist():
        share = shares[:, at]
        everyone = float(parts @ share)
        z = (share - everyone) / max(everyone * (1 - everyone), 1e-4) ** 0.5
        if column.levels:
            yield Measure(label, (column,), z, share, levels[at], answer_of(column, levels[at]))
        else:
            yield Measure(label, (column,), z, share, answer=bool(at))


def _groups(result: Segmentation, z: Floats) -> Iterator[Measure]:
    """A member that runs against most of its group, as a reversed question does, is turned."""
    space = result.space
    for name, members in result.recipe.sliders.items():
        columns = tuple(space.table[each] for each in members)
        if not result.recipe.group(name) or any(each.is_category for each in columns):
            continue
        # Centred answers add up to nothing, so nobody is high or low on them all.
        if any(map(space.is_centred, members)):
            continue
        places = [list(space.dims).index(each) for each in members]
        within = correlations_in(space)[np.ix_(places, places)]
        axis = np.linalg.eigh(within)[1][:, -1]
        signs = np.where(axis >= 0, 1, -1)
        signs *= np.sign(signs.sum()) or 1
        variance, count = float(signs @ within @ signs), len(members)
        turned = int((signs < 0).sum())
        has_a_way_up = not turned or count - turned >= max(FEWEST_AGREEING, turned + 1)
        if has_a_way_up and variance >= count + COHERENT * count * (count - 1) - 1e-9:
            total = z[:, [space.dims[each].start for each in members]] @ signs
            yield Measure(name, columns, total / variance**0.5, is_group=True)


def correlations_in(space: Space) -> Floats:
    """Between the variables' first coordinates, on a sample. No weight changes them."""
    if space not in _CORRELATIONS:
        rows = sample_of(space.problem.order, CORRELATED_ROWS)
        starts = [dims.start for dims in space.dims.values()]
        lines = space.coordinates[np.ix_(starts, rows)]
        _CORRELATIONS[space] = correlations(lines, weighted.take(space.case_weights, rows))
    return _CORRELATIONS[space]


def correlations(lines: Floats, case_weights: CaseWeights = None) -> Floats:
    """Between the rows of (variables, customers), with the extremes brought in."""
    low, high = _inner_ends(lines, case_weights)[:, :, None]
    lines = np.where(low < high, lines.clip(low, high), lines)
    lines = lines - np.average(lines, axis=1, weights=case_weights, keepdims=True)
    if case_weights is not None:
        lines *= np.sqrt(case_weights)
    lengths = np.linalg.norm(lines, axis=1, keepdims=True)
    lines /= np.where(lengths, lengths, 1)
    return np.asarray(lines @ lines.T)


def _inner_ends(lines: Floats, case_weights: CaseWeights) -> Floats:
    """(2, variables): the values nearest to the 1st and 99th percentiles."""
    if case_weights is None:
        return np.asarray(np.percentile(lines, [1, 99], axis=1, method="nearest"))
    places = np.rint(np.array([0.01, 0.99]) * (weighted.as_counts(case_weights).sum() - 1))
    tallies = (weighted.tallied(line, case_weights) for line in lines)
    return np.column_stack([weighted.in_places(*each, places) for each in tallies])
