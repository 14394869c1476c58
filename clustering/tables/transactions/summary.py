"""A signature for each customer: recency, frequency and value, and whatever else the plan asks."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Steps
from commensura.clustering.base.limits import Limits
from commensura.clustering.base.notes import Note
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
    notes: list[Note]  # the first says how the lines became rows
    beside_the_point: list[str]  # columns that add little, so start as profile-only
    limits: Limits

    @property
    def roles(self) -> dict[str, Role]:
        """How the table should be read. Whatever is left out enters the distance."""
        return {self.sheet.columns[0].name: "id", **dict.fromkeys(self.beside_the_point, "profile")}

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
    notes, extras = _line_notes(plan, counts, len(names)), ["Lines", "Returns", "Average order"]
    notes += [*ledger.status_notes(), *found.exchange.notes(plan)]
    if ledger.span >= 0:
        first, last = map(lines.first[plan.date].text, (ledger.today - ledger.span, ledger.today))
        notes.append(Note.of(Code.SPAN, first=first, last=last))
    if ledger.span < SHORTEST_SPAN:
        notes.append(Note.of(Code.SHORT_SPAN, days=SHORTEST_SPAN))
        extras += ["Recency", "Trend"]
    beside = [each.name for each in sheet.columns[1:] if each.name.startswith(tuple(extras))]
    notes += [*ledger.left_out(), *doubts, *ledger.date_doubts(), *lines.doubts]
    rates = {**found.exchange.rates, **dict(plan.rates)} if found.exchange.converts else {}
    done = plan.but(
        amount_of=plan.amount_of or "line",
        levels=tuple(ledger.share_levels.items()),
        rates=rates or plan.rates,
    )
    return Signatures(sheet, done, found, counts, notes, beside, file.limits)


def _line_notes(plan: Plan, counts: dict[str, int], customers: int) -> list[Note]:
    made = Note.of(
        Code.SUMMARISED,
        plan.customer,
        count=counts["used"],
        rows=customers,
        factors=tuple(filter(None, (plan.quantity, plan.amount))),
        refunds=plan.refunds,
        date=plan.date,
        order=plan.order,
    )
    fates = {
        "without_customer": Note(Code.WITHOUT_CUSTOMER, plan.customer),
        "too_late": Note.of(Code.TOO_LATE, as_of=plan.as_of),
        "returns": Note(Code.RETURNS),
        "repeating_a_total": Note(Code.REPEATING_A_TOTAL),
        "without_amount": Note(Code.WITHOUT_AMOUNT),
        "without_date": Note(Code.WITHOUT_DATE),
    }
    return [
        made,
        *(note.with_values(count=counts[fate]) for fate, note in fates.items() if counts[fate]),
    ]
