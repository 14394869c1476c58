"""What each column of a transactions file is for."""

from typing import Literal

from pydantic import Field

from clustering.errors import InputError
from clustering.frozen import Frozen
from clustering.reading.options import Kind


class Plan(Frozen):
    customer: str = Field(min_length=1)
    date: str = ""
    order: str = ""
    amount: str = ""  # of a line; or of a unit, if there is a quantity
    amount_of: Literal["line", "order"] | None = None  # an order's is repeated on its lines
    quantity: str = ""
    signs: str = ""  # a quantity that only marks returns
    sums: tuple[str, ...] = ()
    means: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    per: str = ""  # a head count, such as a town's population
    period: float | None = Field(default=None, gt=0)  # days; by default half of the file's span
    as_of: str = ""  # a date; by default the file's last

    @property
    def kinds(self) -> dict[str, Kind]:
        numbers = filter(
            None, (self.amount, self.quantity, self.signs, self.per, *self.sums, *self.means)
        )
        kinds: dict[str, Kind] = dict.fromkeys(
            filter(None, (self.customer, self.order, *self.shares)), "text"
        )
        kinds.update(dict.fromkeys(numbers, "numeric"))
        if self.date in kinds and kinds[self.date] == "numeric":
            raise InputError(f"{self.date} cannot be both the date and a number. Choose another.")
        if self.quantity and not self.amount:
            raise InputError("A quantity multiplies a price. Name the price as the amount.")
        if self.amount_of == "order" and (self.quantity or not (self.amount and self.order)):
            raise InputError(
                "An order’s total needs an amount and an order number, and no quantity."
            )
        return kinds | ({self.date: "date"} if self.date else {})
