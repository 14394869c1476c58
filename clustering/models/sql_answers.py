"""A survey's worded numbers and ticked options as SQL, read as `tables/answers` reads them."""

from collections.abc import Callable

from sqlglot import exp

from commensura.clustering.models.sql_terms import is_one_of, tidied
from commensura.clustering.models.sql_words import Term, call, cases, double, text
from commensura.clustering.tables.answers.numbered import NEGATIVE, ONE_NUMBER, PLAIN_NUMBER
from commensura.clustering.tables.coding import Wordings


def worded_number(wordings: Wordings, cell: Term, named: Callable[[Term], Term]) -> Term:
    tidy = named(tidied(call("COALESCE", exp.cast(cell, "text"), text(""))))

    def matches(pattern: str) -> Term:
        return exp.RegexpLike(this=tidy.copy(), expression=text(pattern))

    digits = exp.RegexpReplace(this=tidy.copy(), expression=text("[^0-9]"), replacement=text(""))
    sign = cases([(matches(NEGATIVE), double(-1))], double(1))
    branches: list[tuple[Term, Term]] = [
        (is_one_of(tidy, [words]), exp.null() if number is None else double(number))
        for words, number in wordings
    ]
    branches.append((matches(PLAIN_NUMBER), exp.cast(tidy, "double")))
    branches.append((matches(ONE_NUMBER), sign * exp.cast(digits, "double")))
    return cases(branches)


def ticked(cell: Term, separator: str, option: str) -> Term:
    """1 where the cell lists the option, and otherwise 0."""

    def enclosed(listed: Term) -> Term:
        tidy = tidied(listed)
        for spaced in (f" {separator}", f"{separator} "):
            tidy = call("REPLACE", tidy, text(spaced), text(separator))
        return call("CONCAT", text(separator), tidy, text(separator))

    answers = enclosed(call("COALESCE", cell, text("")))
    is_listed = exp.StrPosition(this=answers, substr=enclosed(text(option))) > 0
    return exp.cast(cases([(is_listed, double(1))], double(0)), "double")
