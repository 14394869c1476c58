"""The arithmetic: which lines count, what each is worth, and each customer's figures."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Flags, Floats, Indices
from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.tables.reading.dates import parse_dates
from commensura.clustering.tables.transactions.lines import Lines
from commensura.clustering.tables.transactions.order_totals import shared_out
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.review import Review
from commensura.clustering.tables.transactions.shares import largest_levels, places_among
from commensura.clustering.tables.transactions.stray_dates import stray_dates


@dataclass(frozen=True)
class Ledger:
    plan: Plan
    lines: Lines
    review: Review

    @property
    def who(self) -> Indices:
        return self.lines.labels[self.plan.customer].codes

    @property
    def customers(self) -> int:
        return len(self.lines.labels[self.plan.customer].names)

    @cached_property
    def typed_days(self) -> Floats:
        return (
            self.lines.values[self.plan.date] if self.plan.date else np.full(len(self.who), np.nan)
        )

    @cached_property
    def is_stray(self) -> Flags:
        return stray_dates(self.typed_days)

    @cached_property
    def days(self) -> Floats:
        return np.where(self.is_stray, np.nan, self.typed_days)

    def date_doubts(self) -> list[Note]:
        if not self.is_stray.any():
            return []
        example = self.lines.first[self.plan.date].text(self.typed_days[self.is_stray][0])
        count = int(self.is_stray.sum())
        return [Note.of(Code.STRAY_DATES, self.plan.date, doubtful=True, count=count, date=example)]

    def left_out(self) -> list[Note]:
        return [
            each.note(Code.STATUS_LEFT_OUT, "leave out", Choice("keep", each.column))
            for each in self.review.statuses
            if each.levels_to("leave out")
        ]

    def status_notes(self) -> list[Note]:
        notes = [
            each.note(Code.STATUS_SUBTRACTED, "subtract")
            for each in self.review.statuses
            if each.levels_to("subtract")
        ]
        has_none = (self.total(self.review.is_left_out) > 0) & (self.total(self.counts) == 0)
        if lost := int(has_none.sum()):
            notes.append(Note.of(Code.CUSTOMERS_LOST, count=lost))
        return notes

    @cached_property
    def span(self) -> float:
        return self.today - float(np.fmin.reduce(self.days))

    @cached_property
    def today(self) -> float:
        if not self.plan.as_of:
            return float(np.fmax.reduce(self.days))
        day = parse_dates(pa.array([self.plan.as_of]))
        if np.isnan(day.values[0]) or day.either_way or not self.plan.date:
            raise InputError("The as-of date needs a date column, and to be written as 2024-12-31.")
        # Where there are times, the whole of that day counts.
        start = float(np.floor(day.values[0]))
        return start + (1 - 1e-9) if (self.days % 1 > 0).any() else start

    @cached_property
    def counts(self) -> Flags:
        days = self.typed_days if self.plan.as_of else self.days
        return (self.who >= 0) & ~self.review.is_left_out & ~(days > self.today)

    @cached_property
    def is_return(self) -> Flags:
        return self.counts & (self.lines.is_negative | self.review.is_subtracted)

    @cached_property
    def _value_and_repeats(self) -> tuple[Floats, Flags]:
        plan, sizes = self.plan, np.ones(len(self.who))
        for name in filter(None, (plan.amount, plan.quantity)):
            sizes *= np.abs(self.lines.values[name])
        if plan.refunds:
            refunds = np.abs(np.nan_to_num(self.lines.values[plan.refunds]))
            sizes -= np.where(self.is_return, 0, refunds)
        if plan.amount_of == "order":
            return shared_out(plan, self.lines, sizes, self.is_return, self.counts)
        return np.where(self.is_return, -sizes, sizes), np.zeros(len(sizes), bool)

    @property
    def value(self) -> Floats:
        return self._value_and_repeats[0]

    @cached_property
    def is_purchase(self) -> Flags:
        return ~self.is_return & self.counts

    def total(self, among: Flags, values: Floats | None = None) -> Floats:
        """For each customer. Gaps add nothing."""
        weights = None if values is None else np.nan_to_num(values[among])
        return np.bincount(self.who[among], weights, self.customers).astype(np.float64)

    def mean(self, values: Floats) -> Floats:
        return _ratio(self.total(self.counts, values), self.total(self.counts & ~np.isnan(values)))

    def frequency(self) -> Floats:
        orders = self.lines.orders
        owners = np.full(len(orders), -1)
        owners[orders[self.is_purchase]] = self.who[self.is_purchase]
        return np.bincount(owners + 1, minlength=self.customers + 1)[1:].astype(np.float64)

    def recency(self) -> Floats:
        last = np.full(self.customers, -np.inf)
        dated = self.is_purchase & ~np.isnan(self.days)
        np.maximum.at(last, self.who[dated], self.days[dated])
        return np.where(last > -np.inf, self.today - last, np.nan)

    def trend(self) -> Floats:
        """From −1, all in the period before, to 1, all in the last."""
        age, period = self.today - self.days, self.plan.period
        # A day in the very middle of the file belongs to neither half.
        is_before = (age >= period) & (age < 2 * period) if period else age > self.span / 2
        last = self.total(self.counts & (age < (period or self.span / 2)), self.value)
        before = self.total(self.counts & is_before, self.value)
        return np.nan_to_num(_ratio(last - before, np.abs(last) + np.abs(before)))

    @cached_property
    def share_levels(self) -> dict[str, tuple[str, ...]]:
        return {
            column: dict(self.plan.levels).get(column)
            or largest_levels(self.lines.labels[column], self.is_purchase, self.value)
            for column in self.plan.shares
        }

    def shares(self, column: str) -> dict[str, Floats]:
        """Of each customer's purchases, by value."""
        levels, spent = self.share_levels[column], self.total(self.is_purchase, self.value)
        places = places_among(levels, self.lines.labels[column])
        return {
            f"{column}: {level} (%)": 100
            * _ratio(self.total(self.is_purchase & (places == at), self.value), spent)
            for at, level in enumerate(levels)
        }

    def figures(self) -> dict[str, Floats]:
        plan, values = self.plan, self.lines.values
        figures = {"Recency (days)": self.recency()} if plan.date else {}
        totals, unit = {"Frequency": self.frequency()}, ""
        if plan.amount:
            sign = self.lines.first[plan.amount].unit
            unit = f" ({sign})" if sign and not self.review.exchange.converts else ""
            totals[f"Value{unit}"] = self.total(self.counts, self.value)
        totals |= {f"Total {name}": self.total(self.counts, values[name]) for name in plan.sums}
        figures |= totals | {f"Mean {name}": self.mean(values[name]) for name in plan.means}
        if plan.per:
            figures |= {
                f"{name} per {plan.per}": _ratio(each, self.mean(values[plan.per]))
                for name, each in totals.items()
            }
        for column in plan.shares:
            figures |= self.shares(column)
        if plan.date:
            figures["Trend"] = self.trend()
        if plan.amount:
            figures[f"Average order{unit}"] = _ratio(
                self.total(self.is_purchase, self.value), totals["Frequency"]
            )
            figures["Returns"] = self.total(self.is_return)
        return figures | {"Lines": self.total(self.counts)}

    def line_counts(self) -> dict[str, int]:
        flags = {
            "used": self.counts,
            "without_customer": self.who < 0,
            "too_late": (self.who >= 0) & ~self.review.is_left_out & ~self.counts,
            "not_sales": self.review.is_left_out,
            "returns": self.is_return,
            "repeating_a_total": self.counts & self._value_and_repeats[1],
            "without_amount": self.counts & np.isnan(self.value),
            "without_date": self.counts & np.isnan(self.days) & bool(self.plan.date),
        }
        return {name: int(rows.sum()) for name, rows in flags.items()}


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(below == 0, np.nan, below)
