"""Tills often write an order's total on each of its lines, where adding up would multiply it."""

import numpy as np
import pandas as pd

from clustering.arrays import Floats, Indices
from clustering.reading.names import name_words
from clustering.signatures.lines import Lines
from clustering.signatures.plan import Plan
from clustering.table import Choice, Note

JUDGED_LINES = 200_000
# The share of an order's later lines that must repeat its amount, by what the name suggests.
LIKELY, PLAIN = 0.5, 0.9
FEWEST_DOUBTED = 5


def _together(*keys: Indices | Floats) -> Indices:
    """One code for each combination."""
    codes = np.zeros(len(keys[0]), np.int64)
    for key in keys:
        own, different = pd.factorize(key, use_na_sentinel=False)
        codes = pd.factorize(codes * len(different) + own)[0]
    return codes


def _orders(plan: Plan, lines: Lines, most: int | None = None) -> tuple[Indices, Indices]:
    """Each line's order, and that with its amount. Stores can reuse each other's numbers."""
    who, numbers = (lines.labels[name].codes[:most] for name in (plan.customer, plan.order))
    orders = _together(who, np.where(numbers < 0, -1 - np.arange(len(numbers)), numbers))
    return orders, _together(orders, lines.values[plan.amount][:most])


def judged(plan: Plan, lines: Lines) -> tuple[Plan, list[Note]]:
    """With `amount_of` settled, and a doubt wherever the file could have meant the other."""
    if plan.amount_of or plan.quantity or not (plan.order and plan.amount):
        return plan, []
    orders, amounts = _orders(plan, lines, JUDGED_LINES)
    has_amount = ~np.isnan(lines.values[plan.amount][:JUDGED_LINES])
    later, repeats = (
        int(pd.Index(each[has_amount]).duplicated().sum()) for each in (orders, amounts)
    )
    words, share = set(name_words(plan.amount)), repeats / max(1, later)
    if words & {"line", "item"} or share < LIKELY:
        return plan, []
    if words & {"order", "invoice", "basket", "receipt"}:
        return plan.but(amount_of="order"), []
    seen = f"{plan.amount} is the same on the lines of an order"
    if share >= PLAIN and "total" in words:
        choice = Choice("Add up every line", "amount_of", "line")
        return plan.but(amount_of="order"), [Note(f"{seen}, so it counts once.", True, choice)]
    choice = Choice("Count it once", "amount_of", "order")
    doubt = Note(f"{seen}, so it may be the order’s total. Every line was added.", True, choice)
    return plan, [doubt] * (share >= PLAIN and repeats >= FEWEST_DOUBTED)


def copies(plan: Plan, lines: Lines) -> Indices:
    """For each line, how many lines its amount is written on."""
    amounts = _orders(plan, lines)[1]
    return np.bincount(amounts)[amounts]
