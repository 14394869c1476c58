"""What each operation takes, and the type and unit that it gives."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from commensura.clustering.tables.formulas.bands import band_order
from commensura.clustering.tables.formulas.terms import FormulaError, Span, Term, Type
from commensura.clustering.tables.missing import day_of, levels_meant

CALLED = {"number": "a number", "date": "a date", "condition": "a condition", "text": "text"}
GAP = Term("constant", "gap")
DAYS_A_YEAR = 365.25
MOST_DECIMALS = 12
# An ID or a postcode, which people quote though its column is read as numbers.
DIGITS = r"[0-9]{1,15}"


def date_of(text: str, span: Span) -> Term:
    day = day_of(text)
    if day is None:
        raise FormulaError("Write a date as DATE '2024-12-31': year, month and day.", span)
    return Term("constant", "date", value=day, span=span)


def as_type(term: Term, wanted: Type) -> Term:
    """A condition counts as 0 or 1, and a column of 0 and 1, or of yes and no, as a condition."""
    if term.type == wanted:
        return term
    if term.type == "gap":
        return replace(term, type=wanted)
    if (term.type, wanted) == ("condition", "number"):
        return Term("count", "number", (term,), span=term.span)
    if (term.type, wanted, term.operation) == ("text", "date", "constant"):
        return date_of(str(term.value), term.span)
    is_quoted = (term.type, term.operation) == ("text", "constant")
    if is_quoted and wanted == "number" and re.fullmatch(DIGITS, str(term.value)):
        return Term("constant", "number", value=float(str(term.value)), span=term.span)
    if (term.type, wanted, term.operation) == ("number", "condition", "column"):
        return compared("<>", term, Term("constant", "number", value=0.0))
    if term.type == "text" and wanted != "date" and (yes := levels_meant(True, term.levels)):
        return as_type(Term("among", "condition", (term,), yes, span=term.span), wanted)
    what = term.value if term.operation == "column" else "This"
    problem = f"{what} is {CALLED[term.type]}, where {CALLED[wanted]} is needed."
    if term.is_ordered and wanted == "number":
        problem += " SCORE() counts its levels from 1."
    if (term.type, wanted) == ("number", "date") and term.operation != "column":
        problem += " Write a date as DATE '2024-12-31'."
    raise FormulaError(problem, term.span)


def _alike(terms: list[Term]) -> tuple[Term, ...]:
    """As one type: that of the first that is not a constant, if there is one."""
    typed = [each for each in terms if each.type != "gap"]
    if not typed:
        return tuple(as_type(each, "number") for each in terms)
    wanted = min(typed, key=lambda each: each.operation == "constant").type
    if wanted == "condition" and any(each.type == "number" for each in typed):
        wanted = "number"
    return tuple(as_type(each, wanted) for each in terms)


def _shared_unit(terms: tuple[Term, ...]) -> str:
    units = {each.unit for each in terms if each.operation != "constant"}
    return units.pop() if len(units) == 1 else ""


def negated(term: Term) -> Term:
    term = as_type(term, "number")
    if term.number is not None:
        return replace(term, value=-term.number)
    return Term("negate", "number", (term,), unit=term.unit)


def summed(signed: list[tuple[bool, Term]]) -> Term:
    """Each term comes with whether it is taken away. Dates count in days."""
    has_dates, dates, parts = any(term.type == "date" for _, term in signed), 0, []
    for is_taken, term in signed:
        is_date = term.type == "date" or (has_dates and term.type == "text")
        term = as_type(term, "date" if is_date else "number")
        if is_date:
            dates += -1 if is_taken else 1
            if dates not in (0, 1):
                problem = "Take one date from another, or add a number of days to a date."
                raise FormulaError(problem, term.span)
        parts.append(Term("negate", "number", (term,), unit=term.unit) if is_taken else term)
    if dates:
        return Term("shift", "date", (Term("sum", "number", tuple(parts)),))
    return Term(
        "sum", "number", tuple(parts), unit="days" if has_dates else _shared_unit((*parts,))
    )


def product(left: Term, right: Term) -> Term:
    parts = as_type(left, "number"), as_type(right, "number")
    units = [each.unit for each in parts if each.unit]
    is_rescaled = any(each.number is not None for each in parts)
    unit = units[0] if len(units) == 1 and units != ["%"] and not is_rescaled else ""
    return Term("product", "number", parts, unit=unit)


def quotient(top: Term, bottom: Term) -> Term:
    top, bottom = as_type(top, "number"), as_type(bottom, "number")
    if top.operation == "product" and top.parts[0].number == 100:
        unit = "%" if top.parts[1].unit == bottom.unit and bottom.number is None else ""
    elif top.unit == "days" and bottom.number in (365, DAYS_A_YEAR):
        unit = "years"
    elif bottom.number is not None:
        is_mean = top.operation == "sum" and bottom.number == len(top.parts)
        unit = top.unit if is_mean else ""
    else:
        unit = "" if bottom.unit else top.unit
    return Term("quotient", "number", (top, bottom), unit=unit)


def joined(operation: str, terms: list[Term]) -> Term:
    return Term(operation, "condition", tuple(as_type(each, "condition") for each in terms))


def opposite(term: Term) -> Term:
    return Term("not", "condition", (as_type(term, "condition"),))


def compared(sign: str, left: Term, right: Term) -> Term:
    if gap := next((each for each in (left, right) if each.type == "gap"), None):
        raise FormulaError("Nothing equals a gap. Write IS NULL or IS NOT NULL.", gap.span)
    if left.operation == "constant" and right.operation != "constant":
        mirrored = sign if sign == "<>" else sign.translate(str.maketrans("<>", "><"))
        return compared(mirrored, right, left)
    if left.type != "text":
        wanted: Type = "date" if left.type == "date" else "number"
        return Term(sign, "condition", (as_type(left, wanted), as_type(right, wanted)))
    if sign not in ("=", "<>"):
        return _in_order(sign, left, right)
    if right.operation == "constant":
        equal = among(left, [right])
    else:
        equal = Term("same", "condition", (left, as_type(right, "text")))
    return equal if sign == "=" else opposite(equal)


def _levels(text: Term, constant: Term) -> tuple[str, ...]:
    """The levels that a constant stands for, or failing any, the constant as it is written."""
    if constant.type == "condition":
        return levels_meant(bool(constant.value), text.levels) or (str(bool(constant.value)),)
    spelling = (
        f"{constant.value:.15g}"
        if constant.type == "number"
        else str(as_type(constant, "text").value)
    )
    return levels_meant(spelling, text.levels, text.is_exact) or (spelling,)


def among(subject: Term, options: list[Term]) -> Term:
    are_constants = all(each.operation == "constant" and each.type != "gap" for each in options)
    if subject.type == "text" and are_constants:
        levels = dict.fromkeys(level for each in options for level in _levels(subject, each))
        return Term("among", "condition", (subject,), tuple(levels))
    return joined("or", [compared("=", subject, each) for each in options])


def _in_order(sign: str, text: Term, level: Term) -> Term:
    if not (text.is_ordered and level.operation == "constant"):
        problem = "Text has no order. Use = or IN, or compare an ordered column with one level."
        raise FormulaError(problem, text.span)
    named = _levels(text, level)[0]
    if named not in text.levels:
        raise FormulaError(
            "This is not one of the levels, so it has no place in order.", level.span
        )
    at = text.levels.index(named)
    sides = {
        "<": slice(at),
        "<=": slice(at + 1),
        ">": slice(at + 1, None),
        ">=": slice(at, None),
    }
    return Term("among", "condition", (text,), text.levels[sides[sign]])


def _one_of(operation: str, results: tuple[Term, ...], tests: tuple[Term, ...] = ()) -> Term:
    levels = tuple(dict.fromkeys(level for each in results for level in each.levels))
    parts = (*tests, *results)
    return Term(operation, results[0].type, parts, unit=_shared_unit(results), levels=levels)


def chosen(tests: list[Term], results: list[Term]) -> Term:
    """A CASE. Its parts are the tests, their results, and the result if none is true."""
    alike = _alike(results)
    term = _one_of("case", alike, tuple(tests))
    order = band_order(tests, alike)
    return replace(term, levels=order, is_ordered=True) if order else term


def _first_present(*terms: Term) -> Term:
    return _one_of("coalesce", _alike(list(terms)))


def _null_if(term: Term, other: Term) -> Term:
    return chosen([compared("=", term, other)], [GAP, term])


def _extreme(operation: str, *terms: Term) -> Term:
    wanted: Type = "date" if any(each.type == "date" for each in terms) else "number"
    return _one_of(operation, tuple(as_type(each, wanted) for each in terms))


def _of_numbers(operation: str, *terms: Term) -> Term:
    parts = tuple(as_type(each, "number") for each in terms)
    unit = parts[0].unit if operation in ("abs", "floor", "ceil", "round") else ""
    return Term(operation, "number", parts, unit=unit)


def _rounded(term: Term, places: Term | None = None) -> Term:
    decimals = places.number if places else 0
    if places and decimals not in range(-MOST_DECIMALS, MOST_DECIMALS + 1):
        problem = f"ROUND takes a whole number of decimals, up to {MOST_DECIMALS}."
        raise FormulaError(problem, places.span)
    return replace(_of_numbers("round", term), value=10.0 ** (decimals or 0))


def _of_date(operation: str, term: Term) -> Term:
    return Term(operation, "number", (as_type(term, "date"),))


def _score(answer: Term) -> Term:
    if not answer.is_ordered:
        raise FormulaError("SCORE takes a column of ordered levels, such as ratings.", answer.span)
    return Term("score", "number", (answer,), answer.levels)


def _mean(*terms: Term) -> Term:
    return _one_of("mean", tuple(as_type(each, "number") for each in terms))


def _same_answer(*answers: Term) -> Term:
    parts = (_score(each) if each.is_ordered else as_type(each, "number") for each in answers)
    return Term("same_answer", "condition", tuple(parts))


@dataclass(frozen=True)
class Function:
    build: Callable[..., Term]
    usage: str = "number"
    fewest: int = 1
    most: float = 1


FUNCTIONS = {
    **{
        name.upper(): Function(partial(_of_numbers, name))
        for name in ("abs", "sqrt", "ln", "log10", "exp", "floor", "ceil")
    },
    "ROUND": Function(_rounded, "number, decimals", 1, 2),
    "POWER": Function(partial(_of_numbers, "power"), "number, power", 2, 2),
    "LEAST": Function(partial(_extreme, "least"), "a, b, …", 2, math.inf),
    "GREATEST": Function(partial(_extreme, "greatest"), "a, b, …", 2, math.inf),
    "COALESCE": Function(_first_present, "a, b, …", 2, math.inf),
    "MEAN": Function(_mean, "a, b, …", 2, math.inf),
    "SCORE": Function(_score, "ordered column"),
    "SAME_ANSWER": Function(_same_answer, "a, b, …", 2, math.inf),
    "NULLIF": Function(_null_if, "value, code", 2, 2),
    **{
        name.upper(): Function(partial(_of_date, name), "date") for name in ("year", "month", "day")
    },
}
