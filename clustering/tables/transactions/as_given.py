"""Transactions summarised in one go: what the user has not given is guessed, or asked."""

from collections.abc import Mapping
from typing import Any

from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.jobs import Steps
from commensura.clustering.base.notes import Note
from commensura.clustering.tables.reading.expected import File
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.transactions.currencies import code_of
from commensura.clustering.tables.transactions.guessing import guess_plan, rivals, unknown_roles
from commensura.clustering.tables.transactions.questions import UnansweredError
from commensura.clustering.tables.transactions.summary import Signatures, summarise


def summarise_as_given(
    file: File, given: Mapping[str, Any]
) -> Steps[tuple[Signatures, list[Note]]]:
    """`given` holds fields of a Plan. Also gives hints on columns that rival a guess."""
    opening = file.first_part()
    plan = guess_plan(opening, given)
    hints, questions = rivals(opening, plan, given), unknown_roles(opening, plan, given)
    del opening
    if questions:
        raise UnansweredError(questions)
    made = yield from summarise(file, plan)
    _check_levels(made, given)
    return made, hints


def _check_levels(made: Signatures, given: Mapping[str, Any]) -> None:
    """A mistyped status or currency would otherwise be passed over."""
    known = {each.column: list(map(folded, each.fates)) for each in made.review.statuses}
    for column, status, _ in made.plan.fates:
        if status:
            check_known(column, folded(status), known[column])
    for currency in given.get("rates", ()):
        if code_of(currency) not in made.review.exchange.rates:
            raise InputError(
                f"No line that counts is in {currency}. Drop its rate, or name the column of "
                "currencies."
            )
