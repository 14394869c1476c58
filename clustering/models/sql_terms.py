"""A model's arithmetic as SQLGlot expressions, in the order that Python does it."""

import re
from collections.abc import Iterable

import numpy as np
from sqlglot import exp

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.limits import LARGEST_NUMBER
from commensura.clustering.models.levels import UNSEEN
from commensura.clustering.models.model import NUMERAL, FileColumn, Input
from commensura.clustering.models.sql_tracing import traced
from commensura.clustering.models.sql_words import Term, call, cases, double, text, total
from commensura.clustering.scaling.outliers import signed_log
from commensura.clustering.tables.reading.levels import BLANK_LEVELS, folded

SPACES = "[ \t\r\n\u00a0\u202f\u3000]+"


def value_of(source: FileColumn, column: Term) -> Term:
    """A number or a count of days, NULL for a gap. For levels, the text to look up."""
    if source.kind not in ("numeric", "date"):
        return call("COALESCE", exp.cast(column, "text"), text(""))
    if source.kind == "date":
        moment = exp.cast(column, "datetime")
        days = exp.DateDiff(
            this=exp.cast(column, "date"),
            expression=exp.cast(text("1970-01-01"), "date"),
            unit=exp.var("DAY"),
        )
        seconds = total(
            call("FLOOR", exp.Extract(this=exp.var(unit), expression=moment.copy())) * length
            for unit, length in (("HOUR", 3600), ("MINUTE", 60), ("SECOND", 1))
        )
        return exp.cast(days, "double") + exp.Div(
            this=exp.cast(seconds, "double"), expression=double(86_400), typed=True
        )
    number = _flag(column) if _could_be_flag(source) else exp.cast(column, "double")
    return cases([(call("ABS", number) <= double(LARGEST_NUMBER), number)])


def _could_be_flag(source: FileColumn) -> bool:
    """Its mean and median are those of a column of 0 and 1."""
    if source.is_flag or not isinstance(source, Input):
        return source.is_flag
    if not (scale := source.number) or source.size > 1:
        return False
    return scale.fill in scale.treated(np.ones(1)) * [0, 0.5, 1]


def _flag(column: Term) -> Term:
    """By way of text, because some databases cast no BOOLEAN to a float."""
    written = call("LOWER", exp.cast(column, "text"))
    answers = [(text("true"), text("1")), (text("false"), text("0"))]
    return exp.cast(cases(answers, written.copy(), of=written), "double")


def tidied(cell: Term) -> Term:
    spaced = exp.RegexpReplace(this=cell.copy(), expression=text(SPACES), replacement=text(" "))
    joined = call("REPLACE", call("REPLACE", spaced, text(" >"), text(">")), text("> "), text(">"))
    return call("LOWER", call("TRIM", joined))


def is_one_of(tidy: Term, spellings: Iterable[str]) -> Term:
    """The database's own LOWER is used on both sides."""
    spaced = (re.sub(" ?> ?", ">", re.sub(SPACES, " ", each)).strip(" ") for each in spellings)
    keys = sorted({each.lower() if each.isascii() else each for each in spaced})
    return tidy.isin(*(text(key) if key.isascii() else call("LOWER", text(key)) for key in keys))


def code_of(source: FileColumn, cell: Term, tidy: Term) -> Term:
    """As codes_of gives it."""
    branches: list[tuple[Term, Term]] = [(tidy.isin(*map(text, sorted(BLANK_LEVELS))), exp.null())]
    for code, spellings in enumerate(source.levels or ()):
        if source.merges_spellings:
            test = is_one_of(tidy, [*spellings, folded(spellings[0])])
        else:
            test = cell.isin(*map(text, spellings))
        branches.append((test, exp.convert(code)))
    unseen = exp.convert(int(UNSEEN))
    if numbers := source.codes_by_number:
        written = tidy if source.merges_spellings else cell
        by_number = cases(
            [(double(number), exp.convert(code)) for number, code in numbers.items()],
            unseen.copy(),
            of=exp.cast(written, "double"),
        )
        branches.append((exp.RegexpLike(this=written.copy(), expression=text(NUMERAL)), by_number))
    return cases(branches, unseen)


def logged(source: Input, value: Term) -> Term:
    if source.levels:
        return exp.cast(call("NULLIF", value, exp.convert(int(UNSEEN))), "double")
    if source.number and source.number.log:
        return traced(signed_log, value)
    return value.copy()


def coordinates_of(source: Input, value: Term) -> list[Term]:
    """A category's are NULL for a level that the model never saw."""
    if number := source.number:
        own = logged(source, value)
        if caps := number.caps:
            own = cases(
                [
                    (own < double(caps[0]), double(caps[0])),
                    (own > double(caps[1]), double(caps[1])),
                ],
                own,
            )
        try:
            return [traced(number.scaler.measure, call("COALESCE", own, double(number.fill)))]
        except (TypeError, AttributeError):
            raise InputError(
                f"SQL has no formula for the way that {source.column} is scaled. "
                "Choose another scaler, or use apply."
            ) from None
    assert source.corners
    corners, levels = source.corners.corners.tolist(), len(source.levels or ())
    code = call("COALESCE", value, exp.convert(levels if len(corners[0]) > levels else int(UNSEEN)))
    lines: list[Term] = []
    for line in corners:
        places = {
            size: [at for at, each in enumerate(line) if each == size] for size in set(line) - {0}
        }
        branches = [(code.isin(*codes), double(size)) for size, codes in sorted(places.items())]
        lines.append(exp.cast(cases([*branches, (code >= 0, double(0))]), "double"))
    return lines
