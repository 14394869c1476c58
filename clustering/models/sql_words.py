"""Literals and small expressions that every dialect reads alike."""

import re
from collections.abc import Iterable
from functools import reduce

from sqlglot import exp

Term = exp.Expr


def double(value: float) -> Term:
    """With an exponent, or most databases would read a decimal."""
    digits = repr(abs(float(value)))
    literal = exp.Literal(this=digits if "e" in digits else f"{digits}e0", is_string=False)
    return exp.Paren(this=exp.Neg(this=literal)) if value < 0 else literal


def text(value: str) -> Term:
    """Spark would put a setting in place of ${name}, even inside quotes."""
    pieces = [exp.Literal.string(piece) for piece in re.split(r"(?<=\$)(?=\{)", value)]
    return pieces[0] if len(pieces) == 1 else exp.Concat(expressions=pieces)


def total(terms: Iterable[Term]) -> Term:
    return reduce(lambda so_far, term: exp.Add(this=so_far, expression=term), terms)


def squared(term: Term) -> Term:
    return exp.Mul(this=exp.paren(term), expression=exp.paren(term))


def cases(
    branches: Iterable[tuple[Term, Term]], otherwise: Term | None = None, of: Term | None = None
) -> Term:
    return exp.Case(
        this=of, ifs=[exp.If(this=when, true=then) for when, then in branches], default=otherwise
    )


def call(name: str, *arguments: Term) -> Term:
    """For functions that all the dialects spell alike."""
    return exp.Anonymous(this=name, expressions=[each.copy() for each in arguments])
