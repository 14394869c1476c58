"""Ticks in original units, for an axis that is drawn in scaled ones."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Floats
from commensura.clustering.base.wording import amount
from commensura.clustering.scaling.scales import CategoryScale, NumberScale, Scale
from commensura.clustering.tables.column import GAP_LABEL, Column

MOST_TICKS = 600
CALENDAR_STEPS = (("Y", 10), ("Y", 5), ("Y", 1), ("M", 6), ("M", 3), ("M", 1), ("D", 7), ("D", 1))


@dataclass(frozen=True)
class Ticks:
    """Sets of ticks from coarse to fine, for the page to choose from as it zooms."""

    sets: list[list[tuple[float, str]]]
    # Evenly spaced sets are shown whole. Otherwise ticks are taken in order while they fit.
    even: bool


def ticks_for(column: Column, scale: Scale, origin: float) -> Ticks:
    """Positions are scaled coordinates less `origin`; for a category, level codes."""
    if isinstance(scale, CategoryScale):
        names = [*column.levels, GAP_LABEL][: scale.corners.shape[1]]
        return Ticks([list(enumerate(names))], even=False)
    even = scale.is_linear
    if column.levels:
        sets, even = [np.arange(float(len(column.levels)))], False
    elif column.kind == "date":
        sets = _calendar(column.present)
    else:
        sets = _round_steps(column.present)
        sets = sets if even else [*_round_magnitudes(column.present), *sets]
    return Ticks([_placed(values, column, scale, origin) for values in sets], even)


def is_in_ticks(column: Column) -> bool:
    """Whether its ticks carry its unit: a sign that its name does not already show."""
    is_sign = bool(column.currency) or column.unit == "%"
    return column.kind == "numeric" and is_sign and bool(column.unshown_unit)


def _with_unit(label: str, column: Column) -> str:
    if not column.currency:
        return label + column.unit
    return f"−{column.unit}{label[1:]}" if label.startswith("−") else column.unit + label


def _placed(
    values: Floats, column: Column, scale: NumberScale, origin: float
) -> list[tuple[float, str]]:
    if not column.levels:
        values = values[~scale.is_capped(values)]
    positions = (scale.coordinates(values)[0] - origin).tolist()
    if column.levels:
        labels = list(column.levels)
    elif column.kind == "date":
        days = np.datetime_as_string(values.astype(np.int64).astype("datetime64[D]"))
        labels = [str(day).removesuffix("-01").removesuffix("-01") for day in days]
    else:
        largest = float(np.abs(values).max(initial=0))
        labels = [
            _short(value, largest).replace(",", "")
            if column.holds_years
            else _short(value, largest)
            for value in values
        ]
    if is_in_ticks(column):
        labels = [_with_unit(label, column) for label in labels]
    return list(zip(positions, labels, strict=True))


def _short(value: float, largest: float) -> str:
    for size, letter in ((1e9, "bn"), (1e6, "M"), (1e3, "k")):
        if largest >= 1e4 and abs(value) >= size and value % (size / 100) == 0:
            return amount(value / size, 12) + letter
    return amount(value, 12)


def _round_steps(values: Floats) -> list[Floats]:
    low, high = float(values.min()), float(values.max())
    whole = bool((values[:10_000] == np.round(values[:10_000])).all())
    top = int(np.ceil(np.log10(high - low)))
    sets: list[Floats] = []
    for step in (m * 10.0**e for e in range(top, top - 4, -1) for m in (1, 0.5, 0.2)):
        if (high - low) / step > MOST_TICKS or (whole and step < 1 and sets):
            break
        # A tick just outside the data keeps zero, say, on an axis whose lowest value is 3.
        sets.append(
            np.arange(np.ceil(low / step - 0.3), np.floor(high / step + 0.3) + 1) * step + 0.0
        )
    return sets


def _round_magnitudes(values: Floats) -> list[Floats]:
    powers = 10.0 ** np.arange(0, np.log10(max(1.0, np.abs(values).max())) + 1)
    sets = [np.array([0.0]), *(np.concatenate([m * powers, -m * powers]) for m in (1, 5, 2))]
    return [each[(each >= values.min()) & (each <= values.max())] for each in sets]


def _calendar(days: Floats) -> list[Floats]:
    first, last = (np.datetime64(int(day), "D") for day in (days.min(), days.max()))
    sets = []
    for unit, step in CALENDAR_STEPS:
        start, stop = (int(day.astype(f"datetime64[{unit}]").astype(int)) for day in (first, last))
        if (stop - start) // step <= MOST_TICKS:
            counts = np.arange(start - start % step, stop + 1, step)
            marks = counts.astype(f"datetime64[{unit}]").astype("datetime64[D]").astype(float)
            sets.append(marks[marks >= np.floor(days.min())])
    return sets
