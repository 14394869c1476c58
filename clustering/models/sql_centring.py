"""Answers less the respondent's own mean, as SQL."""

from collections.abc import Callable, Mapping

from sqlglot import exp

from commensura.clustering.models.sql_words import Term, call, cases, double, total
from commensura.clustering.scaling.centring import Answer, Centring


def centred_terms(
    centring: Centring, values: Mapping[str, Term], named: Callable[[Term], Term]
) -> dict[str, Term]:
    """In the order that `Centring.centred` works. NULL for a gap or an unseen level."""
    numbers = {each.column: _number(each, values[each.column]) for each in centring.answers}
    added = named(total(call("COALESCE", each, double(0)) for each in numbers.values()))
    count = named(count_of(list(numbers.values())))
    return {
        name: exp.Div(
            this=exp.paren(each * count - added),
            expression=call("NULLIF", count, double(0)),
            typed=True,
        )
        for name, each in numbers.items()
    }


def count_of(values: list[Term]) -> Term:
    """How many are not NULL."""
    counts = (cases([(each.is_(exp.null()), double(0))], double(1)) for each in values)
    return exp.cast(total(counts), "double")


def _number(answer: Answer, value: Term) -> Term:
    if not answer.points:
        return value.copy()
    points = [(exp.convert(code), double(point)) for code, point in enumerate(answer.points)]
    return exp.cast(cases(points, of=value.copy()), "double")
