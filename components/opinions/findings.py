"""The words and pictures of a reveal. See RoomFindings in assets/panels/opinions.d.ts."""

from dataclasses import replace
from typing import Any

import numpy as np

from commensura.clustering.base.row_order import sample_of
from commensura.clustering.base.wording import amount, counted, listed, percent
from commensura.clustering.choosing.asking import Asking
from commensura.clustering.choosing.camps import Camp, Pooled, numbered_like
from commensura.clustering.choosing.opinions import HELD_SHARE, RateSpread
from commensura.clustering.explaining.thumbnails import MOST_POINTS, thumbnail_beside
from commensura.clustering.recipes.ranges import Ranges
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.robustness.verdict import slider_label
from commensura.clustering.scaling.scalers import SCALERS
from commensura.clustering.tables.reading.names import without_unit
from commensura.components.native import encoded, thumbnail_json
from commensura.components.opinions.spreads import dot_plot
from commensura.components.snapshot import Json

MOST_SPREADS, MOST_CAMPS = 4, 3
# In a table this small, each point carries its customer's name.
MOST_NAMED = 12
# A camp is said to want more or less of a weight from this factor on the median's.
NOTABLE = 1.25


def findings_of(asking: Asking[Any], pooled: Pooled) -> Json:
    opinions, scaler = pooled.opinions, SCALERS[asking.now.recipe.scaler].term
    spreads = _spreads_shown(asking, pooled)
    first = spreads[0]
    detail = (
        f"The median of {counted(int(opinions.is_counted.sum()), 'answer')} is "
        f"{first.written(first.median)}. Without asking anyone, the scaler ({scaler}) chose "
        f"{first.written(first.unweighted)}."
    )
    if far_out := int((~opinions.is_counted).sum()):
        detail += f" Left out: {counted(far_out, 'far-out answer')}."
    worth = f"{first.between(first.low, first.high)} {first.present.after}"
    return {
        "headline": f"To this room, {asking.step_of(first.slider)} is worth {worth}",
        "detail": detail,
        "spreads": [dot_plot(each) for each in spreads],
        "campsTitle": _camps_title(pooled),
        "camps": [_camp(asking, pooled, each, first) for each in pooled.camps[:MOST_CAMPS]],
        "agreed": _agreed(asking, pooled),
    }


def ranges_words(pooled: Pooled, ranges: Ranges) -> str:
    doubted = [
        f"{slider_label(pooled.median, name)} from ÷{amount(factor)} to ×{amount(factor)}"
        for name, factor in ranges.factors
    ]
    if not doubted:
        return "The weights are the room’s. It hardly differs on them, so they have no range."
    return f"The weights are the room’s median, and its range is {listed(doubted, 2)}."


def _spreads_shown(asking: Asking[Any], pooled: Pooled) -> list[RateSpread]:
    """The widest first. Where only the reference was asked about, every other rate moves."""
    spreads = pooled.opinions.rates(asking.reference)
    asked = [each for each in spreads if each.slider in asking.asked] or spreads
    return sorted(asked, key=lambda each: each.low / each.high)[:MOST_SPREADS]


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def _camps_title(pooled: Pooled) -> str:
    people, camps = _people(int(pooled.opinions.is_counted.sum())), len(pooled.camps)
    title = (
        f"{people}, {camps} different segmentations" if camps > 1 else f"{people}, 1 segmentation"
    )
    return f"{title}. The top {MOST_CAMPS}:" if camps > MOST_CAMPS else title


def _camp(asking: Asking[Any], pooled: Pooled, camp: Camp, spread: RateSpread) -> Json:
    if len(asking.asked) == 1 and spread.slider in asking.asked:
        theirs = spread.amounts[list(camp.people)]
        view = spread.between(theirs.min(), theirs.max())
    else:
        view = _leaning(pooled, camp)
    result = numbered_like(pooled.median, asking.study.segment(camp.recipe))
    people = _people(len(camp.people))
    return {
        "people": people,
        "view": view,
        "moved": f"Moves {percent(camp.moved)} from yours" if camp.moved else "The same as yours",
        "picture": _picture(asking, result, f"The segments of {people}"),
    }


def _leaning(pooled: Pooled, camp: Camp) -> str:
    """The weights that it raises most and lowers most, against the median."""
    factors = pooled.opinions.leaning_of(camp.people)
    most, least = (pick(factors, key=factors.__getitem__) for pick in (max, min))
    leanings = [
        f"{word} {without_unit(slider_label(pooled.median, name))}"
        for word, name, by in (("more", most, factors[most]), ("less", least, 1 / factors[least]))
        if by >= NOTABLE
    ]
    words = ", ".join(leanings) or "near the median"
    return words[0].upper() + words[1:]


def _agreed(asking: Asking[Any], pooled: Pooled) -> Json:
    median, count = pooled.median, int(pooled.is_agreed.sum())
    drawn = sample_of(median.space.ordered_rows, MOST_POINTS)
    picture = _picture(asking, median, "The median’s segments, pale where the room disagrees")
    is_agreed = pooled.is_agreed[drawn]
    named = [name for name, yes in zip(picture["names"], is_agreed, strict=False) if yes]
    most = pooled.agreed_share(HELD_SHARE)
    return {
        "title": f"All agree on {listed(sorted(named)) or percent(pooled.agreed_share())}",
        "count": f"{count:,} of {counted(pooled.customers, 'customer')}",
        "key": "The pale ones are disputed" if count < pooled.customers else "",
        "most": f"Four in five agree on {percent(most)}" if most > pooled.agreed_share() else "",
        "picture": picture | {"fringe": encoded((~is_agreed).astype(np.uint8))},
    }


def _picture(asking: Asking[Any], result: Segmentation, label: str) -> Json:
    """Two variables are laid out alike for every camp, so that only the colours differ."""
    now, table = asking.now, asking.study.table
    laid_out = replace(result, recipe=now.recipe) if len(now.weights) <= 2 else result
    thumbnail = thumbnail_beside(now, laid_out, asking.study.drawn)
    identifier = table.identifier if table.rows <= MOST_NAMED and not asking.is_private else None
    names = [identifier.cell(row) for row in now.space.ordered_rows] if identifier else []
    return thumbnail_json(label, thumbnail) | {"names": names}
