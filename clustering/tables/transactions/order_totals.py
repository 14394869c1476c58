"""Tills often write an order's total on each of its lines, where adding up would multiply it."""

import numpy as np
import pandas as pd

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.tables.reading.names import name_words
from commensura.clustering.tables.transactions.lines import Lines, together
from commensura.clustering.tables.transactions.plan import Plan

JUDGED_LINES = 200_000
NAMES_AN_ORDER = {"order", "invoice", "basket", "receipt"}
# Shares of the orders with several lines that have one amount on them all.
SUSPICIOUS, CONVINCING = 0.5, 0.9
FEWEST_DOUBTED = 3


def _orders(plan: Plan, lines: Lines, most: int | None = None) -> tuple[Indices, Indices]:
    """Each line's order, and that with its amount."""
    orders = lines.orders[:most]
    return orders, together(orders, lines.values[plan.amount][:most])


def _evidence(plan: Plan, lines: Lines) -> tuple[int, float]:
    """How many orders have several lines, and the share with one amount. Refunds are left out."""
    is_sale = lines.values[plan.amount][:JUDGED_LINES] > 0
    orders, amounts = (each[is_sale] for each in _orders(plan, lines, JUDGED_LINES))
    sizes = np.bincount(orders)
    different = np.bincount(orders[~pd.Index(amounts).duplicated()])[sizes > 1]
    return len(different), float((different == 1).sum() / max(1, len(different)))


def judged(plan: Plan, lines: Lines) -> tuple[Plan, list[Note]]:
    """With `amount_of` settled, and a doubt wherever the file could have meant the other."""
    words = set(name_words(plan.amount))
    if (
        plan.amount_of
        or plan.quantity
        or not (plan.order and plan.amount)
        or words & {"line", "item"}
    ):
        return plan, []
    orders, share = _evidence(plan, lines)

    def doubt(code: Code, other_way: str) -> list[Note]:
        choice = Choice("amount_of", other_way)
        return [Note.of(code, plan.amount, doubtful=True, choice=choice, share=share)]

    if share >= CONVINCING and words & {"total", *NAMES_AN_ORDER}:
        is_beyond_doubt = share == 1 and words & NAMES_AN_ORDER
        doubts = [] if is_beyond_doubt else doubt(Code.COUNTED_ONCE, "line")
        return plan.but(amount_of="order"), doubts
    if share >= SUSPICIOUS and (orders >= FEWEST_DOUBTED or words & NAMES_AN_ORDER):
        return plan, doubt(Code.MAY_BE_ORDER_TOTAL, "order")
    return plan, []


def shared_out(
    plan: Plan, lines: Lines, sizes: Floats, is_return: Flags, counts: Flags
) -> tuple[Floats, Flags]:
    """Each line's part of its order's total, and whether it shares that with another line.

    The purchases share it. Only an order of nothing but returns counts against the customer.
    """
    totals, is_purchase = _orders(plan, lines)[1], counts & ~is_return
    copies, purchases = (np.bincount(totals, each)[totals] for each in (counts, is_purchase))
    parts = np.where(
        purchases > 0, is_purchase / np.maximum(purchases, 1), -1 / np.maximum(copies, 1)
    )
    return sizes * parts, copies > 1
