"""Looks over all the lines for whatever would make the figures wrong, before any is made."""

from dataclasses import dataclass

import numpy as np

from commensura.clustering.base.arrays import Flags
from commensura.clustering.base.wording import counted, quoted
from commensura.clustering.tables.transactions.currencies import (
    Exchange,
    exchange_of,
    unknown_currency,
)
from commensura.clustering.tables.transactions.lines import Lines
from commensura.clustering.tables.transactions.plan import Fate, Plan
from commensura.clustering.tables.transactions.questions import OpenQuestion
from commensura.clustering.tables.transactions.rounded_ids import rounded_example
from commensura.clustering.tables.transactions.statuses import Statuses, statuses_of


@dataclass(frozen=True, eq=False)
class Review:
    statuses: list[Statuses]
    is_left_out: Flags
    is_subtracted: Flags
    exchange: Exchange
    questions: list[OpenQuestion]


def review(plan: Plan, lines: Lines) -> Review:
    statuses = [statuses_of(plan, lines, column) for column in plan.statuses]
    has_customer = lines.labels[plan.customer].codes >= 0

    def lines_to(fate: Fate) -> Flags:
        return np.asarray(has_customer & np.any([each.lines_to(fate) for each in statuses], 0))

    is_left_out = lines_to("leave out")
    counts = has_customer & ~is_left_out
    exchange = exchange_of(plan, lines, counts)
    questions = [
        *_rounded_ids(plan, lines),
        *(question for each in statuses for question in each.questions(counts)),
        *_unread_money(plan, lines),
        *exchange.questions(plan),
        *_refunds(plan, lines, counts),
    ]
    return Review(statuses, is_left_out, lines_to("subtract"), exchange, questions)


def _rounded_ids(plan: Plan, lines: Lines) -> list[OpenQuestion]:
    return [
        OpenQuestion(
            f"A spreadsheet has rounded the IDs in {column}, such as {quoted(example)}, so "
            f"different {setting}s would be merged. Export the file again with that column as "
            "text, or use another column.",
            setting,
        )
        for setting, column in (("customer", plan.customer), ("order", plan.order))
        if column and (example := rounded_example(lines.labels[column].names))
    ]


def _unread_money(plan: Plan, lines: Lines) -> list[OpenQuestion]:
    return [unknown_currency(plan.amount, lines.unread_money)] if lines.unread_money else []


def _refunds(plan: Plan, lines: Lines, counts: Flags) -> list[OpenQuestion]:
    if not (column := plan.possible_refunds):
        return []
    refunded = int((counts & (np.abs(lines.values[column]) > 0)).sum())
    text = (
        f"{column} has an amount on {counted(refunded, 'line')}. Is it to come off {plan.amount}?"
    )
    return [OpenQuestion(text, "refunds", column)] if refunded else []
