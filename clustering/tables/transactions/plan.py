"""What each column of a transactions file is for."""

import math
from typing import Literal

from pydantic import PositiveFloat, field_validator

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.tables.reading.options import Kind

Fate = Literal["keep", "leave out", "subtract"]


def _above_zero(given: object, what: str, example: str) -> float:
    try:
        number = float(str(given))
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise InputError(f"{what} must be a number above 0, such as {example}.")
    return number


class Plan(Frozen):
    customer: str
    date: str = ""
    order: str = ""
    amount: str = ""  # of a line; or of a unit, if there is a quantity
    amount_of: Literal["line", "order"] | None = None  # an order's is repeated on its lines
    quantity: str = ""
    signs: str = ""  # a quantity that only marks returns
    refunds: str = ""  # an amount that comes off its line's value
    possible_refunds: str = ""  # one that is asked about, if a line that counts has any
    currency: str = ""  # the column that gives the amount's
    rates: tuple[tuple[str, PositiveFloat], ...] = ()  # what one unit of each currency is worth
    statuses: tuple[str, ...] = ()  # columns that may mark a line as no sale
    fates: tuple[tuple[str, str, Fate], ...] = ()  # the user's say on a column's status
    sums: tuple[str, ...] = ()
    means: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    levels: tuple[tuple[str, tuple[str, ...]], ...] = ()  # of shares; by default the largest
    per: str = ""  # a head count, such as a town's population
    period: float | None = None  # days; by default half of the file's span
    as_of: str = ""  # a date; by default the file's last

    @field_validator("period", mode="before")
    @classmethod
    def _is_days(cls, days: object) -> float | None:
        return None if days in (None, "") else _above_zero(days, "The days in a period", "90")

    @field_validator("rates", mode="before")
    @classmethod
    def _are_rates(cls, rates: object) -> object:
        if not isinstance(rates, dict):
            return rates
        return [
            (name, _above_zero(rate, f"The rate of {name}", "0.85")) for name, rate in rates.items()
        ]

    @property
    def labels(self) -> list[str]:
        """The columns that are read as text."""
        names = (self.customer, self.order, self.currency, *self.statuses, *self.shares)
        return [name for name in dict.fromkeys(names) if name]

    @property
    def kinds(self) -> dict[str, Kind]:
        money = (self.amount, self.refunds, self.possible_refunds)
        numbers = filter(
            None, (*money, self.quantity, self.signs, self.per, *self.sums, *self.means)
        )
        kinds: dict[str, Kind] = dict.fromkeys(self.labels, "text")
        if not self.customer:
            raise InputError("Name the column that tells the customers apart.")
        kinds.update(dict.fromkeys(numbers, "numeric"))
        if self.date in kinds and kinds[self.date] == "numeric":
            raise InputError(f"{self.date} cannot be both the date and a number. Choose another.")
        if self.quantity and not self.amount:
            raise InputError("A quantity multiplies a price. Name the price as the amount.")
        if self.refunds and self.amount in ("", self.refunds):
            raise InputError("Refunds come off an amount. Name another column as the amount.")
        if self.amount_of == "order" and (self.quantity or not (self.amount and self.order)):
            raise InputError(
                "An order’s total needs an amount and an order number, and no quantity."
            )
        return kinds | ({self.date: "date"} if self.date else {})
