"""What each column of a transactions file is likely to be for, going by its name and values."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pyarrow.compute as pc

from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.keys import keys_of
from commensura.clustering.tables.reading.names import name_words, names_a_numbering
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.currencies import unknown_currency
from commensura.clustering.tables.transactions.currency_columns import (
    currency_column,
    in_one_currency,
)
from commensura.clustering.tables.transactions.lines import unread_money
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.questions import OpenQuestion
from commensura.clustering.tables.transactions.status_words import (
    may_name_a_status,
    meaning_of,
    names_a_sale_flag,
    names_a_status,
    names_a_void_flag,
)

CUSTOMER = "customer cust client member user account buyer shopper household kunde kundennr"
ORDER = (
    "invoice order transaction receipt basket ticket txn booking purchase sale bestellung rechnung"
)
NUMBERING = "id no nr num number ref code key"
TOTAL = "total amount value revenue sales spend paid net gross subtotal betrag umsatz"
PRICE = "price preis"
QUANTITY = "quantity qty units menge"
OF_A_LINE = "line extended item"
NOT_THE_VALUE = (
    "discount tax vat freight shipping delivery fee tip refund refunded refunds cost weight profit "
    "margin points balance"
)
NOT_THE_DATE = (
    "birth dob born signup joined registration registered since ship shipped delivery due expiry "
    "cancelled canceled refunded returned"
)
# In a transactions file, a customer has at least this many lines on average.
REPEATS = 1.5
MOST_STATUSES = 30
# A count of items is seldom larger than this.
USUAL_QUANTITY = 12


def _has(column: Column, words: str) -> bool:
    """Also inside a run such as PRICEEACH, for a word too long to be there by chance."""
    own = name_words(column.name)
    return any(
        word in own or (len(own) == 1 and len(word) > 4 and word in own[0])
        for word in words.split()
    )


def _can_be_a_key(column: Column) -> bool:
    is_whole = (
        column.kind == "numeric" and not np.any(column.present[:1000] % 1) and not column.unit
    )
    return (is_whole or column.kind in ("text", "nominal")) and not _has(
        column, f"{TOTAL} {PRICE} {QUANTITY}"
    )


def _keys(table: Table, noun: str) -> list[str]:
    """Columns named as the noun alone, or as its number or name. Numbers come first."""
    allowed = set(f"{noun} {NUMBERING} name email unique".split())
    found = [
        each
        for each in table.columns
        if _has(each, noun)
        and _can_be_a_key(each)
        and len(each.present)
        and (
            set(words := name_words(each.name)) <= allowed
            or (len(words) == 1 and (names_a_numbering(each.name) or words[0].endswith("name")))
        )
    ]
    return [each.name for each in sorted(found, key=lambda each: not names_a_numbering(each.name))]


def _quantities(table: Table) -> list[Column]:
    return [
        c
        for c in table.columns
        if c.kind == "numeric" and _has(c, QUANTITY) and not _has(c, f"{PRICE} stock")
    ]


def _is_a_price(column: Column) -> bool:
    return _has(column, f"{PRICE} unit each") and not _has(column, "line extended total")


def _amounts(table: Table) -> list[tuple[str, bool]]:
    """The likeliest first, each with whether it is the price of one unit."""
    has_quantity, ranked = bool(_quantities(table)), []
    for each in table.columns:
        if (
            each.kind != "numeric"
            or _has(each, f"{NOT_THE_VALUE} {QUANTITY}")
            or names_a_numbering(each.name)
            or _is_a_sale_flag(each)
        ):
            continue
        if _is_a_price(each) and (_has(each, PRICE) or _has(each, TOTAL)):
            ranked.append((2 if has_quantity else 4, each.name, has_quantity))
        elif _has(each, f"{TOTAL} {PRICE}"):
            # An order's total may be repeated on each of its lines.
            ranked.append(
                (
                    0 if _has(each, OF_A_LINE) else 3 if _has(each, "order invoice") else 1,
                    each.name,
                    False,
                )
            )
        elif each.currency:
            ranked.append((5, each.name, False))
    return [(name, is_price) for _, name, is_price in sorted(ranked, key=lambda each: each[0])]


def _dates(table: Table) -> list[str]:
    dates = [each for each in table.columns if each.kind == "date" and not _has(each, NOT_THE_DATE)]
    return [each.name for each in sorted(dates, key=lambda each: not _has(each, ORDER))]


def _statuses(table: Table) -> list[str]:
    return [each.name for each in table.columns if _may_mark_no_sale(each)]


def _may_mark_no_sale(column: Column) -> bool:
    name, levels = column.name, column.levels
    meanings = set(map(meaning_of, levels if len(levels) <= MOST_STATUSES else ()))
    return (
        names_a_status(name)
        or (may_name_a_status(name) and "sale" in meanings)
        or (names_a_void_flag(name) and (column.kind != "numeric" or column.is_flag))
        or _is_a_sale_flag(column)
        or bool(meanings & {"void", "doubtful"})
    )


def _is_a_sale_flag(column: Column) -> bool:
    return names_a_sale_flag(column.name) and (column.is_flag or bool(column.levels))


def _refunds(table: Table, amount: str) -> str:
    found = (
        each.name
        for each in table.columns
        if each.kind == "numeric"
        and _has(each, "refund refunds refunded")
        and not (each.is_flag or each.name == amount or names_a_numbering(each.name))
    )
    return next(found, "")


def guess_plan(table: Table, given: Mapping[str, Any] | None = None) -> Plan:
    """The fields that are `given`, and for the rest a guess that agrees with them."""
    given = given or {}
    customer = [*_keys(table, CUSTOMER), (table.identifier or table.columns[0]).name][0]
    plan = Plan.checked({"customer": customer, **given})
    amounts, quantities = dict(_amounts(table)), [each.name for each in _quantities(table)]
    amount = plan.amount if "amount" in given or not amounts else in_one_currency(table, [*amounts])
    guesses = {
        "date": next(iter(_dates(table)), ""),
        "order": next((name for name in _keys(table, ORDER) if name != plan.customer), ""),
        "amount": amount,
        "quantity": quantities[0] if amounts.get(amount) else "",
        "currency": currency_column(table, amount) if amount else "",
    }
    plan = plan.but(**{name: each for name, each in guesses.items() if name not in given})
    statuses = [name for name in _statuses(table) if name != plan.customer]
    plan = plan.but(
        # A negative quantity marks a return even where it multiplies nothing.
        signs=quantities[0] if quantities and not plan.quantity else "",
        statuses=tuple(dict.fromkeys([*statuses, *(column for column, _, _ in plan.fates)])),
        possible_refunds=_refunds(table, amount) if amount and "refunds" not in given else "",
    )
    table.require(plan.kinds)
    return plan


def unknown_roles(table: Table, plan: Plan, given: Collection[str]) -> list[OpenQuestion]:
    """A question where no name says which column is the amount, or a price's quantity."""
    if "amount" in given:
        return []
    for each in () if plan.amount else table.columns:
        if _has(each, f"{TOTAL} {PRICE}") and (example := unread_money(each)):
            return [unknown_currency(each.name, example)]
    taken = {*plan.kinds, *_keys(table, ORDER)}
    spare = [
        each
        for each in table.columns
        if each.kind == "numeric"
        and each.name not in taken
        and not names_a_numbering(each.name)
        and not each.counts_rows
    ]
    if spare and not plan.amount:
        names = listed([quoted(each.name) for each in spare], 12, "or")
        return [
            OpenQuestion(f"Which column is the amount of money? It could be {names}.", "amount")
        ]
    counts = [quoted(each.name) for each in spare if _could_count_items(each)]
    is_price = bool(plan.amount) and _is_a_price(table[plan.amount])
    if counts and is_price and not (plan.quantity or "quantity" in given):
        text = (
            f"Is {plan.amount} to be multiplied by a quantity, such as {listed(counts, 6, 'or')}?"
        )
        return [OpenQuestion(text, "quantity")]
    return []


def _could_count_items(column: Column) -> bool:
    some = np.abs(column.present[:1000])
    return column.varies and not np.any(some % 1) and 1 <= np.median(some) <= USUAL_QUANTITY


def rivals(table: Table, plan: Plan, given: Collection[str]) -> list[Note]:
    """A note wherever the guess had a choice."""
    choices = {"amount": [name for name, _ in _amounts(table)], "date": _dates(table)}
    return [
        Note.of(Code.RIVALS, setting=what, columns=tuple(others))
        for what, names in choices.items()
        if what not in given and (others := [name for name in names if name != getattr(plan, what)])
    ]


def repeated_customers(table: Table) -> int:
    """How many customers there are, if the table looks like their transactions. Else 0."""
    customers = _keys(table, CUSTOMER) or [
        each.name for each in table.columns if name_words(each.name) == ["id"]
    ]
    if not (customers and (_dates(table) or _keys(table, ORDER))):
        return 0
    keys = keys_of(table[customers[0]].cells)
    different: int = pc.count_distinct(keys).as_py()
    return different if 2 < different <= (len(keys) - keys.null_count) / REPEATS else 0
