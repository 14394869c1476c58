"""A filter by clicks: a range of a number or a date, or some of a category's levels."""

from commensura.clustering.base.wording import listed, shortened
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas import writing
from commensura.clustering.tables.reading.numbers import typed_number
from commensura.clustering.tables.reading.options import LONGEST_REASON
from commensura.page_state.drafts.form import Form, UnfilledError, counted_levels


def filter_from(form: Form) -> dict[str, str]:
    """The condition, under the reason that the other rows are left out for."""
    column = form.column("Keep rows by", [each for each in form.table.columns if each.usable])
    keeps_gaps = form.tick("gaps", "Keep rows that have no value", default=True)
    condition, reason = _by_levels(form, column) if column.levels else _by_range(form, column)
    if not condition and keeps_gaps:
        step = "Untick the levels to leave out." if column.levels else "Give one limit, or both."
        raise UnfilledError(step)
    if not condition:
        return {f"no {column.shown}": writing.has_value(column.name)}
    reason = shortened(f"{column.shown} is {reason}", LONGEST_REASON)
    return {reason: writing.or_gap(column.name, condition) if keeps_gaps else condition}


def _by_levels(form: Form, column: Column) -> tuple[str, str]:
    """It lists those that stay or those that go, whichever are fewer."""
    kept = form.several("levels", "Keep", counted_levels(column), column.levels)
    gone = [each for each in column.levels if each not in kept]
    if not gone:
        return "", ""
    if len(kept) < len(gone):
        return writing.one_of(column.name, kept), f"not {listed(kept, last='or')}"
    return writing.one_of(column.name, gone, is_wanted=False), listed(gone, last="or")


def _by_range(form: Form, column: Column) -> tuple[str, str]:
    limits: list[tuple[str, writing.Value, str]]
    if column.kind == "date":
        days = (">=", form.day("low", "from"), "before"), ("<=", form.day("high", "to"), "after")
        limits = [(sign, day, f"{word} {day}") for sign, day, word in days if day]
    else:
        least, most = (
            column.text(float(end), 6) for end in (column.present.min(), column.present.max())
        )
        low, high = form.text("low", "from", example=least), form.text("high", "to", example=most)
        typed = (">=", low, "below"), ("<=", high, "above")
        values = [(s, typed_number(t, commas_mark_thousands=True), w) for s, t, w in typed if t]
        limits = [(sign, value, f"{word} {column.text(value, 12)}") for sign, value, word in values]
    tests = (writing.comparison(column.name, sign, value) for sign, value, _ in limits)
    return " AND ".join(tests), " or ".join(words for _, _, words in limits)
