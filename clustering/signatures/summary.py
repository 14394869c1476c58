"""A signature for each customer: recency, frequency and value, and whatever else the plan asks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from clustering.arrays import Flags, Floats, Indices
from clustering.errors import InputError
from clustering.exporting.sheet import Sheet, added_to, number_column
from clustering.jobs import Steps
from clustering.reading.dates import parse_dates
from clustering.reading.expected import File
from clustering.reading.options import Role
from clustering.signatures.lines import Lines, gather
from clustering.signatures.order_totals import judged, shared_out
from clustering.signatures.plan import Plan
from clustering.signatures.stray_dates import stray_dates
from clustering.table import GAP_LABEL, Column, Note
from clustering.wording import counted

MOST_SHARES = 12
DECIMALS = 6
SHORTEST_SPAN = 7


@dataclass(frozen=True)
class Signatures:
    sheet: Sheet
    counts: dict[str, int]  # of lines, by what became of them
    remarks: list[str]
    doubts: list[Note]
    beside_the_point: list[str]  # columns that add little, so start as profile-only

    @property
    def roles(self) -> dict[str, Role]:
        """How the table should be read. Whatever is left out enters the distance."""
        return {self.sheet.columns[0].name: "id", **dict.fromkeys(self.beside_the_point, "profile")}


def summarise(file: File, plan: Plan) -> Steps[Signatures]:
    lines = yield from gather(file, plan)
    plan, doubts = judged(plan, lines)
    book = _Book(plan, lines)
    if not book.counts.any():
        raise InputError(
            f"No line has a {plan.customer}{' by that date' * bool(plan.as_of)}. Choose another."
        )
    figures = book.figures()
    is_present = book.total(book.counts) > 0
    names = lines.labels[plan.customer].names.filter(is_present)
    key = Column(plan.customer, names, "text", np.zeros(len(names)), title=plan.customer)
    added = [
        number_column(name, each[is_present].round(DECIMALS), lines.first)
        for name, each in figures.items()
    ]
    sheet, counts = added_to(Sheet([key], lines.first.form), added), book.line_counts()
    remarks, extras = _remarks(plan, counts, len(names)), ["Lines", "Returns", "Average order"]
    if book.span >= 0:
        first, last = map(lines.first[plan.date].text, (book.today - book.span, book.today))
        remarks.append(f"The dates run from {first}, and recency counts back from {last}.")
    if book.span < SHORTEST_SPAN:
        remarks.append(
            f"The file spans under {SHORTEST_SPAN} days, so recency and trend say little."
        )
        extras += ["Recency", "Trend"]
    beside = [each.name for each in sheet.columns[1:] if each.name.startswith(tuple(extras))]
    return Signatures(sheet, counts, remarks, [*doubts, *book.date_doubts(), *lines.doubts], beside)


@dataclass(frozen=True)
class _Book:
    plan: Plan
    lines: Lines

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
        text = (
            f"{self.plan.date} is far from the rest on {counted(int(self.is_stray.sum()), 'line')}"
            f", such as {example}. That counts as no date. Correct it in the file."
        )
        return [Note(text, True)]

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
        return float(np.floor(day.values[0])) + (1 - 1e-9) * bool((self.days % 1 > 0).any())

    @cached_property
    def counts(self) -> Flags:
        days = self.typed_days if self.plan.as_of else self.days
        return (self.who >= 0) & ~(days > self.today)

    @cached_property
    def is_return(self) -> Flags:
        """A line with a negative price or quantity, even if it has both."""
        signed = filter(None, (self.plan.amount, self.plan.quantity, self.plan.signs))
        return np.asarray(self.counts & np.any([self.lines.values[name] < 0 for name in signed], 0))

    @cached_property
    def _value_and_repeats(self) -> tuple[Floats, Flags]:
        plan, sizes = self.plan, np.ones(len(self.who))
        for name in filter(None, (plan.amount, plan.quantity)):
            sizes *= np.abs(self.lines.values[name])
        if plan.amount_of == "order":
            return shared_out(plan, self.lines, sizes, self.is_return)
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
        """Different orders, or failing those different times. A line with neither counts alone."""
        if self.plan.order:
            visit = self.lines.labels[self.plan.order].codes
        else:
            visit = np.where(np.isnan(self.days), -1, np.unique(self.days, return_inverse=True)[1])
        known, room = self.is_purchase & (visit >= 0), int(visit.max()) + 2
        pairs = np.unique(self.who[known].astype(np.int64) * room + visit[known])
        return np.bincount(pairs // room, minlength=self.customers) + self.total(
            self.is_purchase & ~known
        )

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

    def shares(self, column: str) -> dict[str, Floats]:
        """Of each customer's purchases, by value. The smallest levels share one column."""
        labelled, spent = self.lines.labels[column], self.total(self.is_purchase, self.value)
        sizes = np.bincount(
            labelled.codes[self.is_purchase] + 1, np.nan_to_num(self.value[self.is_purchase])
        )
        largest = [
            at - 1 for at in np.argsort(-sizes, kind="stable")[:MOST_SHARES].tolist() if sizes[at]
        ]
        members = {
            labelled.names[at].as_py() if at >= 0 else GAP_LABEL: labelled.codes == at
            for at in largest
        }
        if np.count_nonzero(sizes) > len(largest):
            members["(the rest)"] = ~np.isin(labelled.codes, largest)
        return {
            f"{column}: {level} (%)": 100
            * _ratio(self.total(self.is_purchase & rows, self.value), spent)
            for level, rows in members.items()
        }

    def figures(self) -> dict[str, Floats]:
        plan, values = self.plan, self.lines.values
        figures = {"Recency (days)": self.recency()} if plan.date else {}
        totals, unit = {"Frequency": self.frequency()}, ""
        if plan.amount:
            unit = f" ({sign})" if (sign := self.lines.first[plan.amount].unit) else ""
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
            "too_late": (self.who >= 0) & ~self.counts,
            "returns": self.is_return,
            "repeating_a_total": self.counts & self._value_and_repeats[1],
            "without_amount": self.counts & np.isnan(self.value),
            "without_date": self.counts & np.isnan(self.days) & bool(self.plan.date),
        }
        return {name: int(rows.sum()) for name, rows in flags.items()}


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(below == 0, np.nan, below)


def _remarks(plan: Plan, counts: dict[str, int], customers: int) -> list[str]:
    fates = {
        "without_customer": f"with no {plan.customer} left out",
        "too_late": f"after {plan.as_of} left out",
        "returns": "of returns taken off value, and not counted as orders",
        "repeating_a_total": "repeating an order’s total share it equally",
        "without_amount": "with no amount counted as worth nothing",
        "without_date": "with no date left out of recency and trend",
    }
    value = " × ".join(filter(None, (plan.quantity, plan.amount)))
    used = {"value": value, "dates": plan.date, "orders": plan.order}
    sources = "; ".join(f"{what} from {column or 'no column'}" for what, column in used.items())
    made = f"{counted(counts['used'], 'line')} became {counted(customers, 'row')}"
    return [
        f"{made}, one for each {plan.customer}: {sources}.",
        *(
            f"{counted(counts[name], 'line')} {fate}."
            for name, fate in fates.items()
            if counts[name]
        ),
    ]
