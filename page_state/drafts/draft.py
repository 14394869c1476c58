"""What the user has entered so far, and what it would do to the table."""

from dataclasses import dataclass, field

import numpy as np
from pydantic import Field as Setting

from commensura.clustering.base.arrays import Indices
from commensura.clustering.base.errors import InputError, check_known
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.base.sentences import sentence
from commensura.clustering.base.wording import counted, listed
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.results.new_columns import can_come_on, check_free, sources_in_use
from commensura.clustering.tables.column import Column
from commensura.clustering.tables.formulas.program import program_of
from commensura.clustering.tables.formulas.terms import FormulaError
from commensura.clustering.tables.labels import naming_in
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.layout import unused_name
from commensura.clustering.tables.reading.options import Filter, Reading
from commensura.clustering.tables.table import Table
from commensura.page_state.drafts.columns import WAYS
from commensura.page_state.drafts.completing import Completion, completions
from commensura.page_state.drafts.form import Field, Form, UnfilledError
from commensura.page_state.drafts.rows import filter_from
from commensura.page_state.preparing_edits import filtered, one_line
from commensura.page_state.state import Edit
from commensura.page_state.views.summaries import summarise

FILTER = "filter"
ROWS_SHOWN = 4
SOURCES_SHOWN = 6


class Draft(Frozen):
    way: str  # one of WAYS, or FILTER
    answers: dict[str, tuple[str, ...]] = Setting(default_factory=dict)
    editing: str = ""  # the column's name or the filter's condition, if it is there already
    # Each is None until the user overrules what the form suggests.
    name: str | None = None  # a filter's is its reason
    formula: str | None = None
    use: str | None = None
    before_caret: str = ""


@dataclass
class Preview:
    fields: list[Field] = field(default_factory=list)
    formulas: dict[str, str] = field(default_factory=dict)  # by name
    completions: list[Completion] = field(default_factory=list)
    next_step: str = ""
    problem: str = ""
    pointed: tuple[str, str, str] | None = None  # before the mistake, the mistake, and after it
    summary: str = ""
    warnings: list[str] = field(default_factory=list)
    sample: list[list[str]] = field(default_factory=list)  # the first row has the headings
    uses: list[tuple[str, str]] = field(default_factory=list)
    edit: Edit | None = None  # that would make it so


def preview_of(table: Table, analysis: Analysis, draft: Draft) -> Preview:
    check_known("way", draft.way, [*WAYS, FILTER])
    form, is_filter = Form(table, draft.answers), draft.way == FILTER
    offered = completions(table, draft.before_caret, but="" if is_filter else draft.editing)
    preview = Preview(form.fields, completions=offered)
    try:
        preview.formulas = _written(form, draft)
        if not all(map(str.strip, preview.formulas.values())):
            raise UnfilledError("Start typing a column’s name, and it is completed for you.")
        (_try_filter if is_filter else _try_columns)(table, analysis, draft, preview)
    except UnfilledError as unfilled:
        preview.next_step = str(unfilled)
    except InputError as error:
        preview.problem = str(error)
        if isinstance(error, FormulaError) and error.formula in preview.formulas.values():
            text, (start, end) = error.formula, error.span
            preview.problem = error.problem[:1].upper() + error.problem[1:]
            preview.pointed = text[:start], text[start:end], text[end:]
    # A lone tick qualifies the other fields, so it goes below them.
    preview.fields.sort(key=lambda each: not each.label)
    return preview


def _written(form: Form, draft: Draft) -> dict[str, str]:
    """What the form writes, unless the user has typed over it."""
    try:
        written = _as_saved(form.table.reading, draft) if draft.editing else _suggested(form, draft)
    except InputError:
        if draft.formula is None:
            raise
        written = {"" if draft.way == FILTER else "New column": ""}
    if len(written) > 1:
        return written
    ((name, formula),) = written.items()
    if draft.formula is not None:
        # A reason in words would no longer be true of another condition.
        name = "" if draft.way == FILTER and draft.formula != formula else name
        formula = draft.formula
    return {one_line(name if draft.name is None else draft.name): formula}


def _suggested(form: Form, draft: Draft) -> dict[str, str]:
    if draft.way == FILTER:
        return filter_from(form)
    taken = {each.name for each in form.table.columns}
    return {unused_name(name, taken): text for name, text in WAYS[draft.way].write(form).items()}


def _as_saved(reading: Reading, draft: Draft) -> dict[str, str]:
    if draft.way == FILTER:
        found = {f.reason: f.condition for f in reading.filters if f.condition == draft.editing}
    else:
        found = {d.name: d.formula for d in reading.derived if d.name == draft.editing}
    if not found:
        raise InputError("That has been removed. Close this, and add it afresh.")
    return found


def _try_columns(table: Table, analysis: Analysis, draft: Draft, preview: Preview) -> None:
    reading = analysis.reading
    for name, formula in preview.formulas.items():
        if not draft.editing:
            check_free(analysis, name)
        reading = reading.with_derived(name, formula)
    after = _prepared(table, reading, preview)
    made, terms = (
        after.require(preview.formulas),
        program_of(table.as_read.columns, reading).formulas,
    )
    sources = [each for each in after.columns if each.name in terms[made[0].name].columns]
    shown = made if len(made) > 1 else [*sources[:SOURCES_SHOWN], *made]
    preview.sample = _sample(shown[: SOURCES_SHOWN + 1], np.arange(after.rows))
    preview.summary = _summary(made)
    if draft.editing:
        preview.edit = Edit(kind="formula", column=made[0].name, value=formula)
        return
    uses = _uses(after, analysis, list(preview.formulas))
    use = next(
        each for each in (draft.use, WAYS[draft.way].use, "beside", "profile") if each in uses
    )
    given = tuple(text for pair in preview.formulas.items() for text in pair)
    preview.uses, preview.edit = list(uses.items()), Edit(kind="derive", setting=use, value=given)


def _summary(made: list[Column]) -> str:
    first = made[0]
    values = summarise(first).caption or "no values"
    values = f"{len(made)} new columns" if len(made) > 1 else f"{first.name}: {values}"
    return f"{values}, with {counted(first.missing, 'gap')}." if first.missing else f"{values}."


def _uses(table: Table, analysis: Analysis, names: list[str]) -> dict[str, str]:
    uses, them = {}, "them" if len(names) > 1 else "it"
    if usable := can_come_on(table, analysis, names):
        sources = [table[each].shown for each in sources_in_use(table, analysis.recipe, usable[0])]
        if sources:
            uses["instead"] = f"Cluster on {them}, in place of {listed(sources, 1)}"
        uses["beside"] = f"Cluster on {them}" + (
            f", beside {listed(sources, 1)}" if sources else ""
        )
    return uses | {"profile": "Profile only"}


def _try_filter(table: Table, analysis: Analysis, draft: Draft, preview: Preview) -> None:
    ((reason, condition),) = preview.formulas.items()
    reading = filtered(analysis.reading, condition, reason, draft.editing)
    after, added = _prepared(table, reading, preview), Filter(condition=condition, reason=reason)
    assert after.whole
    gaps = after.whole.counts.for_a_gap[added]
    gone = np.flatnonzero(~after.spread(np.ones(after.rows, bool))[_file_rows(table)])
    preview.summary = f"{after.rows:,} of {counted(after.file_rows, 'row')} would be in use."
    if len(gone):
        for_gaps = f", {gaps:,} of them for a gap" if 0 < gaps <= len(gone) else ""
        preview.summary = f"Leaves out {counted(len(gone), 'row')}{for_gaps}. {preview.summary}"
        used = program_of(table.as_read.columns, reading).filters[added].columns
        shown = [each for each in table.columns if each is table.identifier or each.name in used]
        preview.sample = _sample(shown[: SOURCES_SHOWN + 1], gone)
    preview.edit = Edit(kind="filter", column=draft.editing, setting=reason, value=condition)


def _file_rows(table: Table) -> Indices:
    return table.whole.rows if table.whole else np.arange(table.rows)


def _prepared(table: Table, reading: Reading, preview: Preview) -> Table:
    """Adds to the preview any doubt that is new, such as a misspelt level."""
    after = prepared(table, reading)
    name = naming_in(after)
    known = [sentence(note, name) for note in table.file_notes if note.doubtful]
    doubts = (sentence(note, name) for note in after.file_notes if note.doubtful)
    preview.warnings = [each for each in doubts if each not in known]
    return after


def _sample(columns: list[Column], rows: Indices) -> list[list[str]]:
    def text(column: Column, row: int) -> str:
        return column.cell(row) if column.role == "id" else column.text_at(row, 4)

    lines = ([text(each, int(row)) for each in columns] for row in rows[:ROWS_SHOWN])
    return [[each.shown for each in columns], *lines]
