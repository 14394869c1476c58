"""What each column of a transactions file is for, and a guess at that from its names."""

import pyarrow.compute as pc
from pydantic import Field

from clustering.errors import InputError
from clustering.frozen import Frozen
from clustering.reading.keys import keys_of
from clustering.reading.names import name_words, names_a_numbering
from clustering.reading.options import Kind
from clustering.table import Column, Table

CUSTOMER_WORDS = set(
    "customer cust client member user account buyer shopper household kunde kundennr".split()
)
ORDER_WORDS = set(
    "invoice order transaction receipt basket ticket txn booking bestellung rechnung".split()
)
TOTAL_WORDS = set("amount total value revenue sales spend paid net gross betrag umsatz".split())
PRICE_WORDS = set("price unitprice preis".split())
QUANTITY_WORDS = set("quantity qty units menge".split())
# In a transactions file, a customer has at least this many lines on average.
REPEATS = 1.5


class Plan(Frozen):
    customer: str = Field(min_length=1)
    date: str = ""
    order: str = ""
    amount: str = ""  # of a line; or of a unit, if there is a quantity
    quantity: str = ""
    sums: tuple[str, ...] = ()
    means: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    per: str = ""  # a head count, such as a town's population
    period: float | None = Field(default=None, gt=0)  # days; by default half of the file's span
    as_of: str = ""  # a date; by default the file's last

    @property
    def kinds(self) -> dict[str, Kind]:
        numbers = filter(None, (self.amount, self.quantity, self.per, *self.sums, *self.means))
        kinds: dict[str, Kind] = dict.fromkeys(
            filter(None, (self.customer, self.order, *self.shares)), "text"
        )
        kinds.update(dict.fromkeys(numbers, "numeric"))
        if self.date in kinds and kinds[self.date] == "numeric":
            raise InputError(f"{self.date} cannot be both the date and a number. Choose another.")
        if self.quantity and not self.amount:
            raise InputError("A quantity multiplies a price. Name the price as the amount.")
        return kinds | ({self.date: "date"} if self.date else {})


def _named(columns: list[Column], words: set[str]) -> str:
    return next((each.name for each in columns if words & set(name_words(each.name))), "")


def _labels(table: Table) -> list[Column]:
    return [
        each
        for each in table.columns
        if each.kind != "date"
        and (
            each.role == "id"
            or names_a_numbering(each.name)
            or (len(name_words(each.name)) == 1 and each.kind != "numeric")
            or "name" in name_words(each.name)
        )
    ]


def guess_plan(table: Table, customer: str = "") -> Plan:
    labels = sorted(_labels(table), key=lambda each: not names_a_numbering(each.name))
    customer = (
        customer or _named(labels, CUSTOMER_WORDS) or (table.identifier or table.columns[0]).name
    )
    numbers = [
        c for c in table.columns if c.kind == "numeric" and c not in labels and c.name != customer
    ]
    dates = [each for each in table.columns if each.kind == "date"]
    quantity = _named(numbers, QUANTITY_WORDS)
    numbers = [each for each in numbers if each.name != quantity]
    total = _named([each for each in numbers if "unit" not in name_words(each.name)], TOTAL_WORDS)
    price = _named(numbers, PRICE_WORDS)
    return Plan(
        customer=customer,
        date=_named(dates, ORDER_WORDS) or next((each.name for each in dates), ""),
        order=_named([each for each in labels if each.name != customer], ORDER_WORDS),
        amount=total or price or next((each.name for each in numbers if each.currency), ""),
        quantity=quantity if price and not total else "",
    )


def repeated_customers(table: Table) -> int:
    """How many customers there are, if the table looks like their transactions. Else 0."""
    plan = guess_plan(table)
    words = set(name_words(plan.customer))
    is_customer = bool(words & CUSTOMER_WORDS) or words == {"id"}
    if not (is_customer and table[plan.customer] in _labels(table) and (plan.date or plan.order)):
        return 0
    keys = keys_of(table[plan.customer].cells)
    customers: int = pc.count_distinct(keys).as_py()
    return customers if 2 < customers <= (len(keys) - keys.null_count) / REPEATS else 0
