"""A checked formula as SQL that gives the same values, and a gap wherever NumPy does."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sqlglot import exp

from commensura.clustering.base.limits import LARGEST_NUMBER
from commensura.clustering.models.model import FileColumn
from commensura.clustering.models.sql_answers import ticked, worded_number
from commensura.clustering.models.sql_centring import count_of
from commensura.clustering.models.sql_terms import code_of, is_one_of, tidied, value_of
from commensura.clustering.models.sql_words import Term, call, cases, double, text, total
from commensura.clustering.tables.formulas import terms
from commensura.clustering.tables.formulas.terms import END_OF_DAYS, FIRST_DAY, SMALLEST_NUMBER
from commensura.clustering.tables.missing import levels_meant, values_meant

# Gives an expression a name in an earlier step, so that it can be used twice and written once.
Namer = Callable[[Term], Term]

TYPES = {"text": "text", "condition": "boolean"}
SIGNS = {"=": exp.EQ, "<>": exp.NEQ, "<": exp.LT, "<=": exp.LTE, ">": exp.GT, ">=": exp.GTE}
# Every float past this is whole. Spark's FLOOR would stop at the largest 64-bit integer.
ALL_WHOLE = 2.0**52
# e to this power is past the largest number, and far from overflowing.
LARGEST_POWER = 240


def source_value(source: FileColumn, codes: Sequence[str], named: Namer) -> Term:
    """A number, a count of days or a level's name. NULL for a gap or a code for no answer."""
    cell = exp.column(source.column, quoted=True)
    value = named(
        worded_number(source.wordings, cell, named) if source.wordings else value_of(source, cell)
    )
    if source.kind in ("numeric", "date"):
        if not codes:
            return value
        whole = _whole("FLOOR", value) if source.kind == "date" else value
        is_code = whole.isin(*map(double, values_meant(source.column, source.kind, codes)))
        return named(cases([(is_code, exp.null())], value))
    is_exact = not source.merges_spellings
    new = [(code,) for code in codes if not levels_meant(code, source.level_names, is_exact)]
    known = source.model_copy(update={"levels": (*(source.levels or ()), *new)})
    gone = {each for code in codes for each in levels_meant(code, known.level_names, is_exact)}
    names = [
        (exp.convert(code), text(name))
        for code, name in enumerate(known.level_names)
        if name not in gone
    ]
    code = code_of(known, value, named(tidied(value)))
    return named(cases([*names, (exp.convert(-1), value.copy())], of=named(code)))


def has_id(column: str, keys: Sequence[str]) -> Term:
    """As keys_across_files matches them: a number whatever its padding."""
    cell = call(
        "TRIM", call("COALESCE", exp.cast(exp.column(column, quoted=True), "text"), text(""))
    )
    tests: list[Term] = [cell.isin(*map(text, keys))]
    if numbers := [each for each in keys if re.fullmatch("[0-9]+", each)]:
        pattern = f"^0*({'|'.join(numbers)})([.]0+)?$"
        tests.append(exp.RegexpLike(this=cell.copy(), expression=text(pattern)))
    return exp.or_(*tests)


@dataclass(frozen=True)
class Translator:
    columns: Mapping[str, Term]
    named: Namer

    def column(self, term: terms.Term) -> Term:
        """A formula's result, with 0 and 1 for a condition."""
        result = self.sql(term)
        if term.type == "condition":
            result = _counted(self.named(result))
        return self.named(self._bounded(result) if term.type == "number" else result)

    def sql(self, term: terms.Term) -> Term:
        parts = list(map(self.sql, term.parts))
        match term.operation:
            case "column":
                return self.columns[str(term.value)].copy()
            case "constant":
                return _constant(term)
            case "sum":
                return exp.Paren(this=total(parts))
            case "and" | "or":
                join = exp.and_ if term.operation == "and" else exp.or_
                return exp.Paren(this=join(*parts, copy=False))
            case "not":
                return exp.Paren(this=exp.Not(this=parts[0]))
            case "is_gap":
                return exp.Paren(this=parts[0].is_(exp.null()))
            case "coalesce":
                return call("COALESCE", *parts)
            case "case":
                tests, results = parts[: len(parts) // 2], parts[len(parts) // 2 :]
                return cases(zip(tests, results[:-1], strict=True), results[-1])
            case "among" | "same":
                return exp.Paren(this=self._matching(term, parts))
            case "score":
                return self._score(term, parts[0])
            case "ticked":
                return ticked(parts[0], *term.sought)
            case "year" | "month" | "day":
                return _calendar(term.operation, parts[0])
            case sign if sign in SIGNS:
                return exp.Paren(this=SIGNS[sign](this=parts[0], expression=parts[1]))
        return self._arithmetic(term, parts)

    def _arithmetic(self, term: terms.Term, parts: list[Term]) -> Term:
        match term.operation:
            case "negate":
                return exp.Paren(this=exp.Neg(this=parts[0]))
            case "abs":
                return call("ABS", parts[0])
            case "product":
                return self._bounded(exp.Mul(this=parts[0], expression=parts[1]))
            case "quotient":
                return self._bounded(_divided(parts[0], call("NULLIF", parts[1], double(0))))
        return self._guarded(term, list(map(self.named, parts)))

    def _guarded(self, term: terms.Term, parts: list[Term]) -> Term:
        """The operations that look at a value before they use it."""
        value, name = parts[0], term.operation.upper()
        match term.operation:
            case "count":
                return _counted(value)
            case "mean":
                added = exp.Paren(this=total(call("COALESCE", each, double(0)) for each in parts))
                return self._bounded(_divided(added, call("NULLIF", count_of(parts), double(0))))
            case "same_answer":
                first = self.named(call("COALESCE", *parts))
                alike = (call("COALESCE", each.eq(first), exp.true()) for each in parts)
                return exp.Paren(this=exp.and_(count_of(parts) > double(len(parts) / 2), *alike))
            case "sqrt":
                return call(name, cases([(value >= double(0), value)]))
            case "ln" | "log10":
                return call(name, cases([(value > double(0), value)]))
            case "exp":
                return self._bounded(_within_range(value, call(name, value)))
            case "power":
                return self._bounded(_power(*parts))
            case "floor" | "ceil":
                return _whole(name, value)
            case "round":
                factor = double(float(str(term.value)))
                size = _whole("FLOOR", self.named(call("ABS", value) * factor + double(0.5)))
                return exp.Paren(this=_divided(call("SIGN", value) * size, factor))
            case "shift":
                is_a_date = exp.and_(value >= double(FIRST_DAY), value < double(END_OF_DAYS))
                return cases([(is_a_date, value)])
        # LEAST and GREATEST, which skip a gap in most databases.
        has_gap = exp.or_(*(each.is_(exp.null()) for each in parts))
        return cases([(has_gap, exp.null())], call(name, *parts))

    def _bounded(self, term: Term) -> Term:
        value = self.named(term)
        size = call("ABS", value)
        return cases(
            [(size < double(SMALLEST_NUMBER), double(0)), (size <= double(LARGEST_NUMBER), value)]
        )

    def _score(self, term: terms.Term, answer: Term) -> Term:
        is_exact = term.parts[0].is_exact
        key = self.named(answer if is_exact else tidied(answer))
        tests = (key.eq(text(each)) if is_exact else is_one_of(key, [each]) for each in term.sought)
        return exp.cast(cases((test, double(at)) for at, test in enumerate(tests, 1)), "double")

    def _matching(self, term: terms.Term, parts: list[Term]) -> Term:
        is_exact = all(each.is_exact for each in term.parts)
        keys = parts if is_exact else list(map(tidied, parts))
        if term.operation == "same":
            return keys[0].eq(keys[1])
        if not term.sought:
            return cases([(exp.Not(this=exp.paren(parts[0].is_(exp.null()))), exp.false())])
        return (
            keys[0].isin(*map(text, term.sought)) if is_exact else is_one_of(keys[0], term.sought)
        )


def _constant(term: terms.Term) -> Term:
    if term.value is None:
        return exp.cast(exp.null(), TYPES.get(term.type, "double"))
    if term.number is None:
        return text(str(term.value))
    if term.type == "condition":
        return exp.Boolean(this=bool(term.number))
    # PostgreSQL would otherwise work in decimals where both sides are constants.
    return exp.cast(double(term.number), "double")


def _counted(truth: Term) -> Term:
    branches = [(truth.copy(), double(1)), (exp.Not(this=truth.copy()), double(0))]
    return exp.cast(cases(branches), "double")


def _divided(top: Term, bottom: Term) -> Term:
    return exp.Div(this=top, expression=bottom, typed=True)


def _whole(direction: str, value: Term) -> Term:
    rounded = exp.cast(call(direction, value), "double")
    return cases([(call("ABS", value) < double(ALL_WHOLE), rounded)], value.copy())


def _within_range(logarithm: Term, result: Term) -> Term:
    """PostgreSQL stops at a result that overflows or underflows."""
    return cases(
        [
            (logarithm < double(-LARGEST_POWER), double(0)),
            (logarithm < double(LARGEST_POWER), result),
        ]
    )


def _power(base: Term, power: Term) -> Term:
    of_zero = cases([(power > double(0), double(0)), (power.eq(double(0)), double(1))])
    is_imaginary = exp.and_(base < double(0), power.neq(_whole("FLOOR", power)))
    logarithm = power * call("LN", call("NULLIF", call("ABS", base), double(0)))
    return cases(
        [(base.eq(double(0)), of_zero), (is_imaginary, exp.null())],
        _within_range(logarithm, call("POWER", base, power)),
    )


def _calendar(part: str, days: Term) -> Term:
    day = exp.DateAdd(
        this=exp.cast(text("1970-01-01"), "date"),
        expression=exp.cast(call("FLOOR", days), "int"),
        unit=exp.var("DAY"),
    )
    return exp.cast(exp.Extract(this=exp.var(part.upper()), expression=day), "double")
