"""What a user should know about a result before trusting it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.wording import counted, listed, percent
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.results.space import Space
from commensura.clustering.scaling.outliers import CAP_PERCENT, EXCLUDE_BEYOND, caps_of, signed_log
from commensura.clustering.scaling.rulers import LinearRuler
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.scaling.scales import NumberScale

Found = TypeVar("Found")

SKEWED = 1.5
# A segment under this share of the rows, this far out on a skewed variable, is made of outliers.
SMALL_SEGMENT = 0.05
FAR_OUT = 3.0
FEW = 20
# Under a scaler set by the extremes, 98% of rows in this share of the span are flattened.
FLATTENED = 0.25


@dataclass(frozen=True)
class Advice:
    text: str
    warning: bool = False
    log_would_help: tuple[str, ...] = ()
    cap_would_help: str = ""
    segment: int | None = None  # whose members it describes


@dataclass(frozen=True)
class _Tail:
    log_helps: bool
    can_cap: bool
    middle_span: float  # the share of the range that lies between the caps


def _once_a_space(work: Callable[[Space], Found]) -> Callable[[Space], Found]:
    """For passes over the rows, which a drag must not repeat."""
    found: WeakKeyDictionary[Space, Found] = WeakKeyDictionary()
    return lambda space: found[space] if space in found else found.setdefault(space, work(space))


def advise(result: Segmentation) -> list[Advice]:
    warnings = filter(None, [_tie(result), _skew(result)])
    return [*warnings, *map(Advice, _on_the_method(result)), *_remarks(result.space)]


def _on_the_method(result: Segmentation) -> list[str]:
    found, remarks = len(result.numbers), [result.partition.remark]
    if result.space.problem.method.ignores_weights:
        remarks.append(
            "This method ignores weights: a slider stretches the picture and moves nobody."
        )
    if found < result.recipe.k:
        remarks.append(f"This method found only {counted(found, 'segment')} here.")
    if result.aside:
        remarks.append(
            f"Set aside, and so fixed: segment {listed(list(map(str, result.aside)), 5)}."
        )
    return list(filter(None, remarks))


def _tie(result: Segmentation) -> Advice | None:
    if not result.partition.tied:
        return None
    return Advice(
        "This is a tie: a different grouping is exactly as good under these weights. "
        "Shown is the one that keeps the earliest rows together.",
        warning=True,
    )


def _skew(result: Segmentation) -> Advice | None:
    tails = _long_tails(result.space)
    if not tails:
        return None
    space, partition = result.space, result.partition
    for group in reversed(range(len(partition.sizes))):
        size, offset = int(partition.sizes[group]), partition.centres[group] - space.means
        pull = space.by_variable((offset * result.weights) ** 2)
        name = max(pull, key=lambda name: pull[name])
        dim = space.dims[name].start
        far_out = abs(offset[dim]) > FAR_OUT * np.sqrt(space.variances[dim])
        if size < SMALL_SEGMENT * len(partition.labels) and name in tails and far_out:
            cause = "A few extreme values are" if size <= FEW else "A long tail is"
            advice = _with_cures(
                f"{cause} deciding this result: segment {result.numbers[group]} "
                f"is just {counted(size, 'customer')}, far out on {name}.",
                name,
                tails,
            )
            return replace(advice, segment=result.numbers[group])
    flattened = [name for name, tail in tails.items() if tail.middle_span < FLATTENED]
    if flattened and SCALERS[result.recipe.scaler].set_by_extremes:
        middle = percent(1 - 2 * max(CAP_PERCENT / 100, 1 / len(partition.labels)))
        return _with_cures(
            f"An outlier is deciding how much {flattened[0]} counts: {middle} of customers are "
            f"squeezed into {percent(tails[flattened[0]].middle_span)} of its range.",
            flattened[0],
            tails,
        )
    return None


def _with_cures(text: str, culprit: str, tails: dict[str, _Tail]) -> Advice:
    curable = tuple(name for name, tail in tails.items() if tail.log_helps)
    cap = culprit if tails[culprit].can_cap else ""
    return Advice(text, True, curable if culprit in curable else (), cap)


@_once_a_space
def _long_tails(space: Space) -> dict[str, _Tail]:
    tails = {}
    for name, scale in space.scales.items():
        line, column = space.coordinates[space.dims[name].start], space.table[name]
        if not isinstance(scale, NumberScale) or (skewness := _skewness(line)) < SKEWED:
            continue
        low, high = caps_of(line)
        can_log = column.kind == "numeric" and not scale.log
        log_helps = can_log and _skewness(signed_log(column.present)) < 0.9 * skewness
        can_cap = column.can_have_outliers and not scale.caps and low < high
        tails[name] = _Tail(log_helps, can_cap, float((high - low) / np.ptp(line)))
    return tails


def _skewness(values: Floats) -> float:
    standard = (values - values.mean()) / (values.std() or 1.0)
    return abs(float((standard * standard * standard).mean()))


@_once_a_space
def _remarks(space: Space) -> list[Advice]:
    """What was done to the data on its way to the distance."""
    scales = {name: each for name, each in space.scales.items() if isinstance(each, NumberScale)}
    values = {name: space.table[name].values[space.assigned] for name in scales}
    gaps = {name: int(np.isnan(values[name]).sum()) for name in scales}
    capped = {name: int(scale.is_capped(values[name]).sum()) for name, scale in scales.items()}
    outliers = int((~space.assigned & ~space.blank).sum())
    remarks = []
    if blank := int(space.blank.sum()):
        remarks.append(
            f"No segment for {counted(blank, 'row')} with no value in any variable in use."
        )
    if outliers:
        remarks.append(
            f"No segment for {counted(outliers, 'row')} beyond {EXCLUDE_BEYOND} standard "
            f"deviations in {listed([name for name, out in space.excluded.items() if out.any()])}."
        )
    for counts, what, noun in (
        (gaps, "The median fills", "gap"),
        (capped, "Capping pulls in", "value"),
    ):
        if names := [name for name, count in counts.items() if count]:
            remarks.append(f"{what} {counted(sum(counts.values()), noun)} in {listed(names)}.")
    rulers = {name: each.scaler for name, each in scales.items()}
    if names := [
        name for name, each in rulers.items() if isinstance(each, LinearRuler) and each.substitute
    ]:
        remarks.append(
            f"Most customers share one value of {listed(names)}, so this scaler finds no spread "
            "there. The mean absolute deviation is used instead."
        )
    units = {(each.unit, each.log) for each in space.geometry.in_use if each.unit}
    mixed = [each for each in space.geometry.in_use if each.log and (each.unit, False) in units]
    if mixed:
        names = [each.column for each in mixed]
        remarks.append(f"After a log, {listed(names)} cannot share the scale of unlogged columns.")
    return list(map(Advice, remarks))
