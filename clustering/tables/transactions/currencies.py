"""Amounts in different currencies are added only at rates that the user gives."""

from dataclasses import dataclass, replace

import numpy as np

from commensura.clustering.base.arrays import Flags
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Note
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.column import GAP_LABEL
from commensura.clustering.tables.transactions.lines import Labelled, Lines
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.questions import OpenQuestion

CODES = {"€": "EUR", "£": "GBP", "US$": "USD", "₹": "INR", "￥": "¥", "円": "JPY", "ZŁ": "PLN"}


def code_of(spelling: str) -> str:
    """The same for every way to write one currency. $ and ¥ stand for several, so they stay."""
    upper = spelling.strip().upper().rstrip(".")
    return spelling if spelling == GAP_LABEL else CODES.get(upper, upper)


def unknown_currency(column: str, example: str) -> OpenQuestion:
    text = (
        f"{column} has amounts such as {quoted(example)}, which cannot be read. Put the currency "
        "in a column of its own, or use another amount."
    )
    return OpenQuestion(text, "amount", column)


@dataclass(frozen=True, eq=False)
class Exchange:
    labelled: Labelled | None
    rates: dict[str, float | None]  # for each currency in use, the commonest first

    @property
    def converts(self) -> bool:
        return any(rate != 1 for rate in self.rates.values())

    def questions(self, plan: Plan) -> list[OpenQuestion]:
        lacking = tuple(code for code, rate in self.rates.items() if rate is None)
        if not lacking:
            return []
        text = (
            f"{plan.amount} is in {listed(list(self.rates), 8)}, and different currencies cannot "
            "be added. Choose one to count in. What is each of the others worth in it?"
        )
        if len(lacking) < len(self.rates):
            text += f" There is no rate for {listed(lacking, 8, 'or')}."
        return [OpenQuestion(text, "rates", plan.currency, lacking)]

    def converted(self, plan: Plan, lines: Lines) -> Lines:
        if not (self.labelled and self.converts):
            return lines
        codes = map(code_of, [*self.labelled.names.to_pylist(), GAP_LABEL])
        factors = np.array([self.rates.get(code) or 1.0 for code in codes])[self.labelled.codes]
        money = {name: lines.values[name] * factors for name in (plan.amount, plan.refunds) if name}
        return replace(lines, values=lines.values | money)

    def notes(self, plan: Plan) -> list[Note]:
        rates = tuple((code, rate) for code, rate in self.rates.items() if rate is not None)
        return [Note.of(Code.CONVERTED, plan.amount, rates=rates)] if self.converts else []


def exchange_of(plan: Plan, lines: Lines, counts: Flags) -> Exchange:
    """The signs in the amount's own cells are believed before a column of currencies."""
    if not plan.amount:
        return Exchange(None, {})
    has_money = counts & (np.abs(lines.values[plan.amount]) > 0)
    labelled = lines.currency_signs
    if plan.currency and len(_in_use(labelled, has_money)) < 2:
        labelled = lines.labels[plan.currency]
    given = {code_of(name): rate for name, rate in plan.rates}
    rates = {code: given.get(code) for code in _in_use(labelled, has_money)}
    lacking = [code for code, rate in rates.items() if rate is None]
    # The one currency with no rate is the one that the others are converted to.
    if len(lacking) == 1 and 1 not in given.values():
        rates[lacking[0]] = 1.0
    return Exchange(labelled, rates)


def _in_use(labelled: Labelled, among: Flags) -> list[str]:
    """Beside a single currency, a blank is that currency."""
    sizes = np.bincount(labelled.codes[among] + 1, minlength=len(labelled.names) + 1)
    named = [labelled.names[at].as_py() for at in np.argsort(-sizes[1:]) if sizes[at + 1]]
    codes = list(dict.fromkeys(map(code_of, named)))
    return [*codes, GAP_LABEL] if sizes[0] and len(codes) > 1 else codes
