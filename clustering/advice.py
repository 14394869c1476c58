"""What a user should know about a result before trusting it."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from clustering.arrays import Floats
from clustering.scaling.scalers import SCALERS, LinearRuler
from clustering.scaling.scales import NumberScale, signed_log
from clustering.scaling.space import Space
from clustering.segmentation import Segmentation
from clustering.wording import counted, listed, percent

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


@dataclass(frozen=True)
class _Tail:
    log_helps: bool
    middle_span: float  # the share of the range that the middle 98% of rows take


_tails: WeakKeyDictionary[Space, dict[str, _Tail]] = WeakKeyDictionary()


def advise(result: Segmentation) -> list[Advice]:
    advice = [_tie(result), _skew(result), _unassigned(result), _gaps(result), _no_spread(result)]
    return [each for each in advice if each]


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
    curable = tuple(name for name, tail in tails.items() if tail.log_helps)
    space, partition = result.space, result.partition
    for group in reversed(range(len(partition.sizes))):
        size, offset = int(partition.sizes[group]), partition.centres[group] - space.means
        pull = space.by_variable((offset * result.weights) ** 2)
        name = max(pull, key=lambda name: pull[name])
        dim = space.dims[name].start
        far_out = abs(offset[dim]) > FAR_OUT * np.sqrt(space.variances[dim])
        if size < SMALL_SEGMENT * len(partition.labels) and name in tails and far_out:
            cause = "A few extreme values are" if size <= FEW else "A long tail is"
            return Advice(
                f"{cause} deciding this result: segment {result.numbers[group]} "
                f"is just {counted(size, 'customer')}, far out on {name}.",
                warning=True,
                log_would_help=curable if name in curable else (),
            )
    flattened = [name for name, tail in tails.items() if tail.middle_span < FLATTENED]
    if flattened and SCALERS[result.recipe.scaler].set_by_extremes:
        return Advice(
            f"An outlier is deciding how much {flattened[0]} counts: 98% of customers are "
            f"squeezed into {percent(tails[flattened[0]].middle_span)} of its range.",
            warning=True,
            log_would_help=curable if flattened[0] in curable else (),
        )
    return None


def _long_tails(space: Space) -> dict[str, _Tail]:
    if space not in _tails:
        tails = {}
        for name, scale in space.scales.items():
            line, column = space.coordinates[space.dims[name].start], space.table[name]
            if not isinstance(scale, NumberScale) or _skewness(line) < SKEWED:
                continue
            low, high = np.percentile(line, [1, 99])
            can_log = column.kind == "numeric" and not scale.log
            helps = can_log and _skewness(signed_log(column.present)) < 0.9 * _skewness(line)
            tails[name] = _Tail(helps, float((high - low) / np.ptp(line)))
        _tails[space] = tails
    return _tails[space]


def _skewness(values: Floats) -> float:
    standard = (values - values.mean()) / (values.std() or 1.0)
    return abs(float((standard * standard * standard).mean()))


def _unassigned(result: Segmentation) -> Advice | None:
    if not result.unassigned:
        return None
    return Advice(
        f"No segment for {counted(result.unassigned, 'row')} with no value in any variable in use."
    )


def _gaps(result: Segmentation) -> Advice | None:
    columns = [result.space.table[name] for name in result.space.scales]
    gaps = {each.name: each.missing - result.unassigned for each in columns if not each.is_category}
    names = [name for name, count in gaps.items() if count > 0]
    if not names:
        return None
    filled = counted(sum(gaps[name] for name in names), "gap")
    return Advice(f"The median fills {filled} in {listed(names)}.")


def _no_spread(result: Segmentation) -> Advice | None:
    names = [
        name
        for name, scale in result.space.scales.items()
        if isinstance(scale, NumberScale)
        and isinstance(scale.ruler, LinearRuler)
        and scale.ruler.substitute
    ]
    if not names:
        return None
    return Advice(
        f"Most customers share one value of {listed(names)}, so this scaler finds no spread "
        "there. The mean absolute deviation is used instead."
    )
