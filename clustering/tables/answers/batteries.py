"""Items that share an answer scale. Where a table is mostly items, they make the segments."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from commensura.clustering.base.reasons import Reason
from commensura.clustering.tables.answers.ratings import FEWEST_ROWS
from commensura.clustering.tables.answers.subjects import is_a_measure, is_demographic
from commensura.clustering.tables.answers.word_scales import FEWEST_IN_A_BATTERY, is_yes_or_no
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table

YES_OR_NO = "yes or no"
# Where the items outnumber a survey's other numbers so far, those ask about the respondent too.
ITEMS_FOR_EACH_OTHER = 3
# The roles that a guess gave for a column's kind, which say nothing against it as an item.
OF_ITS_KIND = (Reason.NONE, Reason.FLAG, Reason.CODE, Reason.CATEGORY)


def batteries(table: Table) -> list[tuple[Column, ...]]:
    """Each set of three or more items on one scale, in the table's order."""
    found = defaultdict(list)
    for column in table.columns:
        if column.coding.battery and column.usable and _is_asked(column):
            found[column.coding.battery].append(column)
    return [tuple(items) for items in found.values() if len(items) >= FEWEST_IN_A_BATTERY]


def _is_asked(column: Column) -> bool:
    """The flags of a customer file share a scale, and are still no battery."""
    return column.coding.battery != YES_OR_NO or column.role == "cluster"


def _scale_of(column: Column) -> str:
    """Empty for a column that is no item."""
    if not column.usable or column.reason not in OF_ITS_KIND or len(column.values) < FEWEST_ROWS:
        return ""
    ends = column.coding.ends
    if is_demographic(column):
        return ""
    if (ends and ends[1] - ends[0] == 1) or is_yes_or_no(column):
        return YES_OR_NO
    if column.coding.lacks_order:
        return "not yet in order"
    return f"{ends[0]} to {ends[1]}" if ends else ""


def in_batteries(columns: Sequence[Column]) -> list[Column]:
    scales = list(map(_scale_of, columns))
    counts = Counter(scales) + Counter({YES_OR_NO: _options_in(columns)})
    return [
        replace(column, coding=replace(column.coding, battery=scale))
        if scale and counts[scale] >= FEWEST_IN_A_BATTERY
        else column
        for column, scale in zip(columns, scales, strict=True)
    ]


def _options_in(columns: Sequence[Column]) -> int:
    return sum(len(each.coding.options.names) for each in columns if each.coding.options)


def _is_an_item(column: Column) -> bool:
    """A rating is one even where no other shares its scale."""
    is_rated = column.role == "cluster" or column.kind == "ordinal" or column.coding.lacks_order
    return bool(column.coding.battery or (is_rated and _scale_of(column)))


def is_a_survey(columns: Sequence[Column]) -> bool:
    """Whether items are over half of the columns that could count, demographics aside."""
    items = sum(map(_is_an_item, columns)) + _options_in(columns)
    others = [each for each in columns if each.usable and each.reason in OF_ITS_KIND]
    others = [each for each in others if not (_is_an_item(each) or is_demographic(each))]
    return items >= FEWEST_IN_A_BATTERY and items > len(others)


def with_survey_roles(columns: Sequence[Column]) -> list[Column]:
    """The items shape the segments, and who the respondents are describes them."""
    numbers = [each for each in columns if each.role == "cluster" and not _is_an_item(each)]
    describing = set(filter(is_demographic, numbers))
    items = sum(map(_is_an_item, columns)) + _options_in(columns)
    if items >= ITEMS_FOR_EACH_OTHER * (len(numbers) - len(describing)):
        describing.update(each for each in numbers if not _is_measured(each))

    def in_a_survey(column: Column) -> Column:
        if column.coding.options:
            return replace(column, coding=replace(column.coding, options_role="cluster"))
        if column in describing:
            return replace(column, role="profile", reason=Reason.DESCRIBES)
        return (
            replace(column, role="cluster", reason=Reason.NONE) if _is_an_item(column) else column
        )

    return list(map(in_a_survey, columns))


def _is_measured(column: Column) -> bool:
    """Spend and visits are behaviour, which segments are usually made from."""
    return is_a_measure(column) or bool((column.present != np.round(column.present)).any())
