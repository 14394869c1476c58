"""The controls of the form for transactions. An open question stands beside its own controls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dash import html

from commensura.clustering.base.wording import shortened
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.questions import OpenQuestion
from commensura.clustering.tables.transactions.review import Review
from commensura.clustering.tables.transactions.statuses import Statuses
from commensura.components.cards import Children
from commensura.components.native import Input, Select, data
from commensura.page_state.views.captions import told_apart

MOST_BOXES = 40
AMOUNT_OF = {"": "Work it out", "line": "Its own line", "order": "The whole order"}
FATES = {"keep": "A sale", "leave out": "Leave out", "subtract": "A return"}
# No column has this name, because names are read without padding.
UNANSWERED = " "


def _section(controls: list[html.Label], questions: list[OpenQuestion]) -> html.Div:
    return html.Div(
        [*(html.P(each.text) for each in questions), html.Div(controls, className="file-settings")],
        className="refusal question" if questions else "",
    )


@dataclass(frozen=True)
class PlanForm:
    table: Table
    plan: Plan
    given: Mapping[str, Any]
    review: Review
    questions: list[OpenQuestion]

    def parts(self) -> Children:
        """An answer moves no control, because the keyboard's place is kept by position."""
        fields = self._fields()
        sections = [
            _section(list(fields.values()), [q for q in self.questions if q.setting in fields]),
            *(
                _section(controls, [q for q in self.questions if (q.setting, q.column) == about])
                for about, controls in self._groups().items()
            ),
        ]
        levelled = [
            each
            for each in self.table.columns
            if each.levels and each.name not in (self.plan.customer, self.plan.order)
        ]
        return [
            *sections,
            self._ticks("Shares by", "shares", levelled),
            self._ticks("Total of", "sums", self._numbers),
            self._ticks("Mean of", "means", self._numbers),
        ]

    @property
    def _numbers(self) -> list[Column]:
        return [each for each in self.table.columns if each.kind == "numeric"]

    def _fields(self) -> dict[str, html.Label]:
        labels = [each for each in self.table.columns if each.kind != "date"]
        dates = [each for each in self.table.columns if each.kind == "date"]
        amount_of = Select(
            "That amount is for", AMOUNT_OF, self.given.get("amount_of") or "", name="amount_of"
        )
        period = Input(
            "Days in a period",
            name="period",
            inputMode="numeric",
            placeholder="Half of the file",
            defaultValue=self.given.get("period") or "",
        )
        fields = {
            "customer": self._choice("One row for each", "customer", labels),
            "date": self._choice("Date", "date", dates),
            "order": self._choice("Order number", "order", labels),
            "amount": self._choice("Amount, or unit price", "amount", self._numbers),
            "amount_of": html.Label(["That amount is for", amount_of]),
            "quantity": self._choice("Times a quantity", "quantity", self._numbers),
        }
        if self.plan.possible_refunds or "refunds" in self.given:
            fields["refunds"] = self._choice("Less refunds in", "refunds", self._numbers)
        if self.plan.currency or "currency" in self.given:
            fields["currency"] = self._choice("Its currency is in", "currency", labels)
        return fields | {
            "per": self._choice("Also per head of", "per", self._numbers),
            "period": html.Label(["Days in a trend’s period", period]),
        }

    def _groups(self) -> dict[tuple[str, str], list[html.Label]]:
        """The controls for each column's statuses and for the rates, where there is a choice."""
        chosen = {column for column, _, _ in self.plan.fates}
        groups = {
            ("fates", each.column): self._fates(each)
            for each in self.review.statuses
            if each.column in chosen or set(each.fates.values()) - {"keep"}
        }
        rates = self.review.exchange.rates
        if len(rates) > 1 or self.plan.rates:
            groups["rates", self.plan.currency] = [self._rate(*each) for each in rates.items()]
        return groups

    def _choice(self, label: str, name: str, among: list[Column]) -> html.Label:
        offered = {"": "None"} if name != "customer" else {}
        offered |= told_apart({each.name: each.name for each in among}, 30)
        value = self.given.get(name, getattr(self.plan, name))
        if not value and any(each.setting == name for each in self.questions):
            offered, value = {UNANSWERED: "Choose…", **offered}, UNANSWERED
        return html.Label([label, Select(label, offered, value, name=name)])

    def _fates(self, statuses: Statuses) -> list[html.Label]:
        controls = []
        asked_first = sorted(statuses.fates.items(), key=lambda each: each[1] is not None)
        shown = {level for level, _ in asked_first[:MOST_BOXES]}
        for level, fate in statuses.fates.items():
            if level in shown:
                select = Select(
                    f"{statuses.column}: {level}",
                    FATES if fate else {UNANSWERED: "Choose…", **FATES},
                    fate or UNANSWERED,
                    name="fates",
                    **data(of=statuses.column, level=level),
                )
                text = f"{shortened(statuses.column, 20)}: {shortened(level, 24)}"
                controls.append(html.Label([text, select]))
        return controls

    def _rate(self, currency: str, rate: float | None) -> html.Label:
        label = f"One {currency} is worth"
        box = Input(
            label,
            name="rates",
            inputMode="decimal",
            placeholder="1" if rate == 1 else "",
            defaultValue=self.given.get("rates", {}).get(currency, ""),
            **data(level=currency),
        )
        return html.Label([label, box])

    def _ticks(self, legend: str, name: str, among: list[Column]) -> html.Fieldset:
        boxes = [
            html.Label(
                [
                    Input(
                        f"{legend} {each.name}",
                        type="checkbox",
                        name=name,
                        defaultValue=each.name,
                        defaultChecked=each.name in self.given.get(name, ()),
                    ),
                    shortened(each.name, 24),
                ]
            )
            for each in among[:MOST_BOXES]
        ]
        return html.Fieldset([html.Legend(legend), *boxes], hidden=not among)
