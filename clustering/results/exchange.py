"""Exchange rates: how much of a reference variable is as far as one unit of another."""

import math
import re
from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.wording import amount, shortened
from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.scaling.scales import NumberScale
from commensura.clustering.tables.column import GAP_LABEL, Column
from commensura.clustering.tables.reading.names import name_words, without_unit
from commensura.clustering.tables.reading.numbers import CURRENCY

MONEY_WORDS = ("income", "salary", "balance", "revenue", "spend", "sales", "amount")
UNIT_IN_A_NAME = {
    "children": "child",
    "kids": "child",
    "teens": "teenager",
    "teenagers": "teenager",
    "age": "year",
    "years": "year",
    "months": "month",
    "days": "day",
    "visits": "visit",
    "orders": "order",
    "purchases": "purchase",
}
SHARE_WORDS = {"share", "fraction", "proportion", "rate"}
# A share's rate is quoted for this many percentage points.
POINTS = 10
LONGEST_LEVEL = 16
# A rate is worded on every move of a slider, so from this many rows only.
SEEN_ROWS = 2000


@dataclass(frozen=True)
class Rate:
    """Such as “1 child = £9,459 of income”, in parts, so that the amount can be typed over."""

    step: str
    before: str
    amount: float
    after: str

    def __str__(self) -> str:
        return f"{self.step} = {self.before}{amount(self.amount)} {self.after}"


def choose_reference(result: Segmentation, preferred: str = "") -> str:
    """The preferred variable if it is in use, or else money, or else the largest numbers."""
    columns = [result.space.table[name] for name in result.space.scales]
    if preferred in result.space.scales:
        return preferred

    def suitability(column: Column) -> tuple[bool, bool, bool, float]:
        is_money = bool(re.search(CURRENCY, column.unit)) or any(
            word in f"{column.name} {column.label}".lower() for word in MONEY_WORDS
        )
        size = abs(float(column.present[:1000].mean()))
        return not column.is_category, column.kind == "numeric", is_money, size

    return max(columns, key=suitability).name


def exchange_rates(result: Segmentation, reference: str) -> dict[str, float]:
    """Under a log or ranks, the rates hold at the median."""
    lengths = {
        name: weight * result.space.scales[name].slope
        for name, weight in result.recipe.weights.items()
    }
    return {name: length / lengths[reference] for name, length in lengths.items()}


def quoted_rates(result: Segmentation, reference: str) -> dict[str, Rate]:
    """For each variable in use, and each group. A group's step is one sd in every member."""
    space, recipe = result.space, result.recipe
    before, after = around_amount(space.table[reference])
    quoted = {}
    for name, rate in exchange_rates(result, reference).items():
        words, size = _step(space.table[name])
        remark = where_it_holds(result, name, reference)
        quoted[name] = Rate(words, before, size * rate, after + remark)
    spreads = space.by_variable(result.weights**2 * space.variances)
    unit = recipe.weights[reference] * space.scales[reference].slope
    for name, members in recipe.sliders.items():
        if name not in quoted:
            length = math.sqrt(sum(spreads[member] for member in members))
            remark = where_it_holds(result, reference, reference)
            quoted[name] = Rate("A typical gap", before, length / unit, after + remark)
    return quoted


def is_priced(result: Segmentation, name: str, reference: str) -> bool:
    """The reference has no rate, and nor has its group, whose weight moves both sides alike."""
    return reference not in result.recipe.columns_of(name)


def where_it_holds(result: Segmentation, column: str, reference: str) -> str:
    """A remark for a rate that is not the same everywhere."""
    scales = (result.space.scales[name] for name in (column, reference))
    is_curved = any(isinstance(each, NumberScale) and not each.is_linear for each in scales)
    is_centred = result.space.is_centred(column) or result.space.is_centred(reference)
    remarks = {", at the median": is_curved, ", against own mean": is_centred}
    return "".join(remark for remark, holds in remarks.items() if holds)


def weight_for_rate(result: Segmentation, name: str, reference: str, rate: float) -> float:
    """The variable's or group's own weight at which its quoted rate is `rate`."""
    return result.recipe.weight_of(name) * rate / quoted_rates(result, reference)[name].amount


def _step(column: Column) -> tuple[str, float]:
    """The left side of a rate, and how many of the column's units that is."""
    if column.kind == "numeric" and column.unit == "%":
        return f"{POINTS} points", POINTS
    is_named_a_share = column.kind == "numeric" and SHARE_WORDS.intersection(_words(column))
    if is_named_a_share and not column.is_flag and np.abs(column.present[:SEEN_ROWS]).max() <= 1:
        return f"{POINTS} points of share", POINTS / 100
    return one_unit(column), 1


def one_unit(column: Column) -> str:
    """Such as “1 child”, “£1” or “Married against single”."""
    if column.kind == "hierarchy":
        return "Another branch"
    if column.is_category or len(column.levels) == 2:
        return _commonest_pair(column)
    if column.kind != "numeric":
        return "1 day" if column.kind == "date" else "1 step"
    if column.is_flag and not column.unit and not _named_unit(column):
        return "Yes against no"
    if column.currency:
        return f"{column.unit}1"
    if column.unit == "%":
        return "1 point"
    if unit := _unit_word(column):
        return f"1 {UNIT_IN_A_NAME.get(unit.lower(), unit)}"
    return f"1 {_named_unit(column) or 'unit'}"


def around_amount(reference: Column) -> tuple[str, str]:
    """What stands before and after the number on the right side: “£” and “of Income”."""
    name = without_unit(reference.shown)
    if reference.currency:
        return reference.unit, f"of {name}"
    if reference.unit == "%":
        return "", f"points of {name}"
    unit = {"date": "days", "numeric": _unit_word(reference), "ordinal": "steps"}
    return "", f"{unit.get(reference.kind, '× a mismatch')} of {name}".strip()


def _commonest_pair(column: Column) -> str:
    codes = column.present[:SEEN_ROWS].astype(np.intp)
    commonest = np.argsort(-np.bincount(codes, minlength=len(column.levels)), kind="stable")
    first, second, *_ = [*(column.levels[at] for at in commonest[:2]), GAP_LABEL]
    if shortened(first, LONGEST_LEVEL) == shortened(second, LONGEST_LEVEL):
        return "Another answer"
    pair = f"{shortened(first, LONGEST_LEVEL)} against {shortened(second, LONGEST_LEVEL)}"
    return pair[0].upper() + pair[1:]


def _words(column: Column) -> list[str]:
    return [*name_words(column.shown), *name_words(column.name)]


def _named_unit(column: Column) -> str:
    return next((UNIT_IN_A_NAME[word] for word in _words(column) if word in UNIT_IN_A_NAME), "")


def _unit_word(column: Column) -> str:
    """Brackets can also hold a range or a remark, such as (1-100)."""
    return column.unit if re.fullmatch(r"[^\d\s]{1,12}", column.unit) else ""
