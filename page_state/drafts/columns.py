"""The common new columns. Each reads a form, and gives formulas under suggested names."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas import writing
from commensura.clustering.tables.formulas.terms import END_OF_DAYS, FIRST_DAY
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.clustering.tables.table import Table
from commensura.page_state.drafts.form import Form, UnfilledError, counted_levels, shown_as

BIRTH = re.compile(r"birth|born|\b[dy]ob\b", re.IGNORECASE)


def _numbers(table: Table) -> list[Column]:
    return [each for each in table.columns if each.kind == "numeric" and each.usable]


def _several_numbers(form: Form, label: str) -> tuple[str, ...]:
    names = form.several("columns", label, shown_as(_numbers(form.table)))
    if len(names) < 2:
        raise UnfilledError("Tick two or more columns. Shift-click ticks a run of them.")
    return names


def _skips_gaps(form: Form, label: str) -> bool:
    has_gaps = any(each.missing for each in _numbers(form.table))
    return has_gaps and form.tick("gaps", label)


def total(form: Form) -> dict[str, str]:
    as_zero = _skips_gaps(form, "Count a gap as 0")
    return {"Total": writing.sum_of(_several_numbers(form, "Add up"), as_zero)}


def mean(form: Form) -> dict[str, str]:
    skips = _skips_gaps(form, "Pass over gaps")
    return {"Mean": writing.mean_of(_several_numbers(form, "Take the mean of"), skips)}


def ratio(form: Form) -> dict[str, str]:
    numbers = _numbers(form.table)
    top = form.column("Divide", numbers, "top")
    bottom = form.column("by", [*numbers[1:], *numbers[:1]], "bottom")
    return {f"{top.shown} per {bottom.shown}": writing.ratio_of(top.name, bottom.name)}


def shares(form: Form) -> dict[str, str]:
    formulas = writing.shares_of(_several_numbers(form, "Each as a share of their total"))
    return {f"{form.table[name].shown} share": formula for name, formula in formulas.items()}


def time_since(form: Form) -> dict[str, str]:
    """It counts to the file's last date, since an old file's ages are not today's."""
    dates = [each for each in form.table.columns if each.kind == "date" and each.varies]
    years = [each for each in _numbers(form.table) if each.holds_years]
    column = form.column("From", [each for each in form.table.columns if each in (*dates, *years)])
    is_birth = bool(BIRTH.search(column.shown.replace("_", " ")))
    others = (each for each in dates if not BIRTH.search(each.shown.replace("_", " ")))
    day = form.day("day", "to", max(map(_last_day, others), default=date.today()))
    units = {"years": "Years", "days": "Days"}
    unit = form.one("unit", "in", units) if column.kind == "date" else "years"
    if not day:
        raise UnfilledError("Give the date to count to.")
    write = writing.years_before if unit == "years" else writing.days_before
    return {"Age" if is_birth else f"{units[unit]} since {column.shown}": write(column, day)}


def _last_day(column: Column) -> date:
    days = np.clip(column.present.max(), FIRST_DAY, END_OF_DAYS - 1)
    return date(1970, 1, 1) + timedelta(days=int(days))


def bands(form: Form) -> dict[str, str]:
    column = form.column("Cut", [each for each in _numbers(form.table) if not each.is_flag])
    digits = 4 if column.holds_years else 2
    thirds = (float(f"{cut:.{digits}g}") for cut in np.quantile(column.present, [1 / 3, 2 / 3]))
    typed = form.text("cuts", "at", "; ".join(map(writing.literal, dict.fromkeys(thirds))))
    names = form.text("names", "Names, lowest first", example="low; middle; high")
    cuts = [
        typed_number(cut, commas_mark_thousands=True) for cut in re.split(r";|,?\s", typed) if cut
    ]
    given = [name.strip() for name in re.split(";" if ";" in names else ",", names) if name.strip()]
    return {f"{column.shown} band": writing.bands_of(column.name, cuts, given)}


def merged(form: Form) -> dict[str, str]:
    column = form.column("In", [each for each in form.table.columns if len(each.levels) > 2])
    into = form.text("into", "make one level called", example="The commonest’s name")
    levels = form.several("levels", "out of", counted_levels(column))
    if len(levels) < 2:
        raise UnfilledError("Tick two or more levels.")
    into = into or max(levels, key=lambda each: (column.values == column.levels.index(each)).sum())
    return {f"{column.shown} merged": writing.merged_levels(column.name, {into: levels})}


def typed(form: Form) -> dict[str, str]:
    return {"New column": ""}


@dataclass(frozen=True)
class Way:
    title: str
    write: Callable[[Form], dict[str, str]]
    # A ratio says what neither of its parts does. The others say the same thing again.
    use: str = "instead"


WAYS = {
    "sum": Way("Sum", total),
    "mean": Way("Mean", mean),
    "ratio": Way("Ratio", ratio, "beside"),
    "shares": Way("Shares", shares),
    "since": Way("Age or time since", time_since),
    "bands": Way("Bands", bands, "profile"),
    "merge": Way("Merge levels", merged, "profile"),
    "formula": Way("Formula", typed),
}
