"""Which lines were no sale, going by their status: cancelled, failed or refunded."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from commensura.clustering.base.arrays import Flags
from commensura.clustering.base.codes import Code
from commensura.clustering.base.notes import Choice, Note
from commensura.clustering.base.wording import listed, quoted
from commensura.clustering.tables.answers.vocabulary import NO_WORDS
from commensura.clustering.tables.reading.cells import gaps_in, matches
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.transactions.lines import Labelled, Lines, together
from commensura.clustering.tables.transactions.plan import Fate, Plan
from commensura.clustering.tables.transactions.questions import OpenQuestion
from commensura.clustering.tables.transactions.status_words import (
    Meaning,
    may_name_a_status,
    meaning_of,
    names_a_customers_trait,
    names_a_sale_flag,
    names_a_status,
    names_a_void_flag,
)

FLAGGED = "yes"
SAYS_NO = rf"(?i)^({NO_WORDS}|faux|falsch|0([.,]0+)?|0000-00-00.*)$"


@dataclass(frozen=True, eq=False)
class Statuses:
    """One column's statuses, and what becomes of the lines that have each."""

    column: str
    labelled: Labelled
    fates: dict[str, Fate | None]  # in the order of the labels; None is an open question

    def lines_to(self, fate: Fate) -> Flags:
        has_fate = np.array([*(each == fate for each in self.fates.values()), False])
        return has_fate[self.labelled.codes]

    def levels_to(self, fate: Fate) -> tuple[str, ...]:
        return tuple(level for level, each in self.fates.items() if each == fate)

    def questions(self, counts: Flags) -> list[OpenQuestion]:
        """None is asked about lines that another column has left out already."""
        fates = zip(self.fates.items(), _levels_among(self.labelled, counts), strict=True)
        levels = tuple(level for (level, fate), matters in fates if matters and not fate)
        if not levels:
            return []
        text = f"Are the lines whose {self.column} is {_either(levels)} sales?"
        return [OpenQuestion(text, "fates", self.column, levels)]

    def note(self, code: Code, fate: Fate, choice: Choice | None = None) -> Note:
        count, levels = int(self.lines_to(fate).sum()), self.levels_to(fate)
        return Note.of(code, self.column, choice=choice, count=count, levels=levels)


def _either(levels: tuple[str, ...]) -> str:
    return listed(list(map(quoted, levels)), 8, "or")


def statuses_of(plan: Plan, lines: Lines, column: str) -> Statuses:
    """The user's say comes first. A level of "" stands for all of a column's others."""
    labelled = lines.labels[column]
    if names_a_void_flag(column):
        is_set = ~(gaps_in(labelled.names) | matches(labelled.names, SAYS_NO))
        codes = np.append(np.where(is_set, 0, -1), -1)[labelled.codes]
        labelled = Labelled(codes, pa.array([FLAGGED] if is_set.any() else [], pa.string()))
    given = {folded(level): fate for name, level, fate in plan.fates if name == column}
    guesses = zip(labelled.names.to_pylist(), _guesses(plan, lines, column, labelled), strict=True)
    fates = {level: given.get(folded(level)) or given.get("") or guess for level, guess in guesses}
    return Statuses(column, labelled, fates)


def _guesses(plan: Plan, lines: Lines, column: str, labelled: Labelled) -> list[Fate | None]:
    """A word alone leaves out no line: the column must also be about orders, not customers."""
    meanings = _meanings(column, labelled.names)
    if set(meanings) <= {"sale"}:
        return ["keep"] * len(meanings)
    has_both = {"sale", "void"} <= set(meanings) and not names_a_customers_trait(column)
    is_named_so = names_a_status(column) or (may_name_a_status(column) and "sale" in meanings)
    is_flag = names_a_void_flag(column) or names_a_sale_flag(column)
    is_of_orders = is_flag or has_both or is_named_so
    who = lines.labels[plan.customer]
    pairs = together(who.codes, labelled.codes)[who.codes >= 0]
    is_one_each = np.count_nonzero(np.bincount(pairs)) == len(who.names) < len(pairs)
    describes_customers = is_one_each and not has_both
    has_purchases = _levels_among(labelled, ~lines.is_negative)
    repeats_a_sale = _levels_among(labelled, _repeat_another_status(plan, lines, labelled))

    def guess(at: int, meaning: str) -> Fate | None:
        # Negative lines already come off the sales that they undo.
        if meaning == "sale" or not has_purchases[at]:
            return "keep"
        if describes_customers:
            return None if is_of_orders and meaning != "unknown" else "keep"
        if meaning == "unknown":
            return None if is_of_orders else "keep"
        return (
            "leave out" if meaning == "void" and is_of_orders and not repeats_a_sale[at] else None
        )

    return [guess(at, meaning) for at, meaning in enumerate(meanings)]


def _meanings(column: str, levels: pa.Array) -> list[Meaning]:
    if names_a_void_flag(column):
        return ["void"] * len(levels)
    meanings = list(map(meaning_of, levels.to_pylist()))
    if not names_a_sale_flag(column):
        return meanings
    return [
        "doubtful" if says_no else "sale" if meaning == "unknown" else meaning
        for meaning, says_no in zip(meanings, matches(levels, SAYS_NO), strict=True)
    ]


def _levels_among(labelled: Labelled, among: Flags) -> Flags:
    return np.bincount(labelled.codes[among] + 1, minlength=len(labelled.names) + 1)[1:] > 0


def _repeat_another_status(plan: Plan, lines: Lines, labelled: Labelled) -> Flags:
    """Lines of a refunded status whose order and amount are also on a line with another status.

    Such a refund may be an entry of its own, and leaving it out would leave its sale counted.
    """
    is_refund = np.append(matches(labelled.names, "(?i)refund|return|r[ei]e?mbo|erstatt"), False)
    if not (plan.order and plan.amount and is_refund.any()):
        return np.zeros(len(labelled.codes), bool)
    is_refund = is_refund[labelled.codes]
    entries = together(lines.orders, lines.values[plan.amount])
    return np.asarray(is_refund & (np.bincount(entries, ~is_refund)[entries] > 0))
