"""What a user should know about a result before trusting it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from commensura.clustering.base.arrays import Flags
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.explaining.agreeing import agreeing_note
from commensura.clustering.explaining.checking.tails import SKEWED, skewness
from commensura.clustering.methods.latent_classes import Classes
from commensura.clustering.methods.rules import Gaussians
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.space import Space
from commensura.clustering.scaling.outliers import CAP_PERCENT, EXCLUDE_BEYOND, caps_of, signed_log
from commensura.clustering.scaling.rulers import LinearRuler
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.scaling.scales import NumberScale
from commensura.clustering.tables.column import Column

Found = TypeVar("Found")

# A segment under this share of people, this far out on a skewed variable, is made of outliers.
SMALL_SEGMENT = 0.05
FAR_OUT = 3.0
FEW = 20
# Under a scaler set by the extremes, 98% of rows in this share of the span are flattened.
FLATTENED = 0.25


@dataclass(frozen=True)
class Tail:
    log_helps: bool
    can_cap: bool
    middle_span: float  # the share of the range that lies between the caps


def _once_a_space(work: Callable[[Space], Found]) -> Callable[[Space], Found]:
    """For passes over the rows, which a drag must not repeat."""
    found: WeakKeyDictionary[Space, Found] = WeakKeyDictionary()
    return lambda space: found[space] if space in found else found.setdefault(space, work(space))


def advise(result: Segmentation) -> list[Note]:
    """A warning of skew has the cures that would help as values: `logs`, and `can_cap`."""
    tie = Note(Code.TIE, doubtful=True) if result.partition.tied else None
    warnings = filter(None, [tie, agreeing_note(result), _skew(result)])
    return [*warnings, *_on_the_method(result), *_treatments(result.space)]


def _on_the_method(result: Segmentation) -> Iterator[Note]:
    if result.partition.remark:
        yield result.partition.remark
    if result.space.problem.method.ignores_weights:
        yield Note(Code.IGNORES_WEIGHTS)
    if result.space.problem.method.ignores_case_weights and result.space.case_weights is not None:
        yield Note(Code.IGNORES_CASE_WEIGHTS, doubtful=True)
    rule = result.partition.rule
    if isinstance(rule, Gaussians) and _is_mostly_yes_or_no(result.space):
        yield Note(Code.SUITS_LATENT, choice=Choice("method", value="latent"))
    if isinstance(rule, Classes):
        items = zip(result.space.scales, rule.items, strict=True)
        if banded := tuple(name for name, item in items if item.is_banded):
            yield Note.of(Code.BANDED, columns=banded)
        if result.space.centrings:
            yield Note(Code.ABOVE_OWN_MEAN)
    if len(result.numbers) < result.recipe.k:
        yield Note.of(Code.FEWER_SEGMENTS, count=len(result.numbers))
    if result.aside:
        yield Note.of(Code.SET_ASIDE, segments=tuple(result.aside))


@_once_a_space
def _is_mostly_yes_or_no(space: Space) -> bool:
    def is_two_valued(column: Column) -> bool:
        given = column.present
        return bool(np.isin(given, (given.min(), given.max())).all())

    return 2 * sum(is_two_valued(space.table[name]) for name in space.scales) > len(space.scales)


def _skew(result: Segmentation) -> Note | None:
    tails = long_tails(result.space)
    if not tails or result.space.problem.answers:
        return None
    space, partition = result.space, result.partition
    for group in reversed(range(len(partition.sizes))):
        size, offset = int(partition.sizes[group]), partition.centres[group] - space.means
        pull = space.by_variable((offset * result.weights) ** 2)
        name = max(pull, key=lambda name: pull[name])
        dim = space.dims[name].start
        far_out = abs(offset[dim]) > FAR_OUT * np.sqrt(space.variances[dim])
        is_small = partition.weighted_sizes[group] < SMALL_SEGMENT * partition.weighted_sizes.sum()
        if is_small and name in tails and far_out:
            code = Code.EXTREME_VALUES if size <= FEW else Code.LONG_TAIL
            return _with_cures(code, name, tails, segment=result.numbers[group], count=size)
    flattened = [name for name, tail in tails.items() if tail.middle_span < FLATTENED]
    if flattened and SCALERS[result.recipe.scaler].set_by_extremes:
        middle = 1 - 2 * max(CAP_PERCENT / 100, 1 / len(partition.labels))
        span = tails[flattened[0]].middle_span
        return _with_cures(Code.FLATTENED, flattened[0], tails, middle=middle, span=span)
    return None


def _with_cures(code: Code, culprit: str, tails: dict[str, Tail], **values: float) -> Note:
    curable = tuple(name for name, tail in tails.items() if tail.log_helps)
    cures = {"logs": curable if culprit in curable else (), "can_cap": tails[culprit].can_cap}
    return Note(code, culprit, values | cures, doubtful=True)


@_once_a_space
def long_tails(space: Space) -> dict[str, Tail]:
    tails = {}
    for name, scale in space.scales.items():
        line, column = space.coordinates[space.dims[name].start], space.measured[name]
        if not isinstance(scale, NumberScale) or (skew := skewness(line)) < SKEWED:
            continue
        low, high = caps_of(line)
        can_log = column.kind == "numeric" and not scale.log and not space.is_centred(name)
        log_helps = can_log and skewness(signed_log(column.present)) < 0.9 * skew
        can_cap = column.can_have_outliers and not scale.caps and low < high
        tails[name] = Tail(log_helps, can_cap, float((high - low) / np.ptp(line)))
    return tails


@_once_a_space
def _treatments(space: Space) -> list[Note]:
    """What was done to the data on its way to the distance."""
    scales = {name: each for name, each in space.scales.items() if isinstance(each, NumberScale)}
    values = {name: space.measured[name].values for name in scales}

    def among_assigned(rows: Flags) -> int:
        return int(np.count_nonzero(rows & space.assigned))

    gaps = {name: among_assigned(np.isnan(values[name])) for name in scales}
    capped = {name: among_assigned(scale.is_capped(values[name])) for name, scale in scales.items()}
    outliers = int((~space.assigned & ~space.blank).sum())
    notes = []
    if blank := int(space.blank.sum()):
        notes.append(Note.of(Code.BLANK_ROWS, count=blank))
    if outliers:
        names = tuple(name for name, out in space.excluded.items() if out.any())
        notes.append(Note.of(Code.EXCLUDED, count=outliers, beyond=EXCLUDE_BEYOND, columns=names))
    for_gaps = Code.GAPS_KEPT if space.problem.answers else Code.FILLED
    for code, counts in ((for_gaps, gaps), (Code.CAPPED, capped)):
        if names := tuple(name for name, count in counts.items() if count):
            notes.append(Note.of(code, count=sum(counts.values()), columns=names))
    rulers = {name: each.scaler for name, each in scales.items()}
    if names := tuple(
        name for name, each in rulers.items() if isinstance(each, LinearRuler) and each.substitute
    ):
        notes.append(Note.of(Code.NO_SPREAD, columns=names))
    in_use = space.geometry.in_use
    units = {(each.unit, each.log) for each in in_use if each.unit}
    if names := tuple(each.column for each in in_use if each.log and (each.unit, False) in units):
        notes.append(Note.of(Code.LOGGED_APART, columns=names))
    return notes
