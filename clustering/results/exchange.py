"""Exchange rates: how much of a reference variable is as far as one unit of another."""

import re

from commensura.clustering.results.segmentation import Segmentation
from commensura.clustering.scaling.scales import NumberScale
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.names import name_words, without_unit
from commensura.clustering.tables.reading.numbers import CURRENCY

MONEY_WORDS = ("income", "salary", "balance", "revenue", "spend", "sales", "amount")
UNIT_IN_A_NAME = {
    "children": "child",
    "kids": "child",
    "age": "year",
    "years": "year",
    "months": "month",
    "days": "day",
    "visits": "visit",
    "orders": "order",
    "purchases": "purchase",
}


def choose_reference(result: Segmentation, preferred: str = "") -> str:
    """The preferred variable if it is in use, or else money, or else the largest numbers."""
    columns = [result.space.table[name] for name in result.space.scales]
    if preferred in result.space.scales:
        return preferred

    def suitability(column: Column) -> tuple[bool, bool, bool, float]:
        is_money = bool(re.search(CURRENCY, column.unit)) or any(
            word in column.name.lower() for word in MONEY_WORDS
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


def where_it_holds(result: Segmentation, column: str, reference: str) -> str:
    """A remark for a rate that is not the same everywhere."""
    scales = (result.space.scales[name] for name in (column, reference))
    is_curved = any(isinstance(each, NumberScale) and not each.is_linear for each in scales)
    return ", at the median" if is_curved else ""


def weight_for_rate(result: Segmentation, column: str, reference: str, rate: float) -> float:
    return result.recipe.variable(column).weight * rate / exchange_rates(result, reference)[column]


def one_unit(column: Column) -> str:
    """The left side of a rate: “1 child”, “£1” or “A mismatch”."""
    if column.is_category:
        return "A mismatch"
    if column.kind != "numeric":
        return "1 day" if column.kind == "date" else "1 step"
    if column.currency:
        return f"{column.unit}1"
    if column.unit == "%":
        return "1%"
    if unit := _unit_word(column):
        return f"1 {UNIT_IN_A_NAME.get(unit.lower(), unit)}"
    named = (UNIT_IN_A_NAME[word] for word in name_words(column.name) if word in UNIT_IN_A_NAME)
    return f"1 {next(named, 'unit')}"


def around_amount(reference: Column) -> tuple[str, str]:
    """What stands before and after the number on the right side: “£” and “of Income”."""
    name = without_unit(reference.name)
    if reference.currency:
        return reference.unit, f"of {name}"
    unit = {"date": "days", "numeric": _unit_word(reference), "ordinal": "steps"}
    return "", f"{unit.get(reference.kind, '× a mismatch')} of {name}".strip()


def _unit_word(column: Column) -> str:
    """Brackets can also hold a range or a remark, such as (1-100)."""
    return column.unit if re.fullmatch(r"[^\d\s]{1,8}", column.unit) else ""
