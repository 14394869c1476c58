"""From transactions to one row a customer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd
from pydantic import Field

from commensura.api.data import Data
from commensura.api.frames import frame_of
from commensura.api.notes import warn_of_doubts, worded
from commensura.api.parameters import Label, Labels, Mapped
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.jobs import Job
from commensura.clustering.tables.reading.options import Role
from commensura.clustering.tables.transactions.as_given import summarise_as_given
from commensura.clustering.tables.transactions.plan import Fate, Plan
from commensura.clustering.tables.transactions.questions import OpenQuestion, UnansweredError


@dataclass(frozen=True, eq=False)
class Summary:
    """One row a customer, made by `summarise`.

    Give it whole to `Segmenter.fit`. The model then uses the columns that the page would, and
    can assign raw transactions.

    Attributes
    ----------
    customers : pandas.DataFrame
        Each customer's recency, frequency and value, and whatever else was asked for.
    lines : dict
        How many lines were used, or left out for each reason.
    notes : list of str
        Which columns were used, and what was assumed.

    Examples
    --------
    >>> summary = commensura.summarise("transactions.csv", customer="Customer ID")
    >>> model = commensura.Segmenter().fit(summary)
    >>> len(model.assign("transactions.csv")) == len(summary.customers)
    True
    """

    customers: pd.DataFrame
    lines: dict[str, int]
    notes: list[str]
    plan: Plan = field(repr=False)
    roles: dict[str, Role] = field(repr=False)


class _Lists(Frozen):
    sums: Labels
    means: Labels
    shares: Labels
    rates: Mapped[Any] = Field(default_factory=dict)
    statuses: dict[Label, Mapped[Fate]] = Field(default_factory=dict)
    reading: Mapped[Any] = Field(default_factory=dict)


def summarise(
    data: Any,
    customer: str,
    *,
    date: str | None = None,
    order: str | None = None,
    amount: str | None = None,
    amount_of: Literal["line", "order"] | None = None,
    quantity: str | None = None,
    currency: str | None = None,
    rates: Mapping[str, float] | None = None,
    refunds: str | None = None,
    statuses: Mapping[str, Mapping[str, Fate]] | None = None,
    sums: Sequence[str] = (),
    means: Sequence[str] = (),
    shares: Sequence[str] = (),
    per: str = "",
    period: float | None = None,
    as_of: str = "",
    reading: Mapping[str, Any] | None = None,
) -> Summary:
    """Turn transactions into one row for each customer.

    Parameters
    ----------
    data : dataframe or path
        One row for each line of an order.
    customer : str
        The column that tells customers apart. It can as well be a store or a town.
    date, order, amount, quantity, currency, refunds : str, optional
        The columns of each line's date, order number, value or unit price, number of units,
        currency and refund. None guesses from the names, and "" says that there is none.
    amount_of : {"line", "order"}, optional
        "order" if each line repeats its order's total.
    rates : dict, optional
        What one unit of each currency is worth.
    statuses : dict, optional
        By column and then by status: "keep", "leave out" or "subtract". The status "" with
        "keep" counts all of a column's lines as sales.
    sums, means, shares : list of str
        Columns to add the total of, the mean of, or each level's share of value.
    per : str
        A head count, to divide each total by.
    period : float, optional
        Days, for the trend. The default is half of the span.
    as_of : str
        The date that recency counts back from. The default is the last.
    reading : dict, optional
        The options of `read`.

    Returns
    -------
    Summary

    Raises
    ------
    InputError
        Also where the data leaves a question open. It names the argument that answers it.

    Examples
    --------
    >>> summary = commensura.summarise("transactions.csv", "Customer ID", shares=["Department"])
    >>> "Frequency" in summary.customers
    True
    """
    lines = Data.of(data)
    asked = {"sums": sums, "means": means, "shares": shares, "rates": rates}
    lists = _Lists.checked(_given(asked | {"statuses": statuses, "reading": reading}))
    columns = _given(
        {"customer": customer, "date": date, "order": order, "amount": amount}
        | {"quantity": quantity, "currency": currency, "refunds": refunds, "per": per}
    )
    given = {
        **{role: lines.name_of(label) for role, label in columns.items()},
        **_given({"amount_of": amount_of, "period": period, "as_of": as_of and str(as_of)}),
        **lists.model_dump(include=set(asked)),
        "fates": [
            (column, status, fate)
            for column, fates in lists.statuses.items()
            for status, fate in fates.items()
        ],
    }
    try:
        made, hints = Job(
            summarise_as_given(lines.file(lines.reading(lists.reading)), given)
        ).result()
    except UnansweredError as error:
        raise InputError(" ".join(map(_with_its_arguments, error.questions))) from None
    warn_of_doubts(made.notes)
    notes = list(map(worded, (*made.notes, *hints)))
    return Summary(frame_of(made.sheet.columns), made.counts, notes, made.plan, made.roles)


def _given(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _with_its_arguments(question: OpenQuestion) -> str:
    column, levels = question.column, question.levels
    cures = {
        "order": 'Name that with order=, or count different times with order="".',
        "amount": "Name it with amount=, and add quantity= if it is a unit’s price. "
        'With amount="" each line is worth 1.',
        "quantity": 'Name it with quantity=, or give quantity="" if there is none.',
        "refunds": f'If so, give refunds={column!r}. If it is already off, give refunds="".',
        "rates": "Give what each of the others is worth, as in "
        f"rates={dict.fromkeys(levels, 0.85)}. "
        'Or name a converted column with amount=, and add currency="".',
        "fates": "Give each one “keep”, “leave out” or “subtract”, as in "
        f"statuses={ {column: dict.fromkeys(levels, 'keep')} }.",
    }
    return f"{question.text} {cures.get(question.setting, '')}".strip()
