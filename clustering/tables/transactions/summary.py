"""A signature for each customer: recency, frequency and value, and whatever else the plan asks."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Steps
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import counted
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.expected import Expected, File
from commensura.clustering.tables.reading.options import Reading, Role
from commensura.clustering.tables.reading.typed_layout import FRAME
from commensura.clustering.tables.sheet import Sheet, added_to, number_column
from commensura.clustering.tables.transactions.ledger import Ledger
from commensura.clustering.tables.transactions.lines import gather
from commensura.clustering.tables.transactions.order_totals import judged
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.questions import UnansweredError
from commensura.clustering.tables.transactions.review import Review, review

DECIMALS = 6
SHORTEST_SPAN = 7


@dataclass(frozen=True)
class Signatures:
    sheet: Sheet
    plan: Plan  # as carried out, so that it gives another file the same columns
    review: Review
    counts: dict[str, int]  # of lines, by what became of them
    remarks: list[str]
    doubts: list[Note]
    beside_the_point: list[str]  # columns that add little, so start as profile-only
    limits: Limits

    @property
    def roles(self) -> dict[str, Role]:
        """How the table should be read. Whatever is left out enters the distance."""
        return {self.sheet.columns[0].name: "id", **dict.fromkeys(self.beside_the_point, "profile")}

    @property
    def notes(self) -> list[Note]:
        return [*map(Note, self.remarks), *self.doubts]

    @property
    def arrow(self) -> pa.Table:
        columns = self.sheet.columns
        return pa.table([each.held for each in columns], names=[each.title for each in columns])

    def file(self, name: str) -> File:
        """In the dialect of the lines, so that an export opens in the same Excel."""
        lines, reading = self.sheet.form, Reading()
        form = replace(FRAME, encoding=lines.encoding, separator=lines.separator)
        for column in self.sheet.columns:
            role = self.roles.get(column.name)
            reading = reading.with_column(column.name, role=role, decimal=column.written)
        return File(name, self.arrow, reading, limits=self.limits, form=form)


def summarise(file: File, plan: Plan) -> Steps[Signatures]:
    lines = yield from gather(Expected(file, plan.kinds).tables(), plan)
    found = review(plan, lines)
    if found.questions:
        raise UnansweredError(found.questions)
    plan, doubts = judged(plan, lines)
    ledger = Ledger(plan, found.exchange.converted(plan, lines), found)
    if not ledger.counts.any():
        by_then = " by that date" if plan.as_of else ""
        raise InputError(
            "Every line is left out for its status. Keep some of them."
            if found.is_left_out.any()
            else f"No line has a {plan.customer}{by_then}. Choose another."
        )
    figures = ledger.figures()
    is_present = ledger.total(ledger.counts) > 0
    names = lines.labels[plan.customer].names.filter(is_present)
    key = Column(plan.customer, names, "text", np.zeros(len(names)), title=plan.customer)
    added = [
        number_column(name, each[is_present].round(DECIMALS), lines.first)
        for name, each in figures.items()
    ]
    sheet, counts = added_to(Sheet([key], lines.first.form), added), ledger.line_counts()
    remarks, extras = _remarks(plan, counts, len(names)), ["Lines", "Returns", "Average order"]
    remarks += [*ledger.status_remarks(), *found.exchange.remarks(plan)]
    if ledger.span >= 0:
        first, last = map(lines.first[plan.date].text, (ledger.today - ledger.span, ledger.today))
        remarks.append(f"The dates run from {first}, and recency counts back from {last}.")
    if ledger.span < SHORTEST_SPAN:
        remarks.append(
            f"The file spans under {SHORTEST_SPAN} days, so recency and trend say little."
        )
        extras += ["Recency", "Trend"]
    beside = [each.name for each in sheet.columns[1:] if each.name.startswith(tuple(extras))]
    doubts = [*ledger.left_out(), *doubts, *ledger.date_doubts(), *lines.doubts]
    rates = {**found.exchange.rates, **dict(plan.rates)} if found.exchange.converts else {}
    done = plan.but(
        amount_of=plan.amount_of or "line",
        levels=tuple(ledger.share_levels.items()),
        rates=rates or plan.rates,
    )
    return Signatures(sheet, done, found, counts, remarks, doubts, beside, file.limits)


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
    if plan.refunds:
        value += f" less {plan.refunds}"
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
